"""Answers and records, laid out for a terminal. Commands stay on one line, ready to copy."""

import re
import shlex
import shutil
import textwrap
from collections.abc import Sequence

import typer

from kb.records import (
    LISTED,
    Answer,
    Attribution,
    Fix,
    Incident,
    OfferedFix,
    Result,
    in_one_line,
)
from service.cli.common import printable

_VERDICTS = {
    "match": ("Known failure", "green"),
    "related": ("No sure match", "yellow"),
    "unknown": ("Not known", "red"),
}
_STATUS_COLOURS = {"confirmed": "green", "documented": "green", "suggested": "yellow"}
_WIDEST = 100
_LONGEST_LOG_LINE = 240
_LONGEST_BRIEF = 160


def _say(text: str, indent: int = 2, colour: str | None = None, bold: bool = False) -> None:
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    for paragraph in printable(text).splitlines():
        lines = textwrap.wrap(
            paragraph, max(20, width - indent), break_long_words=False, break_on_hyphens=False
        )
        for line in lines:
            typer.secho(" " * indent + line, fg=colour, bold=bold)


def _log_line(text: str, label: str = "") -> None:
    shortened = text if len(text) <= _LONGEST_LOG_LINE else text[:_LONGEST_LOG_LINE] + "..."
    for line in printable(shortened).splitlines():
        typer.echo(f"    {label}{line}")


def _heading(text: str, colour: str | None = None) -> None:
    typer.echo()
    _say(text, 0, colour, bold=True)


def _credit(credit: Attribution | None) -> None:
    if credit:
        authors = ", ".join(f"{a.name} ({a.url})" if a.url else a.name for a in credit.authors)
        parts = [credit.site, credit.url, authors, credit.licence, credit.licence_url, credit.note]
        _say("From " + " | ".join(filter(None, parts)))


def _command(text: str, placeholders: list[str]) -> None:
    names = "|".join(map(re.escape, sorted(placeholders, key=len, reverse=True))) or "(?!)"
    for line in printable(text).splitlines():
        parts = re.split(rf"(?<![\w$])({names})(?![\w=])", line)
        styled = (typer.style(part, "cyan", reverse=n % 2 == 1) for n, part in enumerate(parts))
        typer.echo("    " + "".join(styled))


def _steps(fix: Fix) -> None:
    if fix.caution:
        _say(f"Caution: {fix.caution}", colour="red", bold=True)
    for step in fix.steps:
        if step.kind == "text":
            _say(step.text)
        else:
            _command(step.text, fix.placeholders)
    if fix.placeholders:
        _say(f"Replace {', '.join(fix.placeholders)} with your own.")
    if fix.key_change:
        _say(f"What changed: {fix.key_change}")


def _provenance(fix: Fix) -> None:
    if fix.evidence:
        _say(f'{fix.evidence_author or "Evidence"}: "{fix.evidence}"')
    if fix.worked or fix.did_not_work:
        _say(f"Votes: {fix.worked} worked, {fix.did_not_work} did not")
    _say(f"Source: {fix.url or fix.place}{f' ({fix.date})' if fix.date else ''}")
    _credit(fix.attribution)


def _percent(chance: float) -> str:
    return f"{min(chance, 0.99):.0%}"


def _offered(fix: OfferedFix, heading: str, colour: str | None) -> None:
    _heading(f"{heading} ({fix.status}, {_percent(fix.chance)} likely to help)", colour)
    _steps(fix)
    if fix.support:
        _say(f"{fix.support}.", colour="green")
    if fix.in_common:
        _say(f"Seen with: {in_one_line(fix.in_common)}")
    _provenance(fix)


def _matched_lines(result: Result) -> None:
    if result.evidence:
        _heading("Matched lines")
    for pair in result.evidence[:LISTED]:
        _log_line(pair.paste, "yours:  ")
        _log_line(pair.known, "theirs: ")


