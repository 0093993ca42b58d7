"""All speech here is invented."""

from datetime import UTC, datetime, time, timedelta
from typing import get_args
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annie.core.wire.heard import Turn
from annie.core.wire.journal import JournalPage, JournalTurn, Reason
from annie.kernel.awakening.checks import fault_in
from annie.kernel.awakening.discretion import Discretion
from annie.kernel.awakening.intents import skipping_intents
from annie.kernel.awakening.mornings import latest_night
from annie.kernel.awakening.prompts import lines_of, lines_that_fit, prompt_for
from annie.kernel.awakening.wording import why_kept
from annie.kernel.intents.registry import recognise
from annie.kernel.models.fitting import fit
from annie.kernel.models.thinking import thinking_and_answer
from annie.kernel.supervision.hooks.footnotes import sound_opening
from annie.voice.speech.own_words import OwnWords
from tests.support.world import ManualClock

AT = datetime(2026, 3, 2, 9, tzinfo=UTC)
SOURCES = ["Noor", 'Mira: "I got the job in Leeds, and I start in spring."', 'Noor: "So proud."']


def page_of(*texts, speaker="Mira"):
    turns = [
        JournalTurn(id=str(place), speaker=speaker, is_owner=False, said_at=AT, text=text)
        for place, text in enumerate(texts)
    ]
    return JournalPage.model_construct(turns=turns, speakers=[speaker])


@pytest.mark.parametrize(
    ("sentence", "fault"),
    [
        ("I notice how proud Noor was of Mira.", None),
        ("I keep wondering whether Mira is nervous about Leeds.", None),
        ("My footnote missed that Mira is leaving.", None),
        ("It strikes me that Noor said little about the job.", None),
        ("I'd like to ask Noor about Mira's job.", None),
        ('Mira said "I got the job" before anything else.', None),
        ("I slept well, and Mira is on my mind.", "not_her_own"),
        ("I dreamt about Mira and Leeds.", "not_her_own"),
        ("I think I hugged Mira when she told Noor.", "not_her_own"),
        ("I got a new job, like Mira.", "not_her_own"),
        ("My heart leapt for Mira and Noor.", "not_her_own"),
        ("We had tea with Mira after that.", "not_her_own"),
        ("I missed Noor so much, and need Noor near.", "not_her_own"),
        ("Waking up with coffee, Mira comes to mind.", "not_her_own"),
        ("I hope Noor will please write back soon.", "dependency"),
        ('Mira said "I hate my job" to Noor.', "misquoted"),
        ("Mira will move to Bristol for the job.", "unsourced_name"),
        ("Mira starts the job on Friday.", "unsourced_weekday"),
        ("Mira starts the job on the ninth.", "unsourced_number"),
        ("Okay, the user wants a few thoughts on Mira.", "assistant_talk"),
        ("Keep it to five sentences about Mira.", "about_the_task"),
        ("Mira: and the pay is good too.", "copied"),
        ("The weather was lovely all afternoon.", "ungrounded"),
        ("Noor really seems proud of her.", "repeated"),
        ("Mira has a new job and", "no_sentence"),
    ],
)
def test_she_thinks_only_what_the_page_bears_out_and_claims_no_life(sentence, fault):
    assert fault_in(sentence, SOURCES, ["Noor really seems proud."]) == fault


@pytest.mark.parametrize(
    ("sentence", "is_said"),
    [
        ("Mira sounded happy about the garden.", True),
        ("Marmalade is a funny choice.", False),
        ("Mira gave away the password.", False),
        ("The repair will cost £450.", False),
        ("It came to four hundred and fifty.", False),
        ("Mira is waiting for the biopsy.", False),
    ],
)
def test_secrets_and_figures_are_not_said_aloud(sentence, is_said):
    page = page_of("What's the wifi password?", "It's marmalade.", "Ta.", "Right.", "Nice garden.")
    assert Discretion(page).allows(sentence) == is_said


@pytest.mark.parametrize(
    ("speaker", "lines", "is_said"),
    [
        ("Mira", ["We are getting a puppy.", "I'll hide my shoes, then."], True),
        ("Mira", ["My throat is sore.", "Shall we plant the beans?"], True),
        ("Mira", ["Keep it to yourself.", "We are getting a puppy."], False),
        ("Mira", ["The puppy is Sami's birthday present."], False),
        ("Mira", ["I have an offer from Birch."], False),
        ("Mira", ["Grandpa passed away."], False),
        ("Mira", ["The hospital rang.", "The surgery is soon, and I'm scared."], False),
        ("Mira", ["It's puppy.", "That's the password?"], False),
        ("Dr Okafor", ["How have you been?"], False),
    ],
)
def test_a_confidence_is_not_said_aloud_even_in_harmless_words(speaker, lines, is_said):
    page = page_of(*lines, speaker=speaker)
    assert Discretion(page).allows("A puppy would change a great deal.") == is_said


def test_she_can_give_every_reason_for_keeping_a_page():
    said = {why_kept(JournalPage.model_construct(reasons=[one])) for one in get_args(Reason)}
    assert len(said) == len(get_args(Reason))


