"""An answer as Markdown, for a job's summary or a comment. Other people's words stay text."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from kb.records import LISTED, Answer, Attribution, OfferedFix, Result, in_one_line
from kb.text.redact import redact
from service.cli.common import printable

_VERDICTS = {"match": "Known failure", "related": "No sure match", "unknown": "Not known"}
# Code, and what GitHub would turn into a link, a mention or a reference even if it were escaped.
_LITERAL = re.compile(
    r"`([^`]+)`|((?:https?://|www\.|(?<!\w)@|#(?=\d))[^\s`]*[^\s`.,;:!?)]|(?<![\w.+-])[\w.+-]+@[\w.-]*\w)"
)
_MARKUP = re.compile(r"[\\*_\[\]<>&#|~$!]|^[-+=]|(?<=\d)[.)](?= |$)")


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).replace("`", "&#96;")


def _text(text: str) -> str:
    text, parts, position = printable(" ".join(text.split())), [], 0
    for found in _LITERAL.finditer(text):
        # Two spans that touched would read as one.
        between = _escaped(text[position : found.start()]) or " " * bool(position)
        parts += [between, f"`{found[1] or found[2]}`"]
        position = found.end()
    return "".join([*parts, _escaped(text[position:])])


def _code(text: str) -> str:
    text = printable(text)
    fence = "`" * max([2, *map(len, re.findall("`+", text))]) + "`"
    return f"{fence}\n{text}\n{fence}"


def _link(label: str, url: str | None) -> str:
    if not url or not re.match(r"https?://[^/]", url, re.IGNORECASE | re.ASCII):
        return _text(label)
    return f"[{_text(label)}]({quote(url, safe=':/?#@!$&+,;=%', errors='replace')})"


def _credit(credit: Attribution | None) -> str:
    if not credit:
        return ""
    authors = ", ".join(_link(author.name, author.url) for author in credit.authors)
    site, licence = _link(credit.site, credit.url), _link(credit.licence, credit.licence_url)
    return f" From {site}{authors and f', by {authors}'}, under {licence}. {_text(credit.note)}"


def _fix(fix: OfferedFix, heading: str) -> Iterator[str]:
    yield f"### {heading} ({fix.status}, {min(fix.chance, 0.99):.0%} likely to help)"
    if fix.caution:
        yield f"**Caution:** {_text(fix.caution)}"
    for step in fix.steps:
        yield _text(step.text) if step.kind == "text" else _code(step.text)
    if fix.placeholders:
        yield _text(f"Replace {', '.join(fix.placeholders)} with your own.")
    if fix.evidence:
        yield "> " + _text(f"{fix.evidence_author or 'Evidence'}: “{fix.evidence}”")
    common = in_one_line(fix.in_common)
    facts = [fix.support, common and f"Seen with {common}"]
    source = f"Source: {_link(fix.place, fix.url)}{f' ({_text(fix.date)})' if fix.date else ''}"
    yield ". ".join([*map(_text, filter(None, facts)), source]) + f".{_credit(fix.attribution)}"


def _reports(heading: str, results: list[Result]) -> Iterator[str]:
    if results:
        yield f"### {heading}"
        yield "\n".join(
            f"- {_link(each.title or each.symptom.summary, each.url)} ({each.status})."
            + _credit(each.attribution)
            for each in (result.incident for result in results[:LISTED])
        )


def _blocks(answer: Answer) -> Iterator[str]:
    yield f"## knownfix: {_VERDICTS[answer.verdict]}"
    if answer.errors:
        yield _code(redact(answer.errors[0].text))
    if fix := answer.sure_fix:
        yield from _fix(fix, f"Fix: {_text(fix.title)}")
    elif answer.verdict == "match":
        yield from _reports("No fix is known for it yet", answer.results[:1])
    others = answer.fixes[bool(fix) : LISTED]
    if others:
        opening = "**If that does not help.**" if fix else "**Worth a try, in this order.**"
        yield f"{opening} Each may be for another cause."
    for number, other in enumerate(others, 1):
        yield from _fix(other, f"{number}. {_text(other.title)}")
    if answer.verdict == "related":
        listed = {other.incident_id for other in others}
        rest = [result for result in answer.results if result.incident.id not in listed]
        yield from _reports("Related reports", rest)
    elif answer.verdict == "unknown":
        if answer.other_sources:
            yield _text(f"Other sources hold this error: {', '.join(answer.other_sources)}.")
        yield from _reports(
            "The nearest reports, which are probably other failures", answer.results
        )
    if answer.llm:
        yield _text(answer.llm.text)
    if answer.hint:
        yield _text(answer.hint)


def as_markdown(answer: Answer) -> str:
    return "\n\n".join(filter(None, _blocks(answer)))
