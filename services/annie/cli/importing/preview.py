"""`--dry-run`: the segments go to standard output, and nothing needs to be running."""

import json
import sys
from typing import Any
from zoneinfo import ZoneInfo

from annie.core.clients import fields
from annie.core.wire.heard import Heard
from annie.core.wire.segments import NewSegment, Stored
from annie.importers.reading import Clip


class Preview:
    """Prints JSON Lines, which can be edited and then imported."""

    def __init__(self, zone: ZoneInfo) -> None:
        self._zone = zone

    async def store(self, segments: list[NewSegment]) -> Stored:
        for segment in segments:
            said_at = segment.said_at and segment.said_at.astimezone(self._zone)
            line = fields(segment.model_copy(update={"said_at": said_at}))
            # JSON escapes the other control characters itself.
            text = json.dumps(line, ensure_ascii=False).replace("\x9b", "\\u009b")
            sys.stdout.buffer.write(f"{text}\n".encode(errors="replace"))
        return Stored(stored=len(segments), duplicates=0)

    async def reconcile(self, conversation: Heard) -> Stored:
        shared: dict[str, Any] = {
            "conversation": conversation.finished,
            "source": conversation.source,
        }
        return await self.store(
            [
                NewSegment.model_construct(**dict(turn), **shared, origin="outside")
                for turn in conversation.turns
            ]
        )

    async def transcribe(self, clip: Clip) -> list[NewSegment]:
        text = f"({(clip.ended - clip.began).total_seconds():.0f} seconds of sound to transcribe)"
        return [NewSegment(text=text, said_at=clip.began, conversation=clip.conversation)]
