from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from annie.core.errors import Refused
from annie.kernel.reminders.requests import find_request
from annie.kernel.reminders.wording import moved_time, read_time
from tests.support.model_server import calls, says
from tests.support.world import eventually

MONDAY = datetime(2026, 3, 2, 9, 0, tzinfo=ZoneInfo("Asia/Kolkata"))


def firings(words, now, count):
    timed = read_time(words, now)
    times = [timed.at]
    while timed.recurrence and len(times) < count:
        times.append(timed.recurrence.after(times[-1]))
    return times


@pytest.mark.parametrize(
    ("words", "text", "times"),
    [
        ("in 2 minutes to stir the soup", "stir the soup", "03-02 09:02"),
        ("to call Dad tomorrow at 5", "call Dad", "03-03 17:00"),
        ("on Friday to book the 7pm table", "book the 7pm table", "03-06 09:00"),
        ("about the bins tonight", "the bins", "03-02 20:00"),
        ("to buy stamps today", "buy stamps", "03-02 10:00"),
        ("to send the weekly report on Thursday", "send the weekly report", "03-05 09:00"),
        ("tomorrow to call Dad at 5", "call Dad", "03-03 17:00"),
        ("at 5 to call Dad tomorrow", "call Dad", "03-03 17:00"),
        ("at 8 to pack for tomorrow", "pack for tomorrow", "03-02 20:00"),
        ("tomorrow that the vet is at 5", "the vet is at 5", "03-03 09:00"),
        ("to ring Al at 5 about Friday's party", "ring Al about Friday's party", "03-02 17:00"),
        (
            "to ring Al tomorrow about the gig on Friday",
            "ring Al about the gig on Friday",
            "03-03 09:00",
        ),
        ("tomorrow at 5 that it shuts on Mondays", "it shuts on Mondays", "03-03 17:00"),
        ("to call each client tomorrow at about ten", "call each client", "03-03 10:00"),
        ("to take 2 pills at quarter to 8", "take 2 pills", "03-02 19:45"),
        ("to walk 20 minutes after lunch", "walk 20 minutes", "03-02 14:00"),
        ("next week to call Dad", "call Dad", "03-09 09:00"),
        ("this weekend to call Dad", "call Dad", "03-07 09:00"),
        ("in April to call Dad", "call Dad", "04-01 09:00"),
        ("this morning to eat", "eat", "03-02 10:00"),
        ("2026-03-04T10:00:00+05:30", "", "03-04 10:00"),
        ("every Monday to plan for Friday", "plan for Friday", "03-09 09:00, 03-16 09:00"),
        ("to send the last invoice tomorrow", "send the last invoice", "03-03 09:00"),
        ("at 7pm to swim every Friday", "swim", "03-06 19:00, 03-13 19:00"),
        ("every day to stretch at 8pm", "stretch", "03-02 20:00, 03-03 20:00"),
        ("everyday at 8 starting Friday to run", "run", "03-06 08:00, 03-07 08:00"),
        ("every Mon and Wed at 8 to run", "run", "03-04 08:00, 03-09 08:00"),
        (
            "every Thursday to Saturday to run",
            "run",
            "03-05 09:00, 03-06 09:00, 03-07 09:00, 03-12 09:00",
        ),
        ("every first Monday of the month to pay", "pay", "04-06 09:00, 05-04 09:00"),
        ("every day at 7 to stretch", "stretch", "03-03 07:00, 03-04 07:00"),
        ("to take the pill every evening at 7", "take the pill", "03-02 19:00, 03-03 19:00"),
        ("to lock up every night at 11", "lock up", "03-02 23:00, 03-03 23:00"),
        (
            "every weekday at 8:15am to pack",
            "pack",
            "03-03 08:15, 03-04 08:15, 03-05 08:15, 03-06 08:15, 03-09 08:15",
        ),
        ("on Mondays and Thursdays at 6pm: swim", "swim", "03-02 18:00, 03-05 18:00, 03-09 18:00"),
        ("every other Friday to pay Lena", "pay Lena", "03-06 09:00, 03-20 09:00"),
        ("every 2 hours to drink water", "drink water", "03-02 11:00, 03-02 13:00"),
        ("every 3 days at 8pm to water them", "water them", "03-02 20:00, 03-05 20:00"),
        (
            "to pay rent on the 31st of every month",
            "pay rent",
            "03-31 09:00, 04-30 09:00, 05-31 09:00",
        ),
        ("to pay rent on the first of every month", "pay rent", "04-01 09:00, 05-01 09:00"),
        ("on the last Sunday of each month to descale", "descale", "03-29 09:00, 04-26 09:00"),
        ("every year on 3 May to call Ines", "call Ines", "05-03 09:00, 05-03 09:00"),
    ],
)
def test_words_become_times(words, text, times):
    times = times.split(", ")
    found = [
        f"{at.astimezone(MONDAY.tzinfo):%m-%d %H:%M}" for at in firings(words, MONDAY, len(times))
    ]

    assert (read_time(words, MONDAY).rest, found) == (text, times)


