"""`search`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from service.cli.common import DataOption, JsonOption, open_kb, print_json

_MOST_BYTES = 100_000_000


def _read_paste(text: str | None, file: Path | None) -> str:
    from kb.errors import InputError
    from kb.text.decode import decode_text

    parts = [] if text in (None, "-") else [str(text)]
    if file is not None:
        try:
            with file.open("rb") as stream:
                data = stream.read(_MOST_BYTES + 1)
        except OSError as error:
            raise InputError(f"{file}: {error.strerror}") from error
        name = str(file)
    elif parts:
        return parts[0]
    else:
        if sys.stdin.isatty():
            typer.echo("Paste the error, then press Ctrl+D.", err=True)
        data, name = sys.stdin.buffer.read(_MOST_BYTES + 1), "standard input"
    if len(data) > _MOST_BYTES:
        raise InputError(f"{name}: over 100 MB. Pass the end of it, as with `tail -c 50M`.")
    log = decode_text(data, name) if data else ""
    if not log.strip():
        raise InputError(f"{name} is empty. Paste the error, or pipe it in with `2>&1 |`.")
    return "\n".join([*parts, log])


def search(
    text: Annotated[
        str | None, typer.Argument(help="An error or a question. Else standard input is read.")
    ] = None,
    file: Annotated[
        Path | None, typer.Option(metavar="F", help="Read the log from a file.")
    ] = None,
    as_json: JsonOption = False,
    limit: Annotated[int, typer.Option(metavar="N", help="The most results to give.")] = 5,
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="Search one source only.")
    ] = None,
    data: DataOption = None,
) -> None:
    """Find the fix for an error: `train.sh 2>&1 | knownfix search`."""
    from kb import Filters

    paste = _read_paste(text, file)
    with open_kb(data) as kb:
        answer = kb.search(paste, limit, Filters(source=source))
    if as_json:
        print_json(answer)
    else:
        from service.cli.terminal import print_answer

        print_answer(answer)


def register(app: typer.Typer) -> None:
    app.command()(search)
