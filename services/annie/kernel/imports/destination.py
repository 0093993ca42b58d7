"""Where what was read goes."""

from datetime import datetime, timedelta
from typing import Protocol

from annie.core.clients import ContextClient, VoiceClient
from annie.core.errors import Unavailable
from annie.core.wire.heard import Heard, Turn
from annie.core.wire.imports import ImportOptions
from annie.core.wire.segments import NewSegment, Segment, SegmentQuery, Stored
from annie.importers.reading import Clip, Unreadable

_MILLISECOND = timedelta(milliseconds=1)


class Destination(Protocol):
    async def store(self, segments: list[NewSegment]) -> Stored: ...

    async def reconcile(self, conversation: Heard) -> Stored: ...

    async def transcribe(self, clip: Clip) -> list[NewSegment]: ...


class Memory:
    def __init__(self, context: ContextClient, voice: VoiceClient, options: ImportOptions) -> None:
        self._context = context
        self._voice = voice
        self._redates = options.date is not None
        self._heard_before: list[Segment] = []

    async def store(self, segments: list[NewSegment]) -> Stored:
        """A second run with --me, --mine or --date corrects the first. Touching a file does not."""
        if self._redates:
            return await self._context.store(segments, ["is_owner", "said_at"])
        first = await self._context.store(segments)
        latest = {segment.id: segment for segment in segments}
        credited = [segment for segment in latest.values() if segment.is_owner is not None]
        if not (first.duplicates and credited):
            return first
        # Sent without their times, or giving credit would undo an earlier --date.
        undated = [segment.model_copy(update={"said_at": None}) for segment in credited]
        amended = (await self._context.store(undated, ["is_owner"])).stored
        return Stored(stored=first.stored + amended, duplicates=first.duplicates - amended)

    async def reconcile(self, conversation: Heard) -> Stored:
        return await self._context.reconcile(conversation)

    async def transcribe(self, clip: Clip) -> list[NewSegment]:
        """This is the slow part, so a clip that an earlier run stored is not heard again."""
        if clip.number == 0:
            query = SegmentQuery(conversation=clip.conversation)
            self._heard_before = await self._context.all_segments(query)
        prefix = f"{clip.conversation}-{clip.number}-"
        # An id ends in the sentence's place in its clip, so that it can be dated anew.
        sentences: dict[str, Segment | Turn] = {
            s.id: s for s in self._heard_before if s.id.startswith(prefix)
        }
        if not sentences:
            try:
                turns = await self._voice.turns(clip.wav, clip.began)
            except Unavailable as error:
                raise Unreadable(str(error)) from error  # Other files have no need of voice.
            sentences = {
                f"{prefix}{number}-{round((turn.said_at - clip.began) / _MILLISECOND)}": turn
                for number, turn in enumerate(turns)
            }
        return [
            NewSegment(
                id=id,
                text=said.text,
                speaker=said.speaker,
                is_owner=said.is_owner or None,
                said_at=_time(id, clip),
                conversation=clip.conversation,
            )
            for id, said in sentences.items()
        ]


def _time(segment_id: str, clip: Clip) -> datetime:
    return clip.began + int(segment_id.rpartition("-")[2]) * _MILLISECOND
