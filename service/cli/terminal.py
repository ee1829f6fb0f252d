"""Answers and records, laid out for a terminal. Commands stay on one line, ready to copy."""

import shutil
import textwrap

import typer

from kb.chat.offers import worth_reading
from kb.chat.wording import place
from kb.records import Answer, Attribution, Environment, Fix, Incident, Result
from service.cli.common import printable

_VERDICTS = {
    "match": ("Known failure", "green"),
    "related": ("No sure match. These may be related", "yellow"),
    "unknown": ("Not known", "red"),
}
_STATUS_COLOURS = {"confirmed": "green", "documented": "green", "suggested": "yellow"}
_WIDEST = 100
_LONGEST_LOG_LINE = 240
_MOST_OTHER_FIXES = 3


def _say(text: str, indent: int = 2, colour: str | None = None, bold: bool = False) -> None:
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    for paragraph in printable(text).splitlines():
        lines = textwrap.wrap(
            paragraph, max(20, width - indent), break_long_words=False, break_on_hyphens=False
        )
        for line in lines:
            typer.secho(" " * indent + line, fg=colour, bold=bold)


def _verbatim(text: str, label: str = "", colour: str | None = None) -> None:
    for line in printable(text).splitlines():
        typer.secho(f"    {label}{line}", fg=colour)


def _log_line(text: str, label: str = "") -> None:
    shortened = text if len(text) <= _LONGEST_LOG_LINE else text[:_LONGEST_LOG_LINE] + "..."
    _verbatim(shortened, label)


def _heading(text: str, colour: str | None = None) -> None:
    typer.echo()
    _say(text, 0, colour, bold=True)


def _environment(environment: Environment) -> str:
    return "; ".join(f"{key} {', '.join(values)}" for key, values in environment.items())


def _credit(credit: Attribution | None) -> None:
    if credit:
        authors = ", ".join(f"{a.name} ({a.url})" if a.url else a.name for a in credit.authors)
        parts = [credit.site, credit.url, authors, credit.licence, credit.licence_url, credit.note]
        _say("From " + " | ".join(filter(None, parts)))


def _fix(fix: Fix, incident: Incident) -> None:
    label = "Tried, did not help" if fix.status == "failed" else f"Fix ({fix.status})"
    _heading(label, _STATUS_COLOURS.get(fix.status))
    _say(fix.text)
    for command in fix.commands:
        _verbatim(command, colour="cyan")
    if fix.key_change:
        _say(f"What changed: {fix.key_change}")
    if fix.evidence:
        _say(f'{fix.evidence_author or "Evidence"}: "{fix.evidence}"')
    if fix.worked or fix.did_not_work:
        _say(f"Votes: {fix.worked} worked, {fix.did_not_work} did not")
    borrowed = fix.thread_id != incident.thread_id
    _say(f"{'From another thread' if borrowed else 'Source'}: {fix.url or place(fix)}")
    _credit(fix.attribution)


def _first_result(result: Result) -> None:
    incident = result.incident
    usable = incident.usable_fixes
    if usable:
        _fix(usable[0], incident)
    else:
        _heading("No fix is known for it yet", "yellow")
        _say(f"Source: {incident.url or incident.thread_id}")
    if result.evidence:
        _heading("Matched lines")
        for pair in result.evidence[:3]:
            _log_line(pair.paste, "yours:  ")
            _log_line(pair.known, "theirs: ")
    if incident.environment:
        _heading("Their environment")
        _say(_environment(incident.environment))
    if others := [fix for fix in incident.fixes if fix not in usable[:1]][:_MOST_OTHER_FIXES]:
        _heading("Also in the record")
        for fix in others:
            _say(f"- {fix.status}: {textwrap.shorten(fix.text, 160, placeholder='...')}")
    if result.also_seen:
        _heading("Also seen in")
        for report in result.also_seen[:5]:
            _say(f"- {report.title} ({report.url or report.thread_id})")
    if not usable or usable[0].attribution != incident.attribution:
        _credit(incident.attribution)
    typer.echo()
    _say(f"The whole record: knownfix show {incident.id}", 0)


def print_answer(answer: Answer) -> None:
    words, colour = _VERDICTS[answer.verdict]
    results = worth_reading(answer)
    _say(words, 0, colour, bold=True)
    if results:
        _say(f"{results[0].incident.title} ({results[0].confidence:.0%} sure)")
        _first_result(results[0])
    elif answer.errors:
        _heading("Errors in the paste")
        for error in answer.errors:
            _log_line(error.text, f"line {error.line}: ")
    if results[1:]:
        _heading("Other results")
    for result in results[1:]:
        incident = result.incident
        _say(f"- {incident.title} ({result.confidence:.0%}, {incident.status})")
        _say(incident.url or f"knownfix show {incident.id}", 4)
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
        _say(_environment(incident.environment))
    for fix in incident.fixes:
        _fix(fix, incident)
    if incident.links:
        _heading("Links")
        for link in incident.links:
            _say(f"- {link.kind}: {link.target}")
    _credit(incident.attribution)
    typer.echo()
