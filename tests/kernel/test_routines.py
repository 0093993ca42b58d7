from datetime import UTC, datetime

from annie.worker.routines import catalogue
from tests.support.world import eventually


async def briefings(world, **duration):
    return [one for one in await world.pass_time(**duration) if one["kind"] == "briefing"]


async def runs_of(world, name):
    return next(one for one in await world.listed("routines") if one["name"] == name)


async def test_a_daily_routine_keeps_the_owners_wall_time(world):
    await world.start("context", "kernel", "worker")

    reply = (await world.chat("Brief me every day at 7"))["reply"]
    await world.restart("kernel")

    assert reply == "The briefing is now daily at 07:00; the next is tomorrow at 07:00."
    next_at = datetime.fromisoformat((await runs_of(world, "briefing"))["next_at"])
    assert next_at == datetime(2026, 3, 3, 1, 30, tzinfo=UTC)
    assert await briefings(world, hours=21, minutes=59) == []
    [briefing] = await briefings(world, minutes=1)
    assert (briefing["silent"], briefing["state"]) == (True, "sent")
    await world.chat("Move the briefing to Friday")
    assert (await runs_of(world, "briefing"))["schedule"] == "daily at 07:00"
    assert (await world.chat("Move the briefing to 8"))["reply"].endswith("tomorrow at 08:00.")
    assert len(await briefings(world, hours=2)) == 1
    assert (await world.chat("Turn off the briefing"))["reply"] == "The briefing is off."
    assert "daily at 05:30" in (await world.chat("Turn the briefing back on"))["reply"]
    assert "quiet hours" in (await world.chat("Move the reflection to 11"))["reply"]


async def test_a_short_outage_delays_a_run_and_a_long_one_records_misses(world):
    world.configure(briefing_time="08:00")
    await world.start("context", "kernel", "worker")
    await world.pass_time(hours=22, minutes=59)

    async def briefings_after_outage(**duration):
        await world.stop("kernel")
        world.clock.advance(**duration)
        await world.start("kernel")
        return await briefings(world)

    assert len(await briefings_after_outage(minutes=21)) == 1
    assert len(await briefings_after_outage(days=3, hours=13, minutes=40)) == 1
    states = [run["state"] for run in (await runs_of(world, "briefing"))["recent"]]
    assert states == ["missed", "missed", "missed", "done"]


async def test_a_run_that_a_worker_drops_is_made_again_and_one_that_always_fails_is_given_up(
    world, monkeypatch
):
    real, faults = catalogue.ROUTINES["briefing"], [1, 1, 1, 1]

    async def flaky(occasion):
        if faults:
            raise ValueError(faults.pop())
        return await real(occasion)

    monkeypatch.setitem(catalogue.ROUTINES, "briefing", flaky)
    await world.start("context", "kernel", "worker")

    assert await world.routine("briefing") == []
    assert len(await world.routine("briefing")) == 1
    states = [run["state"] for run in (await runs_of(world, "briefing"))["recent"]]
    assert states == ["done", "failed"]
    assert (await world.kernel.post("/v1/routines/nap/run")).status_code == 404

    async def overtaken_by_a_forgetting(occasion):
        drafts = await real(occasion)
        if "walrus" in drafts[0].text:
            await world.chat("Forget everything about the walrus")
            await world.chat("yes")
            await eventually(lambda: world.sql("SELECT 1 FROM kernel.runs WHERE state = 'due'"))
        return drafts

    monkeypatch.setitem(catalogue.ROUTINES, "briefing", overtaken_by_a_forgetting)
    await world.chat("I'll feed the walrus today.")
    await world.settle()
    assert len(await world.promises()) == 1
    assert "Nothing is pressing" in (await world.routine("briefing"))[0]["text"]


async def test_a_reply_to_the_briefing_can_point_at_its_items(world):
    await world.start("context", "kernel", "worker")
    for what, day in (
        ("pay rent", 2),
        ("call Dad", 3),
        ("oil the gate", 4),
        ("post it", 4),
        ("x", 20),
    ):
        await world.context.post("/v1/promises", json={"what": what, "due": f"2026-03-{day:02}"})

    [briefing] = await world.routine("briefing")
    await world.chat("Remind me in an hour to eat")
    moved = await world.chat("Move the second to Friday")

    lines = briefing["text"].splitlines()
    assert lines[:3] == [
        "Good morning, Noor. It's Monday 2 March.",
        "1. Pay rent (due today)",
        "2. Call Dad (due tomorrow)",
    ]
    assert len(lines) == 4
    assert moved["reply"] == "Moved: Call Dad (due Friday)."


async def test_a_birthday_is_briefed_on_its_day_and_once_before(world):
    await world.start("context", "kernel", "worker")
    await world.chat("Mira's birthday is 5 March.")
    await world.settle()

    lines = [
        (await world.routine("briefing", now=f"2026-03-0{day}T09:30"))[0]["text"].splitlines()[1]
        for day in (2, 4, 5)
    ]

    assert lines == [
        "1. Mira's birthday is on Thursday",
        "Nothing is pressing today.",
        "1. Mira's birthday is today",
    ]
