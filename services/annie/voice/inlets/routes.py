import asyncio
import io
from contextlib import closing
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import APIRouter, Query, Request, WebSocket
from fastapi.requests import HTTPConnection
from fastapi.responses import JSONResponse, PlainTextResponse
from starlette.datastructures import UploadFile

from annie.core.audit import Auditor, Work
from annie.core.auth import is_foreign, is_secret, offered_token
from annie.core.creatures import Creature
from annie.core.errors import Refused
from annie.core.settings import Settings
from annie.core.web import create_router
from annie.core.wire.inlets import Listened, Taken
from annie.voice.inlets.listener import Listener
from annie.voice.inlets.phone import Captions, Phone
from annie.voice.inlets.sources import Piece
from annie.voice.omi.receiver import Receiver
from annie.voice.omi.routes import MAX_RECORDING_BYTES, Key
from annie.voice.speech.audio import RATE, Audio, blocks_of

MAX_CLIP_SECONDS = 300
_RATES = range(8000, 48_001)
_PCM = ("pcm", "pcm16", "linear16", "pcm_s16le")
_IN_PATH = {
    "parameters": [{"name": "secret", "in": "path", "required": True, "schema": {"type": "string"}}]
}


class Inference(Captions):
    text: str


def inlet_routes(
    settings: Settings, receiver: Receiver, listener: Listener, phone: Phone, audit: Auditor
) -> APIRouter:
    router = create_router(MAX_RECORDING_BYTES)

    def report(work: Work, route: str, seconds: float) -> None:
        work.finish(
            "sound_received",
            "spooled",
            "The phone sent {seconds} s of sound to {route}.",
            route=route,
            seconds=round(seconds, 1),
        )

    @router.websocket("/omi/stt")
    @router.websocket("/omi/{secret}/stt")
    async def live(socket: WebSocket) -> None:
        try:
            _admit(socket, settings)
            rate = _rate_of(socket)
            with audit.working(Creature.MANTA) as work:
                report(work, "omi-stt", await phone.stream(socket, rate))
        except Refused as refusal:
            await socket.send_denial_response(
                JSONResponse({"detail": str(refusal)}, refusal.status)
            )

    @router.post("/inference", response_model=Inference)
    @router.post("/omi/{secret}/inference", response_model=Inference, openapi_extra=_IN_PATH)
    async def polled(request: Request) -> Inference | PlainTextResponse:
        """Omi's polled transcription: a clip in `file`, or as the body. It stores what is said."""
        _admit(request, settings)
        file, response_format = await _upload_of(request)
        clip = await asyncio.to_thread(_clip_in, file)
        with audit.working(Creature.MANTA) as work:
            captions = await phone.poll(clip)
            report(work, "omi-inference", len(clip) / RATE)
        text = " ".join(caption.text for caption in captions)
        if response_format == "text":
            return PlainTextResponse(text)
        return Inference(text=text, segments=captions)

    @router.post("/v1/listen")
    async def listen(
        request: Request, sent: Annotated[Listened, Query()], key: Key = None
    ) -> Taken:
        """A piece of sound from `annie listen`: mono, signed 16-bit little-endian PCM."""
        piece = Piece(f"listen-{sent.device}:{sent.name}", sent.age, sent.is_last, sent.battery)
        await receiver.audio(await request.body(), sent.sample_rate, key, piece)
        return Taken(in_speech=listener.in_speech(piece.stream))

    return router


def _admit(connection: HTTPConnection, settings: Settings) -> None:
    """Before any sound is read. `uid` proves nothing, and neither does Omi's own token."""
    offered = connection.path_params.get("secret") or offered_token(connection.scope)
    if not (is_secret(offered, settings.omi_secret) or is_secret(offered, settings.token)):
        raise Refused(
            401,
            "Send 'Authorization: Bearer SECRET', with ANNIE_OMI_SECRET from annie.env or the "
            "token that `annie token` prints.",
        )
    if is_foreign(connection.headers, urlsplit(settings.public_url or "").netloc):
        raise Refused(403, "A web page from another origin may not send sound.")


def _rate_of(socket: WebSocket) -> int:
    query = socket.query_params
    rate = query.get("sample_rate", str(RATE))
    if not (rate.isdecimal() and len(rate) < 6 and int(rate) in _RATES):
        raise Refused(422, f"sample_rate: must be from {_RATES[0]} to {_RATES[-1]}.")
    if query.get("channels", "1") != "1" or query.get("encoding", "pcm").lower() not in _PCM:
        raise Refused(422, "channels, encoding: send mono, signed 16-bit little-endian PCM.")
    return int(rate)


def _clip_in(file: bytes) -> Audio:
    """A small file can hold an hour, so no more is decoded than it takes to refuse it."""
    with closing(blocks_of(io.BytesIO(file), MAX_CLIP_SECONDS + 1)) as blocks:
        clip = next(blocks)
    if len(clip) > MAX_CLIP_SECONDS * RATE:
        raise Refused(413, f"A clip may last {MAX_CLIP_SECONDS} s; `annie import` takes more.")
    return clip


async def _upload_of(request: Request) -> tuple[bytes, object]:
    """The file and the `response_format`. The app lets its owner name the file's field."""
    if not request.headers.get("content-type", "").lower().startswith("multipart/"):
        return await request.body(), request.query_params.get("response_format")
    async with request.form(max_files=1, max_fields=50) as form:
        for part in form.values():
            if isinstance(part, UploadFile):
                return await part.read(), form.get("response_format")
    raise Refused(422, "file: send the clip as a file in this field.")
