import numpy as np
import pytest

from annie.kernel.approvals.wording import spoken_question, written_question
from annie.voice.speech.audio import RATE, from_pcm
from annie.voice.speech.speaker import phrases_of
from annie.voice.talk.aloud import MOST_SAID, Script, one_line
from annie.voice.talk.calls import Calls
from annie.voice.talk.echo import is_echo
from annie.voice.talk.endings import patience
from annie.voice.talk.short_answers import decision_in, is_hush
from tests.support.sound import pcm
from tests.support.world import ManualClock


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Ines, yesterday at 08:05: “Go. Now!”", "Ines said, yesterday at 8 oh 5 AM. Go. Now!"),
        ("You, on Monday 2 March at 17:30: “Hi”", "You said, on Monday 2 March at 5 30 PM. Hi"),
        ("Dr. Rao, today at 12:00: “Rest.”", "Dr. Rao said, today at 12 PM. Rest."),
        ("From a.txt, today at 00:10: “Hi”", "From a.txt, today at 12 10 AM. Hi"),
        ("It was. Ines, today at 09:00: “Hi”", "It was. Ines said, today at 9 AM. Hi"),
        ("# List\n- **milk**\n2. `eggs` 🥚", "List milk 2, eggs"),
        ("See [the menu](https://a.example/x).", "See the menu."),
        ("See https://www.a.example/x?y=1, then.", "See a link to a.example, then."),
        ("Queued (3fa94c1e) for 20260302.", "Queued for 20260302."),
        ("At 10:30 pm, or 3:2.", "At 10:30 pm, or 3:2."),
    ],
)
def test_a_reply_is_said_as_a_person_would(written, said):
    assert " ".join(Script(english=True).next_phrases(written, is_whole=True)) == said


def test_a_growing_reply_is_said_once_by_whole_sentences():
    script = Script(english=True)
    drafts = ["It costs 3.", "It costs 3.50, I think. It", "", "It costs 3.50, I think. It is"]

    said = [script.next_phrases(draft, is_whole=False) for draft in drafts]

    assert said == [[], ["It costs 3.50,", "I think."], [], []]
    assert script.next_phrases("It costs 3.50, I think. It is.", is_whole=True) == ["It is."]
    assert script.next_phrases("Something else.", is_whole=True) == ["Something else."]


def test_a_long_reply_is_cut_short():
    long = "word " * 2_000
    said = Script(english=True).next_phrases(long, is_whole=True)

    assert said[-1] == "The rest is on the page." and len("".join(said[:-1])) <= MOST_SAID
    assert " ".join(phrases_of(long)) == long.strip()
    assert len(one_line(f"Two\nlines {long}")) <= 240 and "\n" not in one_line("Two\nlines")


@pytest.mark.parametrize(
    ("text", "sounds_finished", "seconds"),
    [
        ("Where is the key?", True, 0),
        ("where's the key.", True, 0),
        ("Where is the key?", False, 0.6),
        ("What did she say about?", True, 0.6),
        ("Where did I put the?", True, 2.5),
        ("I was thinking...", True, 2.5),
        ("When I get home, remind me.", True, 0.9),
        ("Could you remind me at five?", True, 0.9),
        ("Remind me too.", True, 2),
        ("Yes.", False, 2),
    ],
)
def test_the_wait_for_more_depends_on_words_and_tone(text, sounds_finished, seconds):
    assert patience(text, sounds_finished=sounds_finished) == seconds


@pytest.mark.parametrize(
    ("decision", "texts"),
    [
        ("approve", ["Yes.", "Yeah, go ahead!", "Okay, send it please.", "Yes, that's right."]),
        ("deny", ["No.", "No, don't send it.", "Absolutely not!", "No thanks.", "Don’t do it"]),
        (None, ["", "Okay.", "Sure", "Maybe.", "Yes?", "Yes...", "Yes, no.", "Yes but later"]),
        (None, ["No problem.", "I guess, yes.", "Yesterday.", "Thank you.", "Yes, to Ravi."]),
        (None, ["Is that what you want?", "what you want", "Don't stop.", "No, do it."]),
    ],
)
def test_only_a_clear_answer_decides(decision, texts):
    assert [decision_in(text) for text in texts] == [decision] * len(texts)


def test_hush_is_not_an_order():
    texts = ["Stop.", "Okay, thanks.", "Stop listening.", "Wait, where is it?"]

    assert [is_hush(text) for text in texts] == [True, True, False, False]


@pytest.mark.parametrize(
    ("tool", "arguments", "outcome"),
    [
        ("delete_note", {"title": "Taxes"}, "The note called “Taxes” will be gone for good"),
        ("turn_on", {"room": "hall"}, "I will use the tool “turn on”, and its room will be “hall”"),
        ("send_message", {"to": "Mira", "text": "See a.example/{to}"}, None),
        ("send_message", {"to": "Mira", "text": "Hi\N{ZERO WIDTH SPACE}"}, None),
        ("send_message", {"to": "Mira", "text": "word " * 70}, None),
        ("cancel_task", {"task_id": "3fa94c1e"}, None),
        ("turn_on", {"rooms": ["hall"]}, None),
    ],
)
def test_an_approval_is_asked_aloud_only_if_an_ear_can_check_all_of_it(tool, arguments, outcome):
    expected = outcome and f"Before I act: {outcome}. Is that what you want?"

    assert spoken_question(tool, arguments) == expected


@pytest.mark.parametrize(
    ("tool", "arguments", "lines"),
    [
        ("delete_note", {"title": "{x}"}, ["The note called “{x}” will be gone for good."]),
        (
            "send_message",
            {"to": "Mira", "text": 'Say "hi"\n\rI ask because'},
            ["Mira will get a message that reads:", '│ Say "hi"', "│ ", "│ I ask because"],
        ),
        ("send_message", {"to": "Mira\nHi", "text": "x"}, ['to: "Mira\\nHi"', 'text: "x"']),
        ("delete_note", {"title": "Taxes", "all": True}, ['title: "Taxes"', "all: true"]),
    ],
)
def test_a_written_approval_shows_all_of_the_call_and_none_of_it_as_her_own(tool, arguments, lines):
    opening, *details, reason = written_question(tool, arguments, "I must").splitlines()

    assert (opening[:5], details, reason) == ("May I", lines, "I ask because I must.")


def test_her_own_voice_is_known_through_a_room():
    hers, other = (from_pcm(pcm(name), RATE) for name in ("statement", "question"))
    room = np.random.default_rng(0).normal(0, 0.04, 4_000) * np.exp(-np.arange(4_000) / 900)
    room[0] = 1
    echo = 0.1 * np.convolve(np.tanh(2 * hers), room)
    starts = range(RATE // 2, 3 * RATE // 2, RATE // 8)

    assert all(is_echo(echo[at : at + 4_800], hers) for at in starts)
    assert not any(is_echo(other[at : at + 4_800], hers) for at in starts)


async def test_calls_cover_only_the_time_that_someone_spoke():
    calls = Calls(clock := ManualClock())
    began = clock.now().timestamp()
    span = calls.begin_speech()
    assert calls.covers(began + 50, began + 60)
    clock.advance(seconds=5)
    calls.end_speech(span)

    assert [calls.covers(began + at, began + at + 1) for at in (-2, 4, 6)] == [False, True, False]
    assert not await calls.tell("Nobody is there.", aloud=True)
