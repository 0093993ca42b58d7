"""Where what was read goes."""

from datetime import datetime, timedelta
from typing import Protocol

from annie.core.clients import ContextClient, VoiceClient
from annie.core.errors import Unavailable
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.heard import Heard
from annie.core.wire.imports import Amendable, ImportOptions
from annie.core.wire.segments import NewSegment, Segment, SegmentQuery, Stored
from annie.importers.reading import Clip, Unreadable


class Destination(Protocol):
    async def store(self, segments: list[NewSegment]) -> Stored: ...

    async def reconcile(self, conversation: Heard) -> Stored: ...

    async def transcribe(self, clip: Clip) -> list[NewSegment]: ...


class Memory:
    def __init__(self, context: ContextClient, voice: VoiceClient, options: ImportOptions) -> None:
        self._context = context
        self._voice = voice
        # A second run with --me or --date corrects the first. Touching a file does not.
        self._amend: list[Amendable] = ["is_owner", "said_at"] if options.date else ["is_owner"]
        self._heard_before: list[Segment] = []

    async def store(self, segments: list[NewSegment]) -> Stored:
        return await self._context.store(segments, self._amend)

    async def reconcile(self, conversation: Heard) -> Stored:
        return await self._context.reconcile(conversation)

    async def transcribe(self, clip: Clip) -> list[NewSegment]:
        """This is the slow part, so a clip that an earlier run stored is not heard again."""
        if clip.number == 0:
            self._heard_before = await self._stored(clip.conversation)
        prefix = f"{clip.conversation}-{clip.number}-"
        # An id ends in the sentence's place in its clip, so that it can be dated anew.
        sentences = {s.id: s.text for s in self._heard_before if s.id.startswith(prefix)}
        if not sentences:
            try:
                heard = await self._voice.transcribe_timed(clip.wav)
            except Unavailable as error:
                raise Unreadable(str(error)) from error  # Other files have no need of voice.
            sentences = {
                f"{prefix}{part.id}-{round(part.start * 1000)}": part.text
                for part in heard.segments
            }
        return [
            NewSegment(id=id, text=text, said_at=_time(id, clip), conversation=clip.conversation)
            for id, text in sentences.items()
        ]

    async def _stored(self, conversation: str) -> list[Segment]:
        found: list[Segment] = []
        while True:
            query = SegmentQuery(conversation=conversation, limit=MAX_PAGE, offset=len(found))
            page = await self._context.segments(query)
            found += page.segments
            if len(page.segments) < MAX_PAGE:
                return found


def _time(segment_id: str, clip: Clip) -> datetime:
    return clip.began + timedelta(milliseconds=int(segment_id.rpartition("-")[2]))
