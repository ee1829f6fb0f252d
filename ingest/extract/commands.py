"""Commands that are ready to copy, and the one flag or variable that a fix changes."""

import re
from textwrap import dedent

from ingest.extract.markup.blocks import Block
from kb.records import Step
from kb.text.cautions import caution_for
from kb.text.logs import read_log
from kb.text.typed import is_command, is_log_line, without_prompt
from kb.text.unwrap import plain_text

_TYPESET_DASH = re.compile(r"(?<![^\s\"'=])[–—](?=[A-Za-z])([A-Za-z]\b(?!-))?")
_INLINE_CODE = re.compile(r"`([^`\n]{1,400})`")
_OPTION_LINE = re.compile(r"--?[a-zA-Z]")
_SETTING = re.compile(
    r"(?<![\w/.=-])(?:--[a-z][\w-]{1,40}|-D[A-Z]\w{1,60}|[A-Z][A-Z0-9]{0,30}_[A-Z0-9_]{1,60}(?==)|[A-Z]{4,20}(?==))"
    r"(?:=(?:\"[^\"\n]{0,100}\"|[^\s`\"',;)]{0,100}[^\s`\"',;).?!])| \d[\w.]{0,20}\b)?"
)
_CODE_MARKS = re.compile(r"[;{}]$| = ", re.MULTILINE)
_TAKES_AWAY = re.compile(r"\b(?:remov|unset|without|drop|delet|instead of|don.t)", re.IGNORECASE)
_NAME_PARTS = re.compile(r"[a-z0-9]{3,}")
_DIAGNOSTIC = re.compile(
    r"^PATH$|^--(?:yes|force|user|rm|quiet)$|debug|verbose|version|help|trace|log", re.IGNORECASE
)
_OPEN_QUOTE = re.compile(r'[= ]"[^"\s][^"]*$')
_FOLDER = re.compile(r"(?:^|[: ])((?:~/|/)[\w./-]{1,160})\]? ?[$#%] *$")
_HERE = re.compile(r" (?:\*|\.{1,2})(?: |$)")
_PATCH = re.compile(r"-\S[^\n]{0,400}\n\+\S|- [^\n]{0,400}\n\+ ")
_DIRECTIVE = re.compile(r"\s*#(?:include|define|undef|ifn?def|pragma)\b")
_TIGHT_PROMPT = re.compile(r"^\$(?=[a-z]{2,20}\d? [^=])", re.MULTILINE)
_PRINTED = re.compile(r"[A-Z][a-z]{1,20}(?::\d{0,3})? |× ")
# These show something, and change nothing.
_LOOKS_ONLY = re.compile(
    r"(?:sudo )?(?:ls|cat|which|ldd|grep|uname|dmesg|lsmod|lspci|file|pwd|id|nvidia-smi"
    r"|pip3? (?:list|show)|\S{1,40} (?:--version|-V)|[^|\n(`]{1,200}\| ?grep)(?![\w.-])"
    r"(?![^\n]*(?:>|<<|\btee\b|&&|;|xargs| -[pr]\w? \d))"
)
_AGAINST = re.compile(
    r"(?:\b(?:not|never|don.t|avoid|instead of|rather than|replac\w{1,3})\b)[^,.;`]{0,30}$", re.I
)
_LONGEST_SNIPPET = 3000
_LONGEST_COMMAND = 2000
_MOST_READ = 800
_MOST_LINES = 300


def repair(text: str) -> str:
    """Undo a forum's typography. It sets `--` as one dash, but `-x` is never `--x`."""
    if not text.isascii():
        text = _TYPESET_DASH.sub(lambda dash: f"-{dash[1]}" if dash[1] else "--", text)
    return plain_text(text)


def _logical_lines(text: str) -> list[str]:
    lines: list[str] = []
    for line in map(str.strip, text.split("\n", _MOST_LINES)[:_MOST_LINES]):
        if lines and lines[-1].endswith(("\\", " ^")):
            lines[-1] = f"{lines[-1][:-1].rstrip()} {line.removeprefix('> ')}"
        elif lines and _OPTION_LINE.match(line) and is_command(without_prompt(lines[-1])[0]):
            # Markdown swallows the backslash at the end of a line.
            lines[-1] += f" {line}"
        elif line:
            lines.append(line)
    return lines


def with_dashes_mended(text: str) -> str:
    if "–" not in text and "—" not in text:
        return text
    return " ".join(repair(word) if word[0] in "–—" and word[2:] else word for word in text.split())


