import threading

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from annie.voice.talk import routes
from annie.voice.talk.calls import Calls
from annie.voice.talk.pipeline import confirming, floor, speaking, turns
from tests.support.calling import LONG, Caller, Scripted, calling, dial
from tests.support.chats import all_sent, arrives, join
from tests.support.model_server import Reply, says
from tests.support.sound import hiss, pcm
from tests.support.telegram_server import OWNER, words
from tests.support.world import eventually

KEY = "The spare key is under the blue flowerpot."
MIRA = 501


@pytest.fixture
def scripted(world, monkeypatch):
    monkeypatch.setattr(floor, "SLOW_SECONDS", 600)
    monkeypatch.setattr(confirming, "ANSWER_SECONDS", 600)
    monkeypatch.setattr(turns, "_STALLED_SECONDS", 600)
    return Scripted(world, monkeypatch)


async def test_she_answers_waits_out_a_pause_and_speaks_every_failure(world, scripted, monkeypatch):
    calls = Calls(world.clock)
    monkeypatch.setattr("annie.voice.service.Calls", lambda _: calls)
    world.configure(inner_life=True)
    await world.start("context", "kernel", "voice")
    await world.store({"text": KEY, "speaker": "Ines"})

    async with calling(world, scripted, "voice") as call:
        await call.speak("Where is the")
        await eventually(lambda: scripted.clips)
        asked = await call.ask("Where is the spare key?")
        assert asked["heard"]["text"] == "Where is the spare key?"
        assert len(scripted.clips[-1]) > 2 * len(scripted.clips[0])
        assert [cited["quote"] for cited in asked["reply"]["citations"]] == [KEY]
        assert scripted.said == ["Ines said,", "today at 9 AM.", KEY]
        assert [task["source"] for task in await world.listed("tasks")] == ["talk"]

        assert ("reply" in await call.ask("Okay, thanks."), call.aloud()) == (False, "")

        await call.ask("Where is it?", quiet=0.5)
        assert (await call.ask("Where is it, the spare key?"))["heard"]["resumes"]

        assert await calls.tell("The alarm is ringing.", aloud=True)
        assert (await call.until("sound"))["notice"]["text"] == "The alarm is ringing."
        await eventually(
            lambda: not calls.covers(later := world.clock.now().timestamp() + 1, later)
        )

        with monkeypatch.context() as patch:
            patch.setattr(turns, "is_whispered", lambda _: True)
            whispered = await call.ask("Where is the spare key?")
        assert (KEY in whispered["reply"]["text"], call.sound) == (True, b"")

        for heard, apology in (("", "didn't catch"), (RuntimeError(), "recognition failed")):
            await call.ask(heard)
            assert apology in call.aloud()
        scripted.clips.clear()
        with monkeypatch.context() as patch:
            patch.setattr(turns, "LONGEST_TURN", 1)
            await call.ask("Its end.", sound=pcm("statement") + hiss(0.5) + pcm("question"))
        assert "say it in parts" in call.aloud()
        scripted.is_hoarse = True
        unspoken = await call.ask("Where is the spare key?")
        assert "voiceless" in unspoken and KEY in unspoken["reply"]["text"] and any(call.sound)
        assert len(scripted.clips) == 1  # The rest of what was too long made no turn.
        scripted.is_hoarse = False
        await world.stop("kernel")
        await call.ask("Where is the spare key?")
        assert "can't reach my memory" in call.aloud()


async def test_speaking_over_her_silences_her_and_cancels_the_turn(
    world, scripted, model, monkeypatch
):
    await world.start("context", "kernel", "voice")
    model.script = [says(f"I will say this {LONG}. ", "And more."), Reply(blocks=True)]
    model.script += [says("A **short** one.")]

    async with calling(world, scripted) as call:
        await call.speak("Tell me a story")
        await call.until("sound")
        monkeypatch.setattr(floor, "SLOW_SECONDS", 0)
        await call.speak("Tell me another story")
        await call.until("heard")
        await eventually(lambda: len(model.requests) == 2 and "One moment." in scripted.said)
        assert len(call.sound) < 2_400_000 * 2

        monkeypatch.setattr(floor, "SLOW_SECONDS", 600)
        hushed = await call.ask("Stop.")
        await eventually(lambda: model.abandoned)
        assert ("flush" in hushed, "reply" in hushed, call.aloud()) == (True, False, "")
        states = sorted(task["state"] for task in await world.listed("tasks"))
        assert states == ["CANCELLED", "COMPLETED"]
        await call.ask("Tell me a short story")
        assert call.aloud() == "A short one."
        model.is_down = True
        await call.ask("Research electric bikes.")
        assert "I couldn't do that." in call.aloud()


