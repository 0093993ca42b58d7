"""All speech here is invented."""

from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from annie.core.listening.address import THOUGHT, Ear
from annie.core.listening.asking import thought_confidence
from annie.core.listening.keeping import selected
from annie.core.listening.levels import listening_at
from annie.core.listening.safety import is_emergency
from annie.core.listening.schedule import read_schedule, scheduled
from annie.core.wire.heard import Turn
from annie.core.wire.listening import Spell

NOW = datetime(2026, 3, 2, 12, tzinfo=UTC)
LINES = Path(__file__).with_name("phrasings.txt").read_text("utf-8").splitlines()
# The words alone do not settle these.
KNOWN_MISSES = [
    "+ Annie is the electrician coming on Friday or Saturday",
    "+ Annie, I promised Ravi the slides by Friday.",
    "+ When did I last see Tomas annie",
    "+ What's the gate code? Annie?",
    "- Anne, is the room free?",
    "- Annie, remember when we got lost in Porto?",
    "- Andy, what's the score?",
]


def turn(text, seconds=0):
    at = NOW + timedelta(seconds=seconds)
    return Turn(id=text, text=text, said_at=at, ended_at=at)


def requests_in(line, others=frozenset()):
    ear = Ear()
    return [one for text in line.split(" | ") for one in ear.take(turn(text), others).requests]


def test_requests_are_told_from_talk_about_or_to_a_person():
    cases = [line for line in LINES if line[0] in "+-"]

    assert [one for one in cases if bool(requests_in(one[2:])) != (one[0] == "+")] == KNOWN_MISSES


@pytest.mark.parametrize(
    ("line", "others", "asked"),
    [
        ("Annie, remind me to call Dad. At five.", [], ["Remind me to call Dad at five."]),
        ("Annie, take a note. | The code is 12.", [], ["Remember: The code is 12."]),
        ("Annie, make a note that it leaks.", [], ["Remember: it leaks."]),
        ("When is the ferry, Annie?", [], ["When is the ferry?"]),
        ("Andy, when is the ferry?", [], ["When is the ferry?"]),
        ("Andy, when is the ferry?", ["Speaker 1"], []),
        ("Andy, send me the file.", [], []),
        ("Andy, remind me at five.", ["Andy Cole"], []),
        ("Annie, when is the ferry?", ["Annie Cole"], []),
        ("Stop listening.", [], ["Stop listening."]),
        ("Stop listening to him.", [], []),
    ],
)
def test_what_is_asked_depends_on_who_is_there(line, others, asked):
    assert requests_in(line, set(others)) == asked


def test_what_comes_before_a_request_is_still_speech():
    addressed = Ear().take(turn("the ferry is at nine hey annie what's due today"))

    assert (addressed.rest.text, addressed.requests) == (
        "the ferry is at nine",
        ["What's due today"],
    )


def test_her_name_waits_only_briefly_and_not_past_another_voice():
    late, answered = Ear(), Ear()
    late.take(turn("Annie."))
    answered.take(turn("Annie."))
    answered.interrupt(turn("Yes?"))

    assert not late.take(turn("Where is the key?", seconds=20)).requests
    assert not answered.take(turn("Where is the key?", seconds=2)).requests


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("I should compare those.", True),
        ("Maybe I ought to read up on heat pumps.", True),
        ("I should have compared them.", False),
        ("I need to find out what she wants.", False),
        ("You should compare those.", False),
    ],
)
def test_a_thought_worth_researching(text, starts):
    assert (thought_confidence(text) >= THOUGHT) == starts


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("We need more milk.", "We need more milk."),
        ("I had a bad dream. Swimming is on Friday at five.", "Swimming is on Friday at five."),
        ("He swallowed a little battery!", "He swallowed a little battery!"),
        ("Help, help!", "Help, help!"),
        ("Can you help me draw a dragon?", None),
        ("I hate going to school on Monday.", None),
        ("Nobody played with me today.", None),
    ],
)
def test_selective_keeps_logistics_and_safety(text, kept):
    left = selected(turn(text))

    assert (left and left.text) == kept


@pytest.mark.parametrize(
    ("text", "is_one"),
    [
        ("Someone call an ambulance!", True),
        ("She's not breathing", True),
        ("I think he's having a stroke.", True),
        ("That is a stroke of luck.", False),
        ("The market collapsed.", False),
    ],
)
def test_words_of_an_emergency(text, is_one):
    assert is_emergency(text) == is_one


@pytest.mark.parametrize(
    ("in_order", "level", "in_company"),
    [
        ("", "full", False),
        ("company:background child:selective", "selective", True),
        ("child:selective hand:paused", "paused", False),
        ("hand:background schedule:paused", "paused", True),
        ("schedule:paused hand:full", "full", False),
        ("hand:full schedule:paused", "paused", False),
        ("hand:full company:background", "full", False),
        ("child:selective hand:full", "selective", False),
        ("hand:background emergency:full", "full", False),
        ("emergency:full hand:background", "background", True),
        ("hand:selective emergency:full", "selective", False),
    ],
)
def test_which_level_stands(in_order, level, in_company):
    spells = [
        Spell(
            id=one, cause=one.split(":")[0], level=one.split(":")[1], since=turn("", n - 9).said_at
        )
        for n, one in enumerate(in_order.split())
    ]

    listening = listening_at(spells, NOW)

    assert (listening.level, listening.in_company) == (level, in_company)


def test_a_schedule_keeps_wall_time_across_midnight_and_a_clock_change():
    slots = read_schedule("Sat-Mon 11pm - 6:30 paused; tue, thu 9-17 background")

    spells = scheduled(slots, date(2026, 3, 28), 4, ZoneInfo("Europe/London"))

    assert [(one.level, f"{one.since:%a %H:%M} {one.until:%H:%M}") for one in spells] == [
        ("paused", "Sat 23:00 05:30"),
        ("paused", "Sun 22:00 05:30"),
        ("paused", "Mon 22:00 05:30"),
        ("background", "Tue 08:00 16:00"),
    ]
    with pytest.raises(ValueError, match="days, hours and a level"):
        read_schedule("weekdays loud")
