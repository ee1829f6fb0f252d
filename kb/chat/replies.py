"""One method for each kind of reply."""

from dataclasses import dataclass
from typing import Any

from kb.chat import wording
from kb.chat.candidates import Candidate, best_fitting
from kb.chat.case import Case, address
from kb.chat.draft import forum_post
from kb.chat.intents import Intent
from kb.chat.messages import Reply
from kb.chat.offers import audience, is_sure, worth_reading
from kb.records import Result

_WHAT_HELPS = "Paste more of the log, above all its first error, and say what you run it on."
_CHECK_DRAFT = "I took out the secrets that I could recognise; read it before you post it."


@dataclass
class Replies:
    case: Case
    base_url: str

    def say(self, *paragraphs: str | None, about: Result | None = None, **fields: Any) -> Reply:
        answer = self.case.answer()
        if about:
            listed = [result.incident.id for result in answer.results]
            fields |= {"result": listed.index(about.incident.id), "sure": is_sure(answer, about)}
        text = "\n\n".join(filter(None, (fields.get("preface"), *paragraphs)))
        return Reply(reply=text, answer=answer, **fields)

    def best(self, preface: str | None, unchanged: str | None = None) -> Reply:
        """The best fix that was not turned down. `unchanged` is added if it was the last one."""
        case = self.case
        candidates = case.candidates()
        if not candidates:
            return self._without_fix(preface)
        chosen = best_fitting(candidates, case.stated)
        if [chosen.fix.id] == case.offered[-1:]:
            preface = _joined(preface, unchanged)
        elif case.offered and case.rejected:
            same = (last := case.current()) and last.home.id == chosen.home.id
            where = "the next fix for this failure" if same else "a fix from another report"
            preface = _joined(preface, f"Here is {where}.")
        elif not case.offered and (top := self._closest()) and not top.incident.usable_fixes:
            title = wording.shortened(top.incident.title)
            preface = _joined(preface, f'The closest report, "{title}", has no fix. Another does.')
        preface = _joined(preface, self._whom_it_is_for(chosen))
        asking = None if case.asked else case.fork(candidates)
        question = asking.question if asking else None
        answer, fix = case.answer(), chosen.fix
        sure = is_sure(answer, chosen.result)
        return self.say(
            "" if case.offered else wording.what_failed(answer),
            wording.verdict(answer, chosen.result),
            *wording.remedy(fix, sure),
            self._provenance(chosen),
            f"What would help: {answer.hint}" if answer.hint and not sure else "",
            question.text if question else None,
            kind="fix",
            fix=fix,
            about=chosen.result,
            preface=preface,
            question=question,
        )

    def _whom_it_is_for(self, chosen: Candidate) -> str | None:
        written_for = audience(chosen.fix)
        names = " and ".join(value for values in written_for.values() for value in values)
        fit = self.case.stated.agreement(written_for)
        if fit < 0:
            return f"This fix is written for {names}, so you may have to adapt it."
        return f"This fix is written for {names}." if fit and self.case.offered else None

    def _provenance(self, chosen: Candidate) -> str:
        lines = [
            wording.standing(chosen.fix, chosen.home),
            wording.source(chosen),
            wording.credits(chosen.fix, chosen.result.incident),
            f"This fix: {address(chosen.fix, self.base_url)}",
        ]
        return "\n".join(filter(None, lines))

    def _closest(self) -> Result | None:
        return next(iter(worth_reading(self.case.answer())), None)

    def _without_fix(self, preface: str | None) -> Reply:
        answer, closest = self.case.answer(), self._closest()
        if self.case.rejected and closest:
            return self.run_out(preface)
        helps = f"What would help: {answer.hint or _WHAT_HELPS}"
        if closest is None:
            return self.say(
                wording.what_failed(answer),
                "I don't know this failure: nothing in the knowledge base matches it.",
                helps,
                'Or say "draft a post", and I will write up a question for a forum.',
                kind="unknown",
                preface=preface,
            )
        return self.say(
            wording.what_failed(answer),
            wording.verdict(answer, closest),
            "No fix is known for it yet.",
            *wording.attempts(closest.incident, None),
            wording.report_links(closest.incident, self.base_url),
            helps,
            kind="unsolved",
            about=closest,
            preface=preface,
        )

    def run_out(self, preface: str | None = None) -> Reply:
        opening = "I have run out of known fixes." if self.case.offered else "I know no fix for it."
        return self.draft(_joined(preface, opening), kind="exhausted")

    def draft(self, preface: str | None = None, kind: str = "remark") -> Reply:
        case = self.case
        # Later messages that turn a fix down do not describe the failure.
        later = [report for report in case.reports[1:] if report.intent in (None, Intent.DETAIL)]
        described = case.reports[:1] + later
        typed = " ".join(report.typed for report in described)
        last_lines = [line.text for report in case.reports for line in report.log.lines]
        tried = case.lookup.fixes([fix_id for fix_id in case.offered if fix_id in case.rejected])
        post = forum_post(case.answer(), typed.strip(), last_lines, tried)
        preface = _joined(preface, f"Here is a draft for a forum post. {_CHECK_DRAFT}")
        return self.say(post, wording.credits(*tried), kind=kind, preface=preface, draft=post)

    def why(self) -> Reply:
        answer, current = self.case.answer(), self.case.current()
        result = current.result if current else self._closest()
        if result is None:
            return self.say(
                "No report here is close enough to yours, and a wrong fix would cost you more "
                "than none.",
                f"What would help: {answer.hint or _WHAT_HELPS}",
            )
        reasons = wording.reasons(answer, result)
        if current is None:
            links = wording.report_links(result.incident, self.base_url)
            return self.say(
                *reasons, links, wording.credits(result.incident), kind="why", about=result
            )
        return self.say(
            *reasons, self._provenance(current), kind="why", about=result, fix=current.fix
        )

    def tried(self) -> Reply:
        current = self.case.current()
        result = current.result if current else self._closest()
        if result is None:
            return self.say("I found no report of this failure, so I know of no attempts.")
        return self.say(
            *wording.attempts(result.incident, current.fix if current else None),
            wording.report_links(result.incident, self.base_url),
            kind="attempts",
            about=result,
        )

    def worked(self, position: int, then: str | None) -> Reply:
        """`position` picks an earlier fix, as for "the first one worked after all"."""
        in_turn = list(dict.fromkeys(self.case.offered))
        named = in_turn[position:][:1] if position != -1 else []
        fixes = self.case.lookup.fixes(named or self.case.offered[-1:])
        if not fixes or (not named and fixes[0].id in self.case.rejected):
            return self.say(
                "Glad that it works now. If you found the fix yourself, post it where others "
                "will look, so that they can find it too.",
                then,
            )
        return self.say(
            'Glad that it worked. Mark it as "Worked", and it will rank higher for the next '
            f"person: {address(fixes[0], self.base_url)}",
            then,
            fix=fixes[0],
        )


def _joined(*sentences: str | None) -> str | None:
    return " ".join(filter(None, sentences)) or None