async def test_only_a_clear_yes_to_the_whole_question_approves(
    world, scripted, telegram, monkeypatch
):
    world.configure(telegram_owner=OWNER)
    await world.start("context", "kernel", "voice", "telegram")
    await join(world, telegram, "Mira", "contact", MIRA)
    finished = []
    played = floor.Floor.played

    async def note_played(self):
        is_whole = await played(self)
        finished.append(is_whole)
        return is_whole

    monkeypatch.setattr(floor.Floor, "played", note_played)

    async def order(call, text):
        finished.clear()
        await call.speak(f'Send "{text}" to Mira.')
        question = (await call.until("reply"))["reply"]["text"]
        await (call.until("sound") if LONG in text else eventually(lambda: finished))
        return question

    def cards():
        return [words(one) for one in telegram.to(OWNER) if "May I" in words(one)]

    async with calling(world, scripted) as call:
        question = await order(call, "Dinner is ready")
        assert question.startswith("Before I act: Mira will get a message that reads: “Noor")
        assert "Dinner is ready" in question
        await call.ask("Yes, please.")
        assert call.aloud() == "It is on its way to Mira."
        await arrives(telegram, "Dinner is ready", MIRA)
        await order(call, "Come home")
        await call.ask("No.")
        assert call.aloud() == "All right, I won't."

        await order(call, "A vague one")
        await call.ask("Yes, but not today.")
        assert "sent the card to Telegram" in call.aloud()
        await call.ask("Approve.")
        assert "only right after I've asked" in call.aloud()
        await order(call, f"Cut off {LONG}")
        await call.ask("Yes.")
        await order(call, "An echo")
        with monkeypatch.context() as patch:
            patch.setattr(speaking, "_ECHO_SECONDS", 600)
            patch.setattr(speaking, "is_echo", lambda heard, _: len(heard) > 5_000)
            await call.ask("Yes.", sound=pcm("question")[:24_000])
        with monkeypatch.context() as patch:
            patch.setattr(confirming, "ANSWER_SECONDS", 0)
            await call.ask('Send "Silence" to Mira.')
        shown = await call.ask('Send "a.example/x" to Mira.')
        assert "a.example/x" in shown["reply"]["text"] and "needs a look" in call.aloud()
        await order(call, "Hung up")
    await eventually(lambda: len(cards()) == 6)

    # Nobody tells the kernel how this one went, as when voice dies.
    await world.chat('Send "Left behind" to Mira', channel="talk")
    await eventually(
        lambda: world.sql(
            "SELECT FROM kernel.outbox WHERE reason ~ 'asking it aloud' AND state = 'waiting'"
        )
    )
    world.clock.advance(minutes=2)
    await all_sent(world, telegram)
    expected = [
        "A vague one",
        "Cut off",
        "An echo",
        "Silence",
        "a.example",
        "Hung up",
        "Left behind",
    ]
    assert [text in card for text, card in zip(expected, cards(), strict=True)] == [True] * 7
    states = sorted(approval["state"] for approval in await world.listed("approvals"))
    assert states == ["approved", "denied", *["pending"] * 7]


async def test_a_call_needs_the_token_its_own_origin_and_sound_frames(world, scripted, monkeypatch):
    await world.start("kernel", "voice")
    token = world.settings.token.get_secret_value().encode().hex()

    async def ending(line):
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                await line.recv()
        return closed.value.rcvd.code, closed.value.rcvd.reason

    for service in ("kernel", "voice"):
        for status, options in (
            (401, {"additional_headers": {}}),
            (401, {"additional_headers": {}, "subprotocols": ["bearer.zz", "bearer.00"]}),
            (403, {"origin": "https://elsewhere.example"}),
            (
                403,
                {"origin": "null", "additional_headers": {}, "subprotocols": [f"bearer.{token}"]},
            ),
        ):
            with pytest.raises(InvalidStatus) as refused:
                await dial(world, service, **options)
            assert refused.value.response.status_code == status

    for frame, code, cause in ((b"odd", 1007, "odd"), (hiss(1), 1009, "8000"), ("[", 1007, "only")):
        async with calling(world, scripted) as call:
            await call.line.send(frame)
            ended, reason = await ending(call.line)
            assert (ended, cause in reason) == (code, True)

    # The newer page keeps the call, however slow the older one was to open.
    slow = [imported := threading.Event()]
    monkeypatch.setattr(routes, "_import_pipeline", lambda: slow and slow.pop().wait(60))
    async with dial(world) as first:
        await eventually(lambda: not slow)
        async with dial(world) as second:
            imported.set()
            await Caller(second, scripted).until("ready")
            assert await ending(first) == (1000, "The call went on from another page.")
            await world.stop("voice")
            assert "voice service does not answer" in (await ending(second))[1]
