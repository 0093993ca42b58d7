from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Path, Response
from fastapi.responses import StreamingResponse
from fastapi.sse import EventSourceResponse, format_sse_event

from annie.core.clients import VoiceClient
from annie.core.errors import Refused
from annie.core.outages import OUTAGES
from annie.core.settings import Settings
from annie.core.web import create_router
from annie.core.wire.awakening import EVENTS, Awakening, WakeCall, Wakefulness
from annie.core.wire.fields import Id, to_utc
from annie.core.wire.speech import MEDIA_TYPES, SoundFormat
from annie.kernel.awakening.sound import broadcast, sound_of
from annie.kernel.awakening.stage import Stage
from annie.kernel.awakening.waker import Waker
from annie.kernel.events.feed import LIVE

_NAMES = {shape: name for name, shape in EVENTS.items()}
_QUIET_LOOKS = 15


def awakening_routes(settings: Settings, waker: Waker, stage: Stage) -> APIRouter:
    router = create_router()

    @router.get("/v1/awakening")
    async def get_awakening() -> Awakening:
        """Her presence (asleep, waking or awake), and what she has thought this morning."""
        await waker.look()
        return Awakening(**dict(stage.state), musings=[*stage.musings.values()])

    @router.get("/v1/awakening/stream")
    async def stream_awakening() -> Response:
        """Her presence and her musings as server-sent events: all so far, then each change."""
        await waker.look()
        return EventSourceResponse(_events(stage), headers=LIVE)

    @router.post("/v1/awakening/skip")
    async def skip_awakening() -> Wakefulness:
        """Stop the awakening and its speech. While she is asleep, skip the coming one."""
        return await waker.skip()

    @router.post("/v1/awakening", include_in_schema=False)
    async def wake(call: WakeCall) -> Wakefulness:
        return await waker.wake(call.run, to_utc(call.now, settings.zone).astimezone(settings.zone))

    return router


def listener_routes(settings: Settings, waker: Waker, stage: Stage) -> APIRouter:
    router = create_router()

    async def check_there_is_one(wait: bool) -> None:
        await waker.look()
        if not settings.inner_life:
            raise Refused(409, "Her inner life is off. Set ANNIE_INNER_LIFE to turn it on.")
        if not (wait or stage.has_begun):
            raise Refused(409, "There is no awakening to hear now. Add ?wait=true for the next.")

    @router.get("/v1/awakening/text", response_class=Response)
    async def awakening_text(wait: bool = False) -> Response:
        """One awakening as plain lines, from its start. With `wait`, the next if there is none."""
        await check_there_is_one(wait)
        return StreamingResponse(_lines(stage), media_type="text/plain", headers=LIVE)

    @router.get("/v1/awakening/speech", response_class=Response)
    async def awakening_speech(wait: bool = False) -> Response:
        """The same as quiet speech: one WAV stream, for any player."""
        await check_there_is_one(wait)
        pieces = broadcast(settings, stage)
        first = await anext(pieces)  # A failure to speak still gets its own status.
        return StreamingResponse(_after(first, pieces), media_type="audio/wav", headers=LIVE)

    @router.get("/v1/awakening/musings/{musing_id}/speech", response_class=Response)
    async def musing_speech(
        musing_id: Annotated[Id, Path()], format: SoundFormat = "mp3"
    ) -> Response:
        """One musing as quiet speech."""
        if (musing := stage.musings.get(musing_id)) and musing.speech:
            async with VoiceClient(settings) as voice:
                sound = await sound_of(voice, musing, format)
            if musing_id in stage.musings:
                return Response(sound, media_type=MEDIA_TYPES[format], headers=LIVE)
        raise Refused(404, "She has no such musing, or does not say it aloud.")

    return router


async def _events(stage: Stage) -> AsyncIterator[bytes]:
    quiet = 0
    async for news in stage.follow():
        if news:
            yield format_sse_event(event=_NAMES[type(news)], data_str=news.model_dump_json())
        elif not (quiet := (quiet + 1) % _QUIET_LOOKS):
            yield format_sse_event(comment="still here", retry=1000)


async def _lines(stage: Stage) -> AsyncIterator[str]:
    page = None
    async for musing in stage.once():
        if musing:
            gap = "" if page in (None, musing.page) else "\n"
            page = musing.page
            yield f"{gap}{musing.text}\n"


async def _after(first: bytes, rest: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    yield first
    with suppress(Refused, *OUTAGES):
        async for piece in rest:
            yield piece
