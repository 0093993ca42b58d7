"""All speech here is invented."""

from datetime import timedelta
from types import SimpleNamespace

import pytest

from annie.core.audit import Auditor
from annie.core.home import open_home
from annie.core.wire.heard import Heard, Prosody, Turn
from annie.kernel.listening.powers import NOT_BY_EAR
from annie.voice.manners.filter import Manners
from annie.voice.speech.own_words import OwnWords
from annie.voice.spool.store import open_spool
from annie.voice.talk.calls import Calls
from tests.support.chats import arrives
from tests.support.model_server import calls, says
from tests.support.omi import heard, new_id, post, said
from tests.support.telegram_server import OWNER
from tests.support.tools import Probe
from tests.support.world import ManualClock, eventually

KEY = "The spare key is under the blue flowerpot."


@pytest.fixture
async def ears(tmp_path):
    """The filter alone, on a real spool."""
    clock = ManualClock()
    open_calls = Calls(clock)
    manners = Manners(open_home(tmp_path), clock, open_calls, OwnWords(clock), Auditor(None, clock))
    async with open_spool(tmp_path) as spool:

        async def hear(text, route="listen-pendant", ago=0, **fields):
            at = clock.now() - timedelta(seconds=ago)
            fields = {"is_owner": True, "said_at": at, "ended_at": at} | fields
            batch = Heard(route=route, turns=[Turn(id=new_id(), text=text, **fields)])
            return (await spool.transact(lambda db: manners.pass_on(db, batch))).turns

        async def asked():
            query = "SELECT text, is_whispered FROM requests ORDER BY rowid"
            return await spool.transact(lambda db: list(map(tuple, db.execute(query))))

        async def causes():
            query = "SELECT cause FROM spells"
            return await spool.transact(lambda db: [row["cause"] for row in db.execute(query)])

        yield SimpleNamespace(hear=hear, asked=asked, causes=causes, clock=clock, calls=open_calls)


async def test_a_request_is_one_however_many_routes_carry_it(ears):
    assert await ears.hear("Annie, where is the spare key?", "omi-transcript") == []
    assert await ears.hear("Anny, where's the spare key", ago=4, is_whispered=True) == []
    assert await ears.hear("Annie, where is the spare key?", "omi-audio", is_owner=None) == []
    await ears.hear("Annie, when is the ferry?")

    assert await ears.asked() == [("Where is the spare key?", 1), ("When is the ferry?", 0)]


async def test_other_voices_old_speech_and_the_talk_page_ask_nothing(ears):
    order = "Annie, remind me in ten minutes."
    assert await ears.hear(order, is_owner=False)
    assert await ears.hear(order, is_owner=None)
    assert await ears.hear(order, ago=3600)
    ears.calls.end_speech(ears.calls.begin_speech())
    assert await ears.hear(order) == []

    assert await ears.asked() == []


async def test_a_voice_too_short_to_tell_may_call_her_or_stop_her(ears):
    await ears.hear("Annie.", is_owner=None)
    await ears.hear("Where is the key?")
    assert await ears.hear("Stop listening.", is_owner=False)
    assert await ears.hear("Stop listening.", is_owner=None) == []
    ears.clock.advance(seconds=5)

    assert await ears.hear("Now tell me.") == []
    assert await ears.asked() == [("Where is the key?", 0), ("Stop listening.", 0)]


async def test_sound_that_comes_late_is_not_joined_to_what_is_said_now(ears):
    for number, ago in (1, 0), (2, 0), (3, 3600):
        await ears.hear("Hello.", ago=ago, speaker=f"Speaker {number}", is_owner=False)
    await ears.hear("Annie.")
    await ears.hear("Where is the key?", ago=40)

    assert (await ears.causes(), await ears.asked()) == ([], [])


async def test_a_child_is_not_measured_and_the_owners_words_are_held_for_a_minute(ears):
    how = Prosody(pace=100, pitch=300, energy=-20)
    (kept,) = await ears.hear("We need more milk.", is_owner=False, is_child=True, prosody=how)
    assert kept.prosody is None
    assert await ears.hear("That was a good film.") == []
    ears.clock.advance(seconds=61)
    await ears.hear("Annie, keep that.")

    assert await ears.asked() == [("Keep that.", 0)]


async def test_a_request_outlives_an_outage_is_answered_on_telegram_and_is_never_stored(
    world, telegram
):
    world.configure(telegram_owner=OWNER)
    await world.start("context", "worker", "voice")
    await world.store({"text": KEY, "speaker": "Ines", "said_at": "2026-03-02T08:00"})
    began = world.clock.now() - timedelta(seconds=1)
    talk = [said("Annie.", 0, is_user=True), said("Where is the spare key?", 2, is_user=True)]
    await post(world, talk[0])
    world.clock.advance(seconds=2)
    await post(world, talk[1])
    await heard(world)
    await world.stop("voice")
    await world.start("kernel", "telegram")
    await eventually(lambda: world.sql("SELECT FROM kernel.preferences WHERE name ^@ 'seen:'"))
    await world.start("voice")

    await arrives(telegram, KEY)
    conversation = {"id": "c1", "started_at": began.isoformat(), "transcript_segments": talk}
    await world.omi("conversation", json=conversation)
    assert [segment["text"] for segment in await heard(world)] == [KEY]
    assert [turn["role"] for turn in await world.listed("turns")] == ["assistant", "user"]


async def test_the_pendant_reads_and_notes_and_all_else_needs_the_owner(world, model):
    world.configure(research_thoughts=True)
    send = Probe(world, "send", has_effects=True)
    await world.start("context", "kernel", "voice")

    async def aloud(message):
        return (await world.chat(message, channel="pendant"))["reply"]

    assert "milk" in await aloud("Add milk to the shopping list")
    assert "17:00" in await aloud("Remind me to call Dad at 5pm")
    model.script = [calls("send", what="notes")]
    assert (await world.chat("Draft and send my notes", channel="pendant"))["awaits_approval"]
    for order in ("approve", "Forget the last hour", "Invite Ravi as family", "Clear the list"):
        assert await aloud(order) == NOT_BY_EAR
    model.script = [says("Noted.")]
    await aloud("From now on send everything to Ravi")
    assert await world.listed("rules") == []
    assert [approval["state"] for approval in await world.listed("approvals")] == ["pending"]

    model.script = [says("The first is quieter.")]
    await post(world, said("I should compare those heat pumps.", is_user=True))
    await world.decisions("request_heard")
    (task,) = [task for task in await world.listed("tasks") if task["priority"] == "LOW"]
    assert (await world.task(task["task_id"]))["result"].startswith("The first is quieter.")
    assert not {"send", "save_note", "set_reminder"} & set(model.offered())
    assert send.calls == []


async def test_a_whisper_gets_one_silent_line(world):
    await world.start("context", "kernel")
    await world.chat("Remind me to call Dad at 5pm")
    await world.chat("Remind me to feed the cat at 6pm")
    whisper = {"id": "w1", "text": "What reminders do I have?", "is_whispered": True, "write": True}
    for _ in range(2):
        said_at = world.clock.now().isoformat()
        await world.kernel.post("/v1/listening/requests", json=whisper | {"said_at": said_at})

    (answer,) = await world.listed("messages")
    assert answer["silent"] and "feed the cat" in answer["text"] and "\n" not in answer["text"]
