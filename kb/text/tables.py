"""Rule tables: TOML files in `kb/rules/`, extended by same-named files in `KNOWNFIX_RULES`."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from kb.errors import InputError
from kb.settings import Settings

_BUILT_IN = Path(__file__).parent.parent / "rules"


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {error}") from error


def _merged(extra: Any, base: Any, where: str) -> Any:
    if type(extra) is not type(base):
        raise InputError(f"{where}: must be a {type(base).__name__}, as in the built-in table")
    if isinstance(base, list):
        return extra + base
    if isinstance(base, dict):
        return base | {
            key: _merged(value, base[key], f"{where}: {key}") if key in base else value
            for key, value in extra.items()
        }
    return extra


@cache
def _users_file(name: str) -> Path | None:
    folder = Settings().rules
    if folder is None:
        return None
    if not folder.is_dir():
        raise InputError(f"KNOWNFIX_RULES: {folder} is not a folder")
    path = folder / f"{name}.toml"
    return path if path.exists() else None


def is_extended(name: str) -> bool:
    return _users_file(name) is not None


@cache
def load_table(name: str) -> dict[str, Any]:
    """The named table. A user's list items come first, so that theirs win."""
    table = _read(_BUILT_IN / f"{name}.toml")
    path = _users_file(name)
    return _merged(_read(path), table, str(path)) if path else table


def compile_any(patterns: list[str], table: str, flags: int = 0) -> re.Pattern[str]:
    """One expression that matches any of a table's patterns."""
    try:
        return re.compile("|".join(f"(?:{pattern})" for pattern in patterns) or "(?!)", flags)
    except re.error as error:
        raise InputError(f"{table}.toml holds a bad pattern: {error.msg}") from error