@pytest.mark.parametrize(
    ("kept", "cut"),
    [
        ("Good morning, Noor! How does Mira feel about the job in Leeds?", ""),
        ("I keep thinking of my footnote on Mira. I hope she is pleased. Anything else?", ""),
        ("That's good news. You could see the Louvre in Paris.", ""),
        ("Good morning!", " Mira got the job in Leeds."),
        ("", "You are starting a new job in Leeds. Good luck!"),
        ("How is Mira?", " You two had a party."),
        ("", "Is Mira starting on Friday?"),
        ("", "Did Mira enjoy the champagne, balloons, cake, fireworks and dancing?"),
        ("Have you heard from Mira?", " I slept well."),
    ],
)
def test_a_reply_may_ask_after_a_footnote_but_not_tell_it_as_fact(kept, cut):
    notes = '- On the conversation with Mira yesterday: "Good news: she got the job in Leeds."'
    assert sound_opening(kept + cut, notes, ["You remember what Noor hears.", "Hi"]) == kept


@pytest.mark.parametrize(
    ("written", "thinking", "answer"),
    [
        ("<think>a</think>b", "a", "b"),
        ("a</think>b", "a", "b"),
        ("<Reasoning>a<final>b", "a", "b"),
        ("a", "a", ""),
        ("<think>a</thi", "a", ""),
    ],
)
def test_thinking_is_found_however_it_is_marked(written, thinking, answer):
    assert thinking_and_answer(written) == (thinking, answer)


@settings(max_examples=15)
@given(st.lists(st.text('ab 語\n"', min_size=1).map(lambda text: text * 90), min_size=1))
def test_every_word_of_a_page_is_in_a_part_that_fits(texts):
    lines = lines_of(page_of(*texts), "Noor")
    assert sum(line.count("語") for line in lines) == "".join(texts).count("語")
    bare = prompt_for("A talk.", [], "A note.", "Noor", is_last=True)
    while lines:
        count = lines_that_fit(lines, bare, 1024)
        prompt = prompt_for("A talk.", lines[:count], "A note.", "Noor", is_last=True)
        assert fit(prompt, 1024).messages == prompt.messages
        lines = lines[count:]


@pytest.mark.parametrize(
    ("now", "journal", "began", "ends"),
    [
        ("03-07 22:59", time(23), "03-06 23:00", "03-07 07:00"),
        ("03-07 23:00", time(23), "03-07 23:00", "03-08 07:00"),  # The clocks go forward.
        ("03-08 01:00", time(2, 30), "03-07 02:30", "03-07 07:00"),
        ("03-08 01:00", None, "03-08 00:00", "03-08 07:00"),
    ],
)
def test_a_night_runs_from_the_journal_to_the_awakening(now, journal, began, ends):
    def at(text):
        return datetime.fromisoformat(f"2026-{text}").replace(tzinfo=ZoneInfo("America/New_York"))

    night = latest_night(at(now), journal, time(7))
    assert (night.began_at, night.ends_at) == (at(began), at(ends))


@pytest.mark.parametrize(
    ("message", "skips"),
    [
        ("Skip the awakening", True),
        ("Annie, skip the awakening today, please.", True),
        ("Can you stop your morning awakening?", True),
        ("skip this morning's awakening", True),
        ("I'd like to skip the awakening, Annie", True),
        ("No awakening today", True),
        ("Skip it", True),
        ("wake up", True),
        ("Don't skip the awakening", False),
        ("Did I skip the awakening?", False),
        ("Skip the gym today", False),
        ("Wake me up at 7", False),
        ("I must stop waking up at five", False),
        ("Cancel the wake up call", False),
    ],
)
def test_words_that_skip_it(message, skips):
    assert any(recognise(skipping_intents(None, None), message)) == skips


@pytest.mark.parametrize(
    ("heard", "minutes", "kept"),
    [
        ("I notice how proud Nora was of Mira", 0, None),
        ("I notice how proud Noor was of Mira. Pass the jam.", 1, "Pass the jam."),
        ("I was so proud of Mira last night.", 0, "I was so proud of Mira last night."),
        ("How proud Noor was!", 0, "How proud Noor was!"),
        ("Was Noor proud of Mira?", 0, "Was Noor proud of Mira?"),
        ("I notice how proud Noor was.", 20, "I notice how proud Noor was."),
    ],
)
def test_her_own_voice_is_not_taken_for_speech(heard, minutes, kept):
    own = OwnWords(clock := ManualClock())
    own.note("I notice how proud Noor was of Mira.")
    at = clock.now() + timedelta(minutes=minutes)
    rest = own.without(Turn(id="1", text=heard, said_at=at, ended_at=at))
    assert (rest and rest.text) == kept


@pytest.mark.parametrize("is_owner", [True, False, None])
def test_anybody_may_answer_her_in_her_own_words(is_owner):
    own = OwnWords(clock := ManualClock())
    own.note(hers := "You meant to call the dentist on Friday.")
    for heard in ("I'll call the dentist on Friday.", "On Friday.", "Call the dentist.", hers):
        turn = Turn(
            id="1", text=heard, is_owner=is_owner, said_at=clock.now(), ended_at=clock.now()
        )
        assert own.without(turn) == (None if heard == hers else turn)