@pytest.mark.parametrize(
    "words",
    [
        "today at 8am to run",
        "every so many days to run",
        "yesterday at 5pm to run",
        "tomorrow at 25:00 to run",
        "on 30 February at 5pm to run",
        "on 9999-12-31 to run",
        "at 5pm London time to run",
        "10 minutes before 5pm to run",
        "an hour before the race at 3pm",
        "at 9am and 9pm to run",
        "on Tuesday and Thursday at 6pm to run",
        "to run every day until Friday",
        "every day for 5 days to run",
        "every day except Sunday to run",
        "every 2 hours starting at 2pm to run",
        "every second Tuesday to run",
    ],
)
def test_a_time_that_cannot_be_kept_is_refused(words):
    with pytest.raises(Refused):
        read_time(words, MONDAY)


@pytest.mark.parametrize(
    ("message", "at"),
    [
        ("Wake me at 6", "03 06:00"),
        ("Wake me at 12:30", "02 12:30"),
        ("Wake me every weekday at 6", "03 06:00"),
        ("Set an alarm for 6:30", "03 06:30"),
        ("Set a timer for 10 minutes", "02 09:10"),
        ("I need you to remind me at 5 to run", "02 17:00"),
        ("Tomorrow, can you remind me to run at 5?", "03 17:00"),
        ("That will remind me of Rome on Friday", None),
        ("Mondays remind me of school", None),
        ("Remind me again who is coming on Friday", None),
        ("Remind me of what Ines said about Friday", None),
        ("Remind me, is the dentist on Friday?", None),
        ("Don't remind me at 5", None),
    ],
)
def test_a_request_is_told_from_a_question_or_a_remark(message, at):
    request = find_request(message, MONDAY)

    assert (request and f"{request.timed(MONDAY).at.astimezone(MONDAY.tzinfo):%d %H:%M}") == at


@pytest.mark.parametrize(
    ("words", "at"),
    [
        ("at 6", "03 18:00"),
        ("at 8", "03 20:00"),
        ("at 12", "03 12:00"),
        ("8am", "03 08:00"),
        ("Friday", "06 17:00"),
        ("in an hour", "02 10:00"),
        ("low priority", None),
    ],
)
def test_a_move_keeps_what_it_does_not_name(words, at):
    moved = moved_time(words, MONDAY.replace(day=3, hour=17), MONDAY)

    assert (moved and f"{moved:%d %H:%M}") == at


@pytest.mark.parametrize(
    ("words", "start", "in_utc"),
    [
        ("every day at 1:30am", (2026, 10, 30, 12), ["31 05:30", "01 05:30", "02 06:30"]),
        ("every day at 2:30am", (2027, 3, 12, 12), ["13 07:30", "14 07:00", "15 06:30"]),
        ("in 70 minutes", (2026, 11, 1, 1), ["01 06:10"]),
        ("in an hour", (2026, 11, 1, 1), ["01 06:00"]),
        ("every hour", (2026, 11, 1, 0), ["01 05:00", "01 06:00", "01 07:00"]),
    ],
)
def test_a_clock_change_neither_skips_nor_doubles_a_firing(words, start, in_utc):
    now = datetime(*start, tzinfo=ZoneInfo("America/New_York"))

    assert [f"{at.astimezone(UTC):%d %H:%M}" for at in firings(words, now, 3)] == in_utc


