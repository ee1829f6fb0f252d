import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.chat.facts import read_facts
from kb.chat.intents import Intent, read_message

WORDINGS = {
    Intent.FAILED: """
        That didn't work | didnt work | That didn’t help. | it doesn't work | nope | No. | no luck
        Still failing | still the same error | Same error. | same | I tried that, no change
        I already tried that | tried it, still crashes | That did not fix it | not working
        Unfortunately that made no difference | no dice | The problem persists | It failed again
        that was not it | didn't do anything | Thanks, but it still hangs | no effect | 👎
        The error is still there | it keeps crashing | none of that helped | that failed too
        I set that and nothing changed | why didn't that work? | it got worse | that failed
        It hasn't solved the problem | not fixed | sadly no | I'm getting the exact same thing
        that doesn't seem to have worked | Didn't help, sorry | did that already | no joy
        I ran the command and restarted the container but the job still dies at the first step
        It's not resolved | that didn't do the trick | the error came back | It does NOT work!!!
        won't work | no, same problem | the issue remains | Nope, still broken | That fix failed.
        I did what you said and it is failing just like before | it crashed again | no success
        error's still showing up | Applied the change; the job fails exactly like it did earlier
        no it didnt | shm-size is already 32g | It crashed | That fix didn't take | Thanks but no
        The error didn't go away | Tried that. Didn't work. | that had no effect
    """,
    Intent.NEXT: """
        anything else? | Any other ideas? | next | what else can I try? | give me another one
        is there an alternative? | I can't change the container | I don't have root | now what?
        Got something else? | show me the next fix | that's not an option for me
        other suggestions?
    """,
    Intent.WORKED: """
        it worked | That worked, thanks! | works now | fixed | That fixed it. | solved!
        that did the trick | Thanks, that did it | the error is gone | no more errors | it's working
        it doesn't crash anymore | training runs now | worked like a charm | all good now
        I didn't think it would work but it did | that helped | yes it works
        problem solved, thank you | It no longer hangs | Perfect, that was it | no errors now
    """,
    Intent.WHY: """
        Why? | why | why does that work? | how do you know? | Are you sure? | what's the evidence?
        explain | why do you think so | Who confirmed it? | how sure are you | will that work?
        where did you get that from? | source? | what causes this? | what does that flag do?
        why this fix? | I don't understand | Can you explain why that would help? | how come
        Why do you think that's the same problem? | has it worked for anyone?
        How do you know it's the same problem?
    """,
    Intent.TRIED: """
        what else did they try? | What did they try | what has been tried? | What didn't work?
        did they try anything else? | what else was tried | what have other people tried?
        any failed attempts? | what didn't work for them? | What else have they already tried?
    """,
    Intent.WAIT: "ok | let me try that | I haven't tried it yet | one sec | I'll test it tomorrow",
    Intent.DRAFT: "draft a post | write me a forum post | I give up | can you draft an issue?",
    Intent.REPEAT: "how do I do that? | what's the command? | show me the fix again",
    Intent.DETAIL: """
        it works on one GPU | it worked yesterday | this used to work
        it hangs with both cards, but runs normally on either
    """,
    Intent.THANKS: "thanks | Thank you! | cheers",
    Intent.RESTART: "start over | never mind",
    None: "what's the weather in Paris? | purple monkey dishwasher | tell me a joke | ???",
}


@pytest.mark.parametrize("intent", WORDINGS)
def test_each_intent_is_understood_in_many_wordings(intent):
    wordings = [w.strip() for line in WORDINGS[intent].splitlines() for w in line.split("|")]
    read = {wording: read_message(wording) for wording in wordings if wording}
    wrong = {w: (m.intent, m.pasted) for w, m in read.items() if m.intent != intent or m.has_paste}
    assert wrong == {}


@pytest.mark.parametrize(
    "log",
    [
        "RuntimeError: the handshake did not work",
        "error: file is still in use",
        "ValueError: I/O operation on closed file.",
        "No space left on device",
        "curl: (6) Could not resolve host: forum.example",
        "bash: nvcc: command not found",
        "Segmentation fault (core dumped)",
        "[rank0] worker fixed 3 shards\nrank 1 is still missing from the rendezvous group",
        "loading\nstep 1\nstep 2\nthat did not work\nstep 3\nstep 4\nstep 5",
    ],
)
def test_what_a_program_printed_is_not_taken_for_a_follow_up(log):
    said = read_message(log)
    assert (said.intent, said.pasted) == (None, log)


@pytest.mark.parametrize(
    "text",
    [
        "still failing: OSError: [Errno 28] No space left on device",
        "That didn't work.\n\nOSError: [Errno 28] No space left on device",
        "OSError: [Errno 28] No space left on device\nno luck",
    ],
)
def test_words_beside_a_log_are_told_from_it(text):
    said = read_message(text)
    assert said.intent is Intent.FAILED
    assert said.pasted.strip() == "OSError: [Errno 28] No space left on device"


@pytest.mark.parametrize(
    ("typed", "have", "lack"),
    [
        (
            "I'm on Kubernetes with two A100s",
            {"platform": ["Kubernetes"], "gpu": ["A100"], "gpu_count": ["2"]},
            {},
        ),
        ("k8s, not Docker", {"platform": ["Kubernetes"]}, {"platform": ["Docker"]}),
        ("I don't use Docker", {}, {"platform": ["Docker"]}),
        ("that did not work on Kubernetes", {"platform": ["Kubernetes"]}, {}),
        ("Windows", {"os": ["Windows"]}, {}),
    ],
)
def test_facts_are_read_with_their_denials(typed, have, lack):
    facts = read_facts(typed)
    assert (facts.have, facts.lack) == (have, lack)


@given(
    st.text() | st.lists(st.sampled_from(["no ", "work ", "\n", ": ", "Error: ", '"'])).map("".join)
)
def test_any_message_is_read_and_keeps_its_line_numbers(text):
    said = read_message(text)
    assert said.pasted.count("\n") == text.count("\n")
    assert said.intent is None or said.typed
    assert all(said.facts.have.values())
