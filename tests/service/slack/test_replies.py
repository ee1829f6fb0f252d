from hypothesis import example, given, settings
from hypothesis import strategies as st

from kb import Answer, Fix, Incident
from kb.records import STATUSES, Attribution, Author, ErrorLine, Evidence, Result, Symptom
from service.slack import replies
from service.slack.progress import Progress, offers_of
from tests.service.slack.standin import buttons, check_message, shown

AWKWARD = [
    "<!channel>",
    "<@U1>",
    "&",
    "<",
    "|",
    "```",
    "`",
    '"',
    "\\",
    "\n",
    " ",
    "😀",
    "\x00",
    "a",
]
pieces = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=5), max_size=3).map("".join)
texts = st.builds(str.__mul__, pieces, st.sampled_from([1, 1, 75, 299, 600, 2993, 3001]))
optional = st.none() | texts
urls = optional | texts.map("https://forum.example/{}".format)
hexadecimal = st.integers(0, 2**60 - 1).map("{:015x}".format)


def many(strategy, most):
    return st.builds(list.__mul__, st.lists(strategy, max_size=2), st.sampled_from([1, most]))


attributions = st.none() | st.builds(
    Attribution,
    site=texts,
    url=urls,
    authors=many(st.builds(Author, name=texts, url=urls), 20),
    licence=texts,
    licence_url=urls,
    note=texts,
)
fixes = st.builds(
    Fix,
    id=hexadecimal.map("{}-2".format),
    status=st.sampled_from(STATUSES),
    text=texts,
    commands=many(texts, 60),
    evidence=optional,
    evidence_author=optional,
    accepted=st.booleans(),
    thread_id=st.just("t/1") | texts,
    author=optional,
    url=urls,
    attribution=attributions,
    worked=st.integers(0),
    corrected=st.booleans(),
)
incidents = st.builds(
    Incident,
    id=hexadecimal,
    thread_id=st.just("t/1"),
    source=texts,
    title=texts,
    url=urls,
    symptom=st.builds(Symptom, summary=texts),
    fixes=st.lists(fixes, max_size=2),
    attribution=attributions,
)
results = st.builds(
    Result,
    confidence=st.floats(0, 1),
    evidence=st.lists(st.builds(Evidence, paste=texts, known=pieces), max_size=1),
    incident=incidents,
)
answers = st.builds(
    Answer,
    verdict=st.sampled_from(["match", "related", "unknown"]),
    errors=st.lists(st.builds(ErrorLine, line=st.just(1), text=texts), max_size=1),
    hint=optional,
    results=many(results, 25),
)


def fix(number=2, **changes):
    fields = {"status": "confirmed", "text": f"Remedy {number}.", "thread_id": "t/1", **changes}
    return Fix(id=f"{'a' * 15}-{number}", **fields)


def result(*fixes, confidence=0.95, **changes):
    fields = {"id": "a" * 15, "thread_id": "t/1", "title": "Kiln", **changes}
    incident = Incident(symptom=Symptom(summary=""), fixes=fixes, **fields)
    return Result(confidence=confidence, incident=incident)


def every_message(answer):
    site = "https://fix.example"
    progress = Progress.start(answer, "1700000000.000100")
    yield replies.answered(answer, site, progress.thread_ts)
    yield replies.run_out(progress)
    for offer in offers_of(answer)[:2]:
        yield replies.next_fix(offer, progress, site)
        yield replies.worked(offer, progress, site)
        yield replies.shared(offer, progress, site, "U1")


@settings(max_examples=150)
@given(answers)
@example(
    Answer(
        verdict="match",
        errors=[ErrorLine(line=1, text="<" * 5000)],
        results=[result(*(fix(10**18 + number) for number in range(100)))],
    )
)
def test_any_answer_keeps_within_block_kits_limits_and_stays_text(answer):
    for message in every_message(answer):
        check_message(message)


@given(texts)
def test_any_notice_keeps_within_the_limits(text):
    check_message(replies.notice(text))
    check_message(replies.usage(text))


def reply(verdict, *results, **fields):
    return replies.answered(Answer(verdict=verdict, results=results, **fields), None)


def test_an_unknown_verdict_shows_its_hint_and_none_of_its_results():
    message = reply("unknown", result(fix()), hint="Paste the lines above the traceback.")
    assert shown(message).startswith("*Unknown")
    assert "lines above the traceback" in shown(message)
    assert "Remedy" not in shown(message)
    assert "Kiln" not in shown(message)


def test_a_related_fix_is_never_called_known_or_confirmed():
    answer = Answer(verdict="related", results=[result(fix(), confidence=0.5)])
    first, _, following, _, public = map(shown, every_message(answer))
    for text in (first, following, public):
        assert "not a sure match" in text.lower()
        assert "Confirmed fix" not in text
        assert "known" not in text


def test_a_match_without_a_fix_does_not_lend_its_certainty_to_the_next_result():
    unsolved = result(fix(status="failed"), title="Unsolved")
    message = reply("match", unsolved, result(fix(3), confidence=0.4, id="b" * 15))
    assert "no fix for it is known" in message["text"]
    assert "Not a sure match" in shown(message)
    assert "Remedy 2" not in shown(message)
    assert "Remedy 3" in shown(message)
    assert not buttons(reply("match", unsolved))


def test_a_suggestion_is_called_unconfirmed():
    assert "nobody confirmed" in shown(reply("match", result(fix(status="suggested"))))


def test_a_borrowed_fix_says_so_and_links_to_its_own_thread():
    borrowed = fix(thread_id="t/2", url="https://forum.example/t/2/2")
    text = shown(reply("match", result(borrowed)))
    assert "from another thread" in text
    assert "<https://forum.example/t/2/2|" in text
    assert "another thread" not in shown(reply("match", result(fix())))


def test_credit_goes_wherever_licensed_words_do():
    credit = Attribution(
        site="Kiln Exchange",
        url="https://kiln.example/q/1",
        authors=[Author(name="potter", url="https://kiln.example/users/7")],
        licence="CC BY-SA 4.0",
        licence_url="https://licence.example/4.0",
    )
    answer = Answer(verdict="match", results=[result(fix(attribution=credit))])
    first, _, *others = every_message(answer)
    for message in (first, *others, reply("related", result(attribution=credit))):
        assert "<https://kiln.example/q/1|Kiln Exchange>" in shown(message)
        assert "<https://kiln.example/users/7|potter>" in shown(message)
        assert "<https://licence.example/4.0|CC BY-SA 4.0>" in shown(message)
        assert credit.note in shown(message)


def test_a_command_is_shown_whole_or_not_at_all():
    commands = ["cd /tmp/build", "rm -r /tmp/" + "x" * 4000, "make"]
    text = shown(reply("match", result(fix(commands=commands))))
    assert "```\ncd /tmp/build\n```" in text
    assert "rm -r" not in text
    assert "make" not in text
    assert "More commands are in the source" in text
