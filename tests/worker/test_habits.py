"""Habits, from speech to a note. All speech is invented."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from annie.context.habits.rhythm import times_a_week, usual_days, usual_time
from annie.context.rebuild import rebuild

MONDAY = datetime(2026, 3, 2, tzinfo=ZoneInfo("Asia/Kolkata"))
RUNS = ["Just back from my run", "I went for a run", "Ran 5k", "Did my run", "I've been for a jog"]


def said(text, day, hour=8, **fields):
    at = MONDAY + timedelta(days=day, hours=hour)
    return {
        "id": f"{text}-{day}-{hour}",
        "text": text,
        "is_owner": True,
        "said_at": at.isoformat(),
    } | fields


async def habits(world):
    await world.settle()
    return (await world.context.get("/v1/habits")).json()["habits"]


async def notes_at(world, day, hour=8.25):
    """The notes that are sent, newest first, after a heartbeat at that time."""
    world.clock.time = MONDAY + timedelta(days=day, hours=hour)
    return [one for one in await world.routine("heartbeat") if one["state"] == "sent"]


async def a_daily_runner(world):
    await world.start("context", "kernel", "worker")
    await world.store(*(said(RUNS[day % 5], day) for day in range(-7, 0)))
    [habit] = await habits(world)
    return habit


@pytest.mark.parametrize(
    ("days", "usual", "rate"),
    [
        ([0, 1, 2, 3, 4], "Mon Tue Wed Thu Fri", 5),
        ([0, 2, 7, 9, 12, 14, 16], "Mon Wed", 2.3),
        ([6, 13, 20, 34, 41], "Sun", 0.8),
        ([0, 8, 16, 24, 32], "", 1),
    ],
)
def test_usual_days(days, usual, rate):
    dates = [date(2026, 3, 2) + timedelta(days=day) for day in days]

    assert " ".join(day[:3] for day in usual_days(dates)) == usual
    assert times_a_week(dates) == rate


@pytest.mark.parametrize(
    ("hours", "usual"),
    [
        ([7, 7.25, 7.5, 7.3, 19], time(7, 15)),
        ([23.5, 23.75, 24, 24.25, 24.5], time(0)),
        ([6, 9, 12, 15, 18], None),
        ([7, 7], None),
    ],
)
def test_usual_time(hours, usual):
    assert usual_time([MONDAY + timedelta(hours=hour) for hour in hours]) == usual


async def test_a_habit_takes_five_days_of_the_owners_own_words_and_is_forgotten_with_them(world):
    await world.start("context", "kernel", "worker")
    await world.store(
        *(said(text, -day) for day, text in enumerate(RUNS[:4], 1)),
        said("I went for a run", -1, hour=17),
        said("I went for a run", -5, is_owner=False, speaker="Ines"),
        said("I went for a run", -6, origin="outside"),
        said("I didn't go for a run", -7),
        said("I went for a run", -70),
    )
    assert await habits(world) == []

    await world.store(fifth := said("I ran yesterday", -8, hour=20))
    [habit] = await habits(world)

    assert (habit["activity"], habit["consent"]) == ("go for a run", "observe")
    assert habit["usual_time"] == "08:00:00"
    assert habit["occurrences"][0]["done_at"].startswith("2026-02-21")

    await world.context.delete(f"/v1/segments/{fifth['id']}")
    assert await habits(world) == []
    assert await world.sql("SELECT FROM context.habit_findings WHERE quote LIKE '%yesterday'") == []


async def test_she_does_no_more_than_the_owner_allows(world):
    habit = await a_daily_runner(world)

    assert await notes_at(world, 0) == []
    assert "a week" not in (await world.chat("How often do I run?"))["reply"]
    await world.chat("Remind me about my run", origin="family")
    await world.chat("Stop reminding me about my run")
    assert (await habits(world))[0]["consent"] == "observe"

    assert "1. You go for a run" in (await world.chat("My habits"))["reply"]
    await world.chat("You can mention the first")
    assert (await world.chat("How often do I go running?"))["reply"] == (
        "From what you've said, you go for a run about 7 times a week, "
        "usually every day around 08:00."
    )
    assert await notes_at(world, 0, 8.5) == []

    path = f"/v1/habits/{habit['id']}"
    assert (await world.context.patch(path, json={"consent": "nag"})).status_code == 422
    assert (await world.context.patch(f"{path}0", json={"consent": "remind"})).status_code == 404
    await world.context.patch(path, json={"consent": "remind"})
    await world.stop("worker", "kernel", "context")
    await rebuild(world.settings, world.clock, world.embedder, lambda *_: None)
    await world.start("context", "kernel", "worker")
    [note] = await notes_at(world, 0, 8.75)

    assert "go for a run" in note["text"]
    assert note["items"] == []
    await world.chat(note["buttons"][0]["says"])
    assert (await habits(world))[0]["consent"] == "mention"


async def test_a_note_comes_once_at_the_usual_time_and_backs_off_when_ignored(world):
    await a_daily_runner(world)
    assert "every day at about 08:00" in (await world.chat("Remind me about my running"))["reply"]

    await world.store(said("Just back from my run", 1, hour=7.5))
    await world.settle()
    for day, hour in [
        (0, 7.5),
        (0, 12),
        (1, 8.25),
        (2, 8.25),
        (2, 9),
        *((d, 8.25) for d in (3, 4, 5, 6)),
    ]:
        notes = await notes_at(world, day, hour)

    assert [datetime.fromisoformat(note["at"]).day for note in notes] == [8, 5, 4]
