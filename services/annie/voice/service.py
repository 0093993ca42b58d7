"""Putting voice together."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress

from fastapi import FastAPI

from annie.core.audit import open_auditor
from annie.core.background import repeating
from annie.core.clients import KernelClient
from annie.core.clock import Clock
from annie.core.outages import OUTAGES
from annie.core.settings import Settings
from annie.core.streams import FORGOTTEN, Consumer, open_redis
from annie.core.web import create_app
from annie.core.wire.forgetting import Purge
from annie.voice.health import health_routes
from annie.voice.hearing import Hearing
from annie.voice.omi.receiver import Receiver
from annie.voice.omi.routes import omi_exemption, omi_routes
from annie.voice.omi.sentences import drop_sentences
from annie.voice.speakers.roster import Roster
from annie.voice.speech.listener import Listener
from annie.voice.speech.routes import speech_routes
from annie.voice.speech.speaker import Speaker
from annie.voice.speech.transcriber import Transcriber
from annie.voice.speech.whisper import Recogniser
from annie.voice.spool.relay import Relay
from annie.voice.spool.store import open_spool
from annie.voice.talk.calls import Calls
from annie.voice.talk.parts import Parts
from annie.voice.talk.routes import talk_routes


@asynccontextmanager
async def open_voice(
    settings: Settings, clock: Clock, recogniser: Recogniser
) -> AsyncIterator[FastAPI]:
    async with AsyncExitStack() as stack:
        spool = await stack.enter_async_context(open_spool(settings.home))
        roster = Roster(spool, settings.owner)
        redis = await stack.enter_async_context(open_redis(settings))
        audit = await stack.enter_async_context(open_auditor(redis, clock))
        transcriber = stack.enter_context(closing(Transcriber(recogniser)))
        speaker = stack.enter_context(closing(Speaker(settings)))
        calls = Calls(clock)
        kernel = await stack.enter_async_context(KernelClient(settings))
        talk = Parts(settings, transcriber, speaker, roster, kernel, calls, audit)
        relay = Relay(spool, redis, clock, audit)
        receiver = Receiver(settings, clock, spool, relay, audit)
        hearing = Hearing(transcriber, settings.language)
        listener = Listener(spool, hearing, clock, receiver.audio_arrived, audit)

        async def forget(purges: list[tuple[str, Purge]]) -> None:
            ids = [segment for _, purge in purges for segment in purge.segments]
            await spool.transact(lambda database: drop_sentences(database, ids))

        async with repeating(
            relay=relay.step,
            listener=listener.step,
            forgotten=Consumer(redis, FORGOTTEN, "voice", forget).step,
        ):
            yield create_app(
                "voice",
                settings,
                health_routes(settings, clock, spool, relay),
                talk_routes(talk),
                *omi_routes(receiver),
                speech_routes(settings, transcriber, speaker),
                exempt=omi_exemption(settings),
            )
        with suppress(*OUTAGES):
            await relay.step(draining=True)