def _reports(heading: str, results: list[Result]) -> None:
    if results:
        _heading(heading)
    for result in results[:LISTED]:
        incident = result.incident
        _say(f"- {incident.title or incident.symptom.summary} ({incident.status})")
        _say(incident.url or f"knownfix show {incident.id}", 4)
        _credit(incident.attribution)


def _to_try(fixes: list[OfferedFix]) -> None:
    if fixes:
        _heading("Worth a try, in this order. Each may be for another cause", "yellow")
    for number, fix in enumerate(fixes[:LISTED], 1):
        _offered(fix, f"{number}. {fix.title}", None)


def _known(answer: Answer) -> None:
    result, fix = answer.results[0], answer.sure_fix
    incident = result.incident
    _say(incident.title or incident.symptom.summary)
    if fix:
        _offered(fix, "Fix", _STATUS_COLOURS.get(fix.status))
    else:
        _heading("No fix is known for it yet", "yellow")
        _say(f"Source: {incident.url or incident.thread_id}")
    _matched_lines(result)
    if incident.environment:
        _heading("Their environment")
        _say(in_one_line(incident.environment))
    _in_brief("Tried, did not help", [each for each in incident.fixes if each.status == "failed"])
    if not fix or fix.attribution != incident.attribution:
        _credit(incident.attribution)
    if fix:
        _in_brief("If that does not help", answer.fixes[1:])
    else:
        _to_try(answer.fixes)
    if result.also_seen:
        _heading("Also seen in")
    for report in result.also_seen[:LISTED]:
        _say(f"- {report.title} ({report.url or report.thread_id})")
    typer.echo()
    _say(f"The whole record: knownfix show {incident.id}", 0)


def _in_brief(heading: str, fixes: Sequence[Fix]) -> None:
    if fixes:
        _heading(heading)
    for fix in fixes[:LISTED]:
        _say(f"- {textwrap.shorten(fix.text, _LONGEST_BRIEF, placeholder='...')}")
        _say(f"knownfix show {fix.id}", 4)
        _credit(fix.attribution)


def _related(answer: Answer) -> None:
    _to_try(answer.fixes)
    if answer.results:
        _matched_lines(answer.results[0])
    listed = {fix.incident_id for fix in answer.fixes[:LISTED]}
    _reports("Related reports", [r for r in answer.results if r.incident.id not in listed])


def _unknown(answer: Answer) -> None:
    if answer.errors:
        _heading("Errors in the paste")
    for error in answer.errors:
        _log_line(error.text, f"line {error.line}: ")
    if answer.other_sources:
        _heading("Other sources hold this error", "yellow")
    for name in answer.other_sources:
        _say(f"- {name}: search again with --source {shlex.quote(name)}")
    _reports("The nearest reports, which are probably other failures", answer.results)


def print_answer(answer: Answer) -> None:
    words, colour = _VERDICTS[answer.verdict]
    _say(words, 0, colour, bold=True)
    if answer.llm:
        _say(answer.llm.text)
    {"match": _known, "related": _related, "unknown": _unknown}[answer.verdict](answer)
    if answer.hint:
        _heading("What would help")
        _say(answer.hint)


def print_incident(incident: Incident) -> None:
    _say(incident.title or incident.symptom.summary, 0, bold=True)
    facts = [incident.id, incident.kind, incident.status, *(["hidden"] if incident.hidden else [])]
    _say(" | ".join([*facts, incident.url or incident.thread_id]))
    _heading("Symptom")
    _say(incident.symptom.summary)
    for error in incident.symptom.errors:
        _log_line(error)
    if incident.environment:
        _heading("Environment")
        _say(in_one_line(incident.environment))
    for fix in incident.fixes:
        label = "Tried, did not help" if fix.status == "failed" else f"Fix ({fix.status})"
        _heading(label, _STATUS_COLOURS.get(fix.status))
        _steps(fix)
        _provenance(fix)
    if incident.links:
        _heading("Links")
        for link in incident.links:
            _say(f"- {link.kind}: {link.target}")
    _credit(incident.attribution)
    typer.echo()