async def test_reminders_are_set_listed_put_off_and_cancelled_in_words(world):
    await world.start("context", "kernel", "worker")

    async def reply(message):
        return (await world.chat(message))["reply"]

    assert await reply("Remind me to call Dad") == "When should I remind you?"
    assert await reply("at 5") == "Reminder set: call Dad (today at 17:00)."
    daily = await reply("Every day at 7, remind me to stretch")
    assert daily == "Reminder set: stretch (every day at 07:00, next tomorrow at 07:00)."
    assert (await reply("Remind me what Ines said")).startswith("I don't know")
    assert (await reply("my reminders")).startswith(
        "Reminders:\n1. call Dad (today at 17:00)\n2. s"
    )
    assert await reply("Cancel the second") == "Cancelled the reminder: stretch."

    [message] = await world.pass_time(hours=8)
    assert (message["text"], message["state"]) == ("Reminder: call Dad", "sent")
    assert await reply("snooze for 20 minutes") == "Reminder set: call Dad (today at 17:20)."
    assert await reply("Cancel the reminder to call Dad") == "Cancelled the reminder: call Dad."
    assert await reply(message["buttons"][1]["says"]) == "Reminder set: call Dad (today at 18:00)."
    assert await reply("Actually make it 7") == "Reminder set: call Dad (today at 19:00)."
    assert await reply("snooze 3 hours") == "Reminder set: call Dad (today at 20:00)."
    await reply("Remind me at 9 to eat")
    assert (await reply("Cancel the tax reminder")).startswith("I cancelled nothing")
    assert await reply("Cancel all my reminders") == "Cancelled the reminders: call Dad; eat."

    await reply("Remind me in a minute to hide the present")
    await reply("The shed is green.")
    await world.pass_time(minutes=1)
    await reply("Forget the last 10 minutes")
    await reply("yes")

    async def is_forgotten():
        return not await world.sql(
            "SELECT text FROM kernel.reminders WHERE text ~ 'present' "
            "UNION SELECT text FROM kernel.outbox WHERE text ~ 'present' "
            "UNION SELECT text FROM kernel.turns WHERE text ~ 'present'"
        )

    await eventually(is_forgotten)


async def test_after_downtime_a_one_off_arrives_late_and_a_series_does_not_pile_up(world):
    await world.start("context", "kernel", "worker")
    promise = (await world.context.post("/v1/promises", json={"what": "send Mira the deck"})).json()
    for text, when in (
        ("call Dad", "in 2 minutes"),
        ("stretch", "every day at 11am"),
        ("drink", "every hour"),
        ("send Mira the deck", "tomorrow"),
    ):
        (
            await world.kernel.post("/v1/reminders", json={"text": text, "when": when})
        ).raise_for_status()
    await world.context.patch(f"/v1/promises/{promise['id']}", json={"state": "kept"})
    await world.stop("kernel")
    world.clock.advance(days=3, hours=13)
    await world.start("kernel")
    await world.pass_time()
    await world.restart("kernel")

    assert sorted(message["text"] for message in await world.pass_time()) == [
        "Reminder: call Dad (This is late: it was for last Monday at 09:02.)",
        "Reminder: drink",
    ]
    coming = [(one["text"], one["next_at"][5:16]) for one in await world.listed("reminders")]
    assert coming == [("drink", "03-05T23:00"), ("stretch", "03-06T11:00")]


async def test_a_models_word_about_a_reminder_is_checked_against_the_table(world, model):
    await world.start("context", "kernel")
    model.script += [
        says("Sure, I'll ping you at five about the oven."),
        calls("set_reminder", text="check the oven", when="at five"),
        says("Done, at 3 pm."),
        says("Yes, I'll remind you to check the oven."),
    ]

    assert "No reminder is set" in (await world.chat("I mustn't burn the bread."))["reply"]
    stored = "Reminder set: check the oven (today at 17:00)."
    assert stored in (await world.chat("Don't let me forget the oven at five"))["reply"]
    again = (await world.chat("So that's sorted."))["reply"]
    assert again.endswith("(Already set: check the oven (today at 17:00).)")


async def test_a_reminder_is_forgotten_with_every_chat_that_has_its_words(world):
    await world.start("context", "kernel")
    tables = ("tasks", "turns", "outbox", "reminders")
    copies = " UNION ".join(f"SELECT FROM kernel.{t} t WHERE t::text ~ 'zebrawood'" for t in tables)

    async def is_gone():
        return not await world.sql(copies)

    await world.chat("Remind me tomorrow to pay Lena")
    for messages in (
        ("Remind me tomorrow at 5 to buy zebrawood", "Forget that"),
        ("Remind me to buy zebrawood", "Tomorrow at 5", "Make it 6", "Forget that"),
        ("Remind me at 5 to buy zebrawood", "My reminders", "Forget the zebrawood reminder"),
    ):
        for message in messages:
            world.clock.advance(seconds=10)
            offer = await world.chat(message)
        assert offer["reply"].startswith("I would forget what you asked me today at 09:0")
        assert not await is_gone()
        assert (await world.chat("Yes"))["reply"].startswith("Forgotten")
        await eventually(is_gone)

    assert [one["text"] for one in await world.listed("reminders")] == ["pay Lena"]
