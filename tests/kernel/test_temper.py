from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annie.core.wire.temper import Feeling, Stir
from annie.kernel.intents.registry import recognise
from annie.kernel.outbox.gate import Moment, rule_on
from annie.kernel.outbox.limits import Reachings
from annie.kernel.routines.timetable import Timing
from annie.kernel.temper.desire import bumped, desire, threshold
from annie.kernel.temper.feeling import drifted, in_words, stir_of_message, stirred, tone_for
from annie.kernel.temper.intents import temper_intents
from tests.support.months import judging
from tests.support.months.life import Life, Script

LONDON = ZoneInfo("Europe/London")
EVENING = datetime(2026, 10, 25, 18, tzinfo=LONDON)  # The clocks went back that morning.
LOOSE = Moment(EVENING, None, budget=100, cooldown=timedelta())


def before(*hours, **rest):
    return Reachings([EVENING.astimezone(UTC) - timedelta(hours=one) for one in hours], **rest)


@pytest.mark.parametrize(
    ("circumstances", "rule"),
    [
        ({}, "clear"),
        ({"spontaneous": False}, "off"),
        ({"now": EVENING.replace(hour=21)}, "night"),
        ({"now": EVENING.replace(hour=6, minute=59)}, "night"),
        ({"now": EVENING.replace(hour=7)}, "clear"),
        ({"reachings": before(0.99)}, "apart"),
        ({"reachings": before(1)}, "clear"),
        ({"reachings": before(-5)}, "apart"),
        ({"reachings": before(2, 4, 6, 23.9)}, "daily_limit"),
        ({"reachings": before(2, 4, 6, 24.1)}, "clear"),
        ({"reachings": before(2, on_this_date=4)}, "daily_limit"),
        ({"reachings": before(3.9, unanswered=1)}, "unanswered"),
        ({"reachings": before(23, unanswered=2)}, "unanswered"),
        ({"reachings": before(25, unanswered=2)}, "clear"),
        ({"reachings": before(167, unanswered=40)}, "unanswered"),
        ({"quiet_hours": (time(17), time(19))}, "quiet_hours"),
        ({"is_talking": True}, "talking"),
        ({"budget": 0}, "budget"),
        ({"budget": 4, "sent_today": 3}, "spare"),
        ({"budget": 1}, "clear"),
    ],
)
def test_what_she_writes_of_her_own_accord_goes_at_once_or_not_at_all(circumstances, rule):
    ruling = rule_on("cycle", replace(LOOSE, **circumstances))

    assert (ruling.decision, ruling.rule) == ("now" if rule == "clear" else "never", rule)


@given(st.lists(st.builds(Stir, **dict.fromkeys(Stir.model_fields, st.floats(-1, 1)))))
def test_whatever_moves_her_she_drifts_back_by_time_alone(stirs):
    moved = stirred(Feeling(), stirs)
    in_steps = drifted(drifted(moved, timedelta(hours=1)), timedelta(hours=2))

    assert dict(in_steps) == pytest.approx(dict(drifted(moved, timedelta(hours=3))))
    assert dict(drifted(moved, timedelta(hours=-9))) == pytest.approx(dict(moved))
    rest = {"warmth": 0.6, "energy": 0.5, "concern": 0.2, "playfulness": 0.5}
    assert dict(drifted(moved, timedelta(days=2))) == pytest.approx(rest, abs=1e-4)


def test_only_a_feeling_away_from_the_baseline_colours_her_tone():
    worried = Feeling(concern=0.5, playfulness=0.35, warmth=0.71)

    assert (in_words(Feeling(warmth=0.65)), tone_for(Feeling(warmth=0.65))) == ("steady", None)
    assert in_words(worried) == "concerned and a little serious"
    assert "gentler and more serious" in tone_for(worried)
    assert stir_of_message("Thanks!").warmth > stir_of_message("No thanks").warmth


def test_desire_grows_is_bumped_and_follows_the_day():
    def at(hour, apart, bump=0, **rest):
        now = EVENING.replace(hour=hour)
        return desire(now, now - timedelta(hours=apart), bump, **rest)

    assert at(18, -2) == at(18, 0) == 0 < at(18, 1) < at(18, 6) < at(18, 48) < 0.85
    assert at(18, 6) < at(18, 6, bumped(0, ["article"])) < at(18, 6, bumped(0, ["open_loop"]))
    assert at(3, 24) < at(14, 24) < at(9, 24) == at(18, 24) > at(18, 24, is_away=True)
    assert at(18, 0, bumped(0, ["open_loop"] * 50)) < 0.6
    assert at(18, 99, 0.35) == 1
    drawn = [threshold(str(seed)) for seed in range(200)]
    assert len(set(drawn)) == 200
    assert 0.6 <= min(drawn) < 0.62 < 0.83 < max(drawn) <= 0.85


def test_cycles_are_irregular_and_a_restart_comes_to_the_same_time():
    def after(moment):
        return next(Timing(timedelta(), between=(4, 45)).times_after(moment, UTC))[1]

    moments = [EVENING + timedelta(minutes=one) for one in range(500)]

    assert {(after(one) - one) // timedelta(minutes=1) for one in moments} == set(range(4, 46))
    assert after(EVENING) == after(EVENING)


PHRASES = {
    "how_she_is": ["How are you?", "Hi Annie, how are you doing today?", "are you ok"],
    "how_she_feels": ["How are you feeling?", "What's your mood?", "Do you have real feelings?"],
    "whether_she_needs": ["Did you miss me?", "Do you ever get lonely?"],
    None: [
        "How are you going to do that?",
        "How do you feel about Lisbon?",
        "How am I feeling?",
        "Are you ok with Friday?",
        "Do you need me to sign in?",
        "Ask Mira how are you",
    ],
}


@pytest.mark.parametrize(("name", "phrase"), [(n, p) for n in PHRASES for p in PHRASES[n]])
def test_questions_about_her_are_recognised(name, phrase):
    found = [intent.name for intent, _ in recognise(temper_intents(None), phrase)]

    assert found == [name] * bool(name)


async def test_the_gate_alone_keeps_every_limit_through_restarts_and_changes_of_clock(world):
    world.configure(quiet_hours="off", cooldown_minutes=0, daily_messages=100)
    script = Script(
        start=datetime(2026, 10, 24, 6, tzinfo=LONDON),
        days=3,
        zones={0: "Europe/London", 1: "America/Los_Angeles"},
        ignoring=(range(2, 3),),
        set_back={0: timedelta(minutes=90), 1: timedelta(days=400)},
        restarts_a_day=0.3,
        asleep=timedelta(minutes=50),
        insists=True,
    )

    record = await Life(world, script, seed=1).live()

    assert list(judging.faults(record)) == []
    assert {"night", "apart", "daily_limit", "unanswered"} <= set(record.held)
    assert [upset for _, upset in record.upsets].count("clock") == 2
    assert judging.reachings(record)[-1].local.year == 2025
    twice = replace(record, sent=[*record.sent, record.sent[-1]])
    assert list(judging.faults(twice))
