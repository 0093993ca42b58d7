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
from annie.voice.inlets.listener import Listener
from annie.voice.inlets.phone import Phone
from annie.voice.inlets.routes import inlet_routes
from annie.voice.manners.filter import Manners
from annie.voice.manners.liaison import Liaison
from annie.voice.omi.receiver import Receiver
from annie.voice.omi.routes import omi_exemption, omi_routes
from annie.voice.omi.sentences import drop_sentences
from annie.voice.sounds.notices import Notices
from annie.voice.sounds.watch import Watch
from annie.voice.speakers.routes import speaker_routes
from annie.voice.speakers.service import open_speakers
from annie.voice.speech.own_words import OwnWords
from annie.voice.speech.routes import speech_routes
from annie.voice.speech.speaker import Speaker
from annie.voice.speech.transcriber import Transcriber
from annie.voice.speech.uploads import upload_routes
from annie.voice.speech.whisper import Recogniser, Urgency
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
        redis = await stack.enter_async_context(open_redis(settings))
        audit = await stack.enter_async_context(open_auditor(redis, clock))
        transcriber = stack.enter_context(closing(Transcriber(recogniser)))
        speaker = stack.enter_context(closing(Speaker(settings)))
        speakers = await stack.enter_async_context(
            open_speakers(settings, clock, spool, transcriber, audit)
        )
        calls = Calls(clock)
        kernel = await stack.enter_async_context(KernelClient(settings))
        talk = Parts(settings, transcriber, speaker, speakers.names, kernel, calls, audit)
        own_words = OwnWords(clock)
        manners = Manners(settings, clock, calls, own_words, audit)
        liaison = Liaison(spool, manners, kernel, calls, clock, audit)
        await liaison.catch_up()
        relay = Relay(spool, manners, redis, clock, audit)
        notices = Notices(spool, kernel, clock, settings.zone)
        watch = Watch(settings, notices, calls, audit)
        receiver = Receiver(settings, clock, spool, manners, watch, relay, audit)
        hearing = Hearing(transcriber, speakers, settings.language)
        uploads = Hearing(transcriber, speakers, settings.language, Urgency.BULK)
        listener = Listener(spool, hearing, manners, relay, clock, audit)
        receiver.on_audio = listener.ring
        phone = Phone(settings, clock, receiver, listener)

        async def forget(purges: list[tuple[str, Purge]]) -> None:
            ids = [segment for _, purge in purges for segment in purge.segments]
            phone.forget()
            await spool.transact(lambda db: manners.forget(db, dict(purges).values()))
            await spool.transact(lambda database: drop_sentences(database, ids))
            for _, purge in purges:
                await speakers.forget(purge)

        async with repeating(
            relay=relay.step,
            **liaison.steps(),
            watch=watch.step,
            notices=notices.step,
            prompt_listener=lambda: listener.step(prompt=True),
            listener=lambda: listener.step(prompt=False),
            forgotten=Consumer(redis, FORGOTTEN, "voice", forget).step,
        ):
            yield create_app(
                "voice",
                settings,
                health_routes(settings, clock, spool, relay),
                talk_routes(talk),
                speaker_routes(speakers, uploads, settings.zone),
                *omi_routes(receiver),
                upload_routes(settings, transcriber, speakers.names, audit),
                speech_routes(speaker, own_words),
                inlet_routes(settings, receiver, listener, phone, audit),
                exempt=omi_exemption(settings),
            )
        with suppress(*OUTAGES):
            await relay.step(draining=True)
