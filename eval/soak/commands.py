"""Runs the real command on a data folder, whatever store the caller has set up."""

import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from kb import Thread

_KNOWNFIX = [sys.executable, "-c", "from service.cli.main import main; main()"]
_OWN_SETTINGS = {
    "KNOWNFIX_RATE_LIMIT": "0",
    "KNOWNFIX_SYNC_RATE": "1000000",
    "NO_PROXY": "127.0.0.1",
}


def start(data: Path, *arguments: object) -> "subprocess.Popen[bytes]":
    """What it prints on standard error goes to `log_of(data)`."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name == "KNOWNFIX_MODEL" or not name.startswith(("KNOWNFIX_", "SLACK_"))
    }
    with log_of(data).open("ab") as log:
        return subprocess.Popen(
            [*_KNOWNFIX, *map(str, arguments), "--data", str(data)],
            stdout=subprocess.PIPE,
            stderr=log,
            env=inherited | _OWN_SETTINGS,
        )


def log_of(data: Path) -> Path:
    return data.with_suffix(".log")


def run(data: Path, *arguments: object) -> bytes:
    with start(data, *arguments) as process:
        output, _ = process.communicate()
    if process.returncode:
        raise RuntimeError(f"knownfix {arguments[0]} failed: {log_of(data).read_text()[-2000:]}")
    return output


def write_threads(path: Path, threads: Iterable[Thread]) -> Path:
    path.write_bytes(b"".join(thread.model_dump_json().encode() + b"\n" for thread in threads))
    return path
