"""Assembles the commands, and turns expected failures into a message and an exit status."""

import atexit
import gc
import io
import logging
import os
import pkgutil
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from kb import memory
from service.cli import commands
from service.cli.common import DataOption, warn

BAD_INPUT = 2
FAILED = 1


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"knownfix {version('knownfix')}")
        raise typer.Exit


def _options(
    data: DataOption = None,
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version."),
    ] = False,
) -> None:
    """Paste an error, get the fix that worked."""
    if data is not None:
        os.environ["KNOWNFIX_DATA"] = str(Path(data))
        os.environ.pop("KNOWNFIX_SERVER", None)


def build_app() -> typer.Typer:
    app = typer.Typer(
        name="knownfix",
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for module in pkgutil.iter_modules(commands.__path__):
        import_module(f"{commands.__name__}.{module.name}").register(app)
    return app


def _flush() -> None:
    """Raises now, if the output cannot be written, what Python would only mention on its exit."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def main() -> None:
    # The matrices here are tiny: BLAS threads would only slow the start and compete for cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    memory.collect_rarely()
    # The last collection, over all that was imported, would add a sixth to a cold search.
    atexit.register(gc.freeze)
    from kb.errors import InputError, KnownfixError, NotFoundError

    logging.basicConfig(format="knownfix: %(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows, or an old locale, cannot encode all that a forum says.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            build_app()()
        finally:
            _flush()
    except KnownfixError as error:
        warn(f"knownfix: {error}")
        sys.exit(BAD_INPUT if isinstance(error, InputError | NotFoundError) else FAILED)
    except BrokenPipeError:
        sys.exit(FAILED)
    except OSError as error:
        warn(f"knownfix: {error}")
        sys.exit(FAILED)
