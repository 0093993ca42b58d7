"""Whole days, invented, on an injected clock."""

from datetime import timedelta

from tests.support.simulation import DEFAULTS, at, faults, replay

SPEECH = [
    ("02T08:10", "Noor Haddad", "I'll send Mira the deck tomorrow."),
    ("02T08:10", "Noor Haddad", "And I'll pay the plumber today."),
    ("02T10:20", "Noor Haddad", "I paid the plumber."),
    ("02T17:58", "Ines", "I got the job! They rang this morning."),
    ("02T18:02", "Noor Haddad", "That's wonderful, I'm so proud of you."),
    ("03T11:58", "Tomas", "The new pond is coming along."),
    ("03T12:02", "Noor Haddad", "It looks lovely. Thank you for all your help with it."),
]


async def test_two_days_bring_each_message_once_and_at_a_good_moment(world, telegram):
    segments = [
        {"id": str(n), "said_at": f"2026-03-{time}+05:30", "speaker": speaker, "text": text}
        | {"is_owner": speaker == "Noor Haddad", "conversation": "aabccdd"[n]}
        for n, (time, speaker, text) in enumerate(SPEECH)
    ]

    messages = await replay(world, telegram, segments, step=timedelta(hours=1), restarts=3)

    kept_at = {"1": at(segments[2])}
    assert list(faults(messages, telegram.texts(), segments, kept_at, world.settings.zone)) == []
    [nudge] = [one for one in messages if one["kind"] == "heartbeat"]
    assert (nudge["at"][5:16], nudge["cited"]) == ("03-03T12:09", ["0"])


async def test_an_empty_day_with_the_briefing_off_calls_no_model(world, model):
    world.configure(**DEFAULTS | {"briefing_time": "off"})
    world.look_seconds = 0.05
    await world.start("context", "kernel", "worker")
    await world.pass_time()

    for _ in range(12):
        messages = await world.pass_time(hours=2)

    ran = {one["name"] for one in await world.listed("routines") if one["recent"]}
    assert (ran, messages, model.requests) == ({"heartbeat", "reflection"}, [], [])
