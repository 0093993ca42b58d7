"""From a generated alarm to the owner."""

import numpy as np

from annie.core.wire.heard import Turn
from annie.voice.sounds.watch import Episode
from annie.voice.talk.calls import Calls
from scripts.bench import soundscapes as made
from tests.support.chats import arrives
from tests.support.sound import bursts
from tests.support.telegram_server import OWNER
from tests.support.world import MONDAY_MORNING, eventually

ALARM = made.as_pcm(made.at_level(made.t3(np.random.default_rng(0), cycles=2), -20))
CRY = made.as_pcm(made.at_level(made.cry(np.random.default_rng(0)), -20))
ALERT = "I heard what sounds like a smoke or carbon monoxide alarm. Please check."


async def by_webhook(world, sound):
    for second in bursts(sound):
        posted = await world.omi("audio", params={"sample_rate": 16_000}, content=second)
        posted.raise_for_status()


async def by_bluetooth(world, sound, age=0):
    sent = {"device": "pendant", "name": "hall", "age": age}
    (await world.voice.post("/v1/listen", params=sent, content=sound)).raise_for_status()


async def told(world, count):
    """The texts of her messages, oldest first, once there are `count`."""

    async def texts():
        messages = await world.listed("messages")
        return len(messages) >= count and [message["text"] for message in reversed(messages)]

    return await eventually(texts)


async def test_an_alarm_at_night_is_told_once_everywhere(world, telegram, monkeypatch):
    aloud = []

    async def tell(_calls, text, **manner):
        aloud.append((text, manner))

    monkeypatch.setattr(Calls, "tell", tell)
    world.clock.advance(hours=18, seconds=30)
    world.configure(telegram_owner=OWNER)
    await world.start("context", "kernel", "voice", "telegram")
    await eventually(lambda: world.sql("SELECT FROM kernel.preferences WHERE name ^@ 'seen:'"))

    await by_bluetooth(world, ALARM, age=7200)
    await by_bluetooth(world, CRY)
    await by_webhook(world, ALARM)
    await by_bluetooth(world, ALARM)
    await arrives(telegram, f"At 03:00 {ALERT}")

    for _ in range(3):
        world.clock.advance(minutes=2)
        await by_bluetooth(world, ALARM)
    first, repeat = await told(world, 2)
    assert repeat.startswith("At 03:06 I could still hear")
    decisions = [event["decision"] for event in await world.decisions("sound_recognised", 2)]
    assert decisions == ["alerted", "repeated"]
    assert aloud == [(first, {"aloud": True}), (repeat, {"aloud": True})]


async def test_an_alert_outlives_an_outage_and_a_pause_stops_the_next(world):
    world.configure(cry_alerts=True)
    world.clock.advance(seconds=30)
    await world.start("context", "voice")
    await by_bluetooth(world, CRY)
    await world.stop("voice")
    world.clock.advance(minutes=10)
    await world.start("kernel")
    (await world.kernel.put("/v1/listening", json={"level": "paused"})).raise_for_status()
    await world.start("voice")
    late = "This alert is late: it could not be sent today at 09:00. At 09:00 I heard what sounds "
    assert await told(world, 1) == [f"{late}like someone crying. Please check."]

    world.clock.advance(minutes=1)
    await by_bluetooth(world, ALARM)
    world.clock.advance(minutes=5)
    (await world.kernel.put("/v1/listening", json={"level": "selective"})).raise_for_status()
    await by_bluetooth(world, ALARM)
    assert (await told(world, 2))[1:] == [f"At 09:16 {ALERT}"]


async def test_an_input_that_goes_quiet_is_told_of_once(world):
    world.clock.advance(seconds=30)
    await world.start("context", "kernel", "voice")
    await by_webhook(world, bytes(3200))
    for days, count in ((1, 2), (0.5, 3)):
        world.clock.advance(days=days)
        await by_bluetooth(world, ALARM)  # It wakes the loop that otherwise looks once a minute.
        texts = await told(world, count)

    assert [text for text in texts if ALERT not in text] == [
        "Omi's audio webhook has gone quiet; check that it is switched on in the Omi app. "
        "It was last heard yesterday at 09:00."
    ]


def test_repeats_come_ever_more_seldom_until_the_alarm_stops():
    episode, minutes = Episode(0, 0, 0), set()
    for minute in [*range(60), 70]:
        episode = episode.after(10_000 + 60 * minute)
        minutes.add((episode.told_at - 10_000) / 60)
    assert minutes == {0, 5, 10, 20, 40, 70}


def test_that_a_turn_was_whispered_is_not_passed_on():
    times = {"said_at": MONDAY_MORNING, "ended_at": MONDAY_MORNING}
    assert (
        "whispered" not in Turn(id="t", text="Hush.", is_whispered=True, **times).model_dump_json()
    )