def _whole(command: str, prompt: str) -> str:
    """With a quote that its author left open, and the folder that it must be run in."""
    if command.count('"') % 2 and _OPEN_QUOTE.search(command):
        command += '"'
    folder = _FOLDER.search(prompt)
    if (
        folder
        and not command.startswith("cd ")
        and (_HERE.search(command) or caution_for([command]))
    ):
        return f"cd {folder[1]} && {command}"
    return command


def _as_commands(lines: list[tuple[str, str]]) -> list[Step]:
    """From (line, its prompt). A comment stays with the command below it."""
    steps, comments = [], []
    for line, prompt in lines:
        if line.startswith("#"):
            comments.append(line)
        elif line and len(line) < _LONGEST_COMMAND and not _LOOKS_ONLY.match(line):
            steps.append(Step(kind="command", text="\n".join([*comments, _whole(line, prompt)])))
            comments = []
    if steps and comments:
        steps[-1].text = "\n".join([steps[-1].text, *comments])
    return steps


def block_steps(block: Block) -> list[Step]:
    """A block's shell commands one by one, or the whole of a piece of code or configuration."""
    text = _TIGHT_PROMPT.sub("$ ", repair(block.text))
    if text.count("`") == 2 and (bare := text.strip())[0] == bare[-1] == "`":
        text = bare[1:-1]
    snippet = [Step(kind="code", text=dedent(text).strip("\n").rstrip())]
    if len(text) >= _LONGEST_SNIPPET:
        snippet = []
    if "\n+++ " in text or _PATCH.match(text) or _DIRECTIVE.match(text):
        return snippet
    lines = []
    for whole in _logical_lines(text):
        line = without_prompt(whole)[0]
        lines.append((line.strip(), whole.removesuffix(line)))
    if any(prompt for _, prompt in lines):
        return _as_commands(
            [(line, prompt) for line, prompt in lines if prompt or line[:2] == "# "]
        )
    spoken = [line for line, _ in lines if not line.startswith("#")]
    if not spoken:
        # Root's prompt.
        return _as_commands(
            [(line[2:], "") for line, _ in lines if line[2:] and is_command(line[2:])]
        )
    commands = [line for line in spoken if is_command(line)]
    if any(map(is_log_line, spoken)) or (
        not commands and not _CODE_MARKS.search(text) and read_log(text[:_MOST_READ]).roots
    ):
        return _as_commands([(line, "") for line in commands]) if spoken[:1] == commands[:1] else []
    is_transcript = spoken[:1] == commands[:1] and spoken[1:] and _PRINTED.match(spoken[1])
    if is_transcript and not is_command(spoken[1]) and "<<" not in text:
        return _as_commands([(line, "") for line in commands])
    if commands and len(commands) * 2 >= len(spoken) and "<<" not in text and "; do" not in text:
        return _as_commands(lines)
    if block.fenced or "=" in text or "(" in text or not commands:
        return snippet
    return _as_commands([(line, "") for line in commands])


def inline_commands(text: str) -> list[str]:
    """Those that a sentence advises, and does not warn of or hold up as the old way."""
    found = []
    for span in _INLINE_CODE.finditer(text):
        command = without_prompt(repair(span[1]))[0]
        if not is_command(command) or _LOOKS_ONLY.match(command):
            continue
        if ("=" in command or command.count(" ") > 1) and not _AGAINST.search(text[: span.start()]):
            found.append(command)
    return found


def settings_in(text: str) -> dict[str, str]:
    """Flags and variables by name, each with its value."""
    found: dict[str, str] = {}
    for setting in _SETTING.findall(text):
        found.setdefault(re.split("[= ]", setting)[0], setting)
    return found


def key_change(text: str, commands: list[str], before: str, symptom: str) -> str | None:
    """The setting that the asker did not have: the only one, or the one that the error names."""
    said = " ".join([text, *commands])
    if ("--" not in said and "=" not in said) or _TAKES_AWAY.search(text):
        return None
    had = set(settings_in(before).values())
    named, typed = (
        {
            name: setting
            for name, setting in settings_in(source).items()
            if setting not in had and "$(" not in setting and not _DIAGNOSTIC.search(name)
        }
        for source in (text, "\n".join(each for each in commands if "\n+++ " not in each))
    )
    new = named | typed
    if len(named) == 1:
        return new[next(iter(named))]
    if len(new) == 1 and len(commands) <= 2:
        return next(iter(new.values()))
    symptom_parts = set(_NAME_PARTS.findall(symptom.lower()))
    hinted = [
        setting
        for name, setting in (named or new).items()
        if setting != name and set(_NAME_PARTS.findall(name.lower())) <= symptom_parts
    ]
    return hinted[0] if len(hinted) == 1 else None
