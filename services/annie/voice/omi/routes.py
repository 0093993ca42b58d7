from typing import Annotated

import structlog
from fastapi import APIRouter, Header, Query, Request

from annie.core.auth import Exemption, is_secret
from annie.core.errors import Refused
from annie.core.settings import Settings
from annie.core.web import create_router
from annie.core.wire.fields import Health, Wire
from annie.core.wire.omi import FinishedConversation
from annie.voice.omi.payloads import SummaryDelivery, Transcript
from annie.voice.omi.receiver import Receiver

log = structlog.get_logger()

MAX_TRANSCRIPT_BYTES = 1_000_000
MAX_RECORDING_BYTES = 8_000_000

Key = Annotated[str | None, Header(alias="Idempotency-Key", max_length=200)]


class Received(Wire):
    """Empty on purpose: Omi pushes any `message` in a reply to the owner's phone."""


def omi_exemption(settings: Settings) -> Exemption:
    """Omi cannot send a header, so under `/omi/` a secret in the path stands in for the token."""

    def exempt(path: str) -> bool:
        if path in ("/omi/stt", "/inference"):
            return True  # They check for the secret as a bearer token.
        if not path.startswith("/omi/"):
            return False
        if not is_secret(path.split("/")[2], settings.omi_secret):
            log.warning("omi_refused", hint="the secret belongs in the path; see `annie up`")
            raise Refused(404, "No such address. `annie up` prints the webhook addresses.")
        return True

    return exempt


def omi_routes(receiver: Receiver) -> list[APIRouter]:
    small, large = create_router(MAX_TRANSCRIPT_BYTES), create_router(MAX_RECORDING_BYTES)

    @small.post("/omi/{secret}/transcript")
    async def transcript(secret: str, body: Transcript, key: Key = None) -> Received:
        """Omi's real-time transcript."""
        await receiver.transcript(body, key)
        return Received()

    @large.post("/omi/{secret}/conversation")
    async def conversation(secret: str, body: FinishedConversation, key: Key = None) -> Received:
        """Omi's finished conversation."""
        await receiver.conversation(body, key)
        return Received()

    @large.post("/omi/{secret}/audio")
    async def audio(
        secret: str,
        request: Request,
        sample_rate: Annotated[int, Query(ge=8000, le=48_000)],
        key: Key = None,
    ) -> Received:
        """Omi's audio bytes: mono, signed 16-bit little-endian PCM with no header."""
        await receiver.audio(await request.body(), sample_rate, key)
        return Received()

    @small.post("/omi/{secret}/summary")
    async def summary(secret: str, body: SummaryDelivery, key: Key = None) -> Received:
        """Omi's day summary."""
        await receiver.summary(body, key)
        return Received()

    @small.get("/omi/{secret}/check")
    async def check(secret: str) -> Health:
        """Answers when the secret is right, to test a tunnel. Stores nothing."""
        return Health()

    return [small, large]
