"""Segments posted to the API: stored as given, never merged."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from annie.context.log.records import KeptSegment, Spoken
from annie.context.segments.boundaries import Boundaries
from annie.context.segments.table import SegmentTable
from annie.core.ids import derived_id
from annie.core.wire.fields import to_utc
from annie.core.wire.imports import Amendable
from annie.core.wire.segments import NewSegment, Stored

_BETWEEN_BREATHS = 100
_UNPLACED = ""
_DEFAULTS = {
    "speaker": None,
    "is_owner": False,
    "conversation": _UNPLACED,
    "source": "api",
    "origin": "overheard",
    "scope": "private",
}


async def admit_given(
    batch: Sequence[NewSegment],
    table: SegmentTable,
    boundaries: Boundaries,
    now: datetime,
    zone: ZoneInfo,
    amend: Sequence[Amendable] = (),
) -> tuple[Spoken | None, Stored]:
    ids = _ids(batch, now, zone)
    known = await table.kept(ids)
    changed: dict[str, KeptSegment] = {}
    stored = 0
    for place, (segment_id, given) in enumerate(zip(ids, batch, strict=True), 1):
        if not place % _BETWEEN_BREATHS:
            await asyncio.sleep(0)  # A large batch must not hold up searches.
        before = changed.get(segment_id) or known.get(segment_id)
        after = _complete(given, segment_id, before, now, zone)
        if before is None or any(
            getattr(before, field) != getattr(after, field) for field in ("text", *amend)
        ):
            changed[segment_id] = after
            stored += 1

    new = [segment for segment in changed.values() if segment.id not in known]
    for forgotten in await table.tombstones.barred(new):
        del changed[forgotten]
        stored -= 1

    unplaced = [segment for segment in changed.values() if segment.conversation == _UNPLACED]
    for segment in sorted(unplaced, key=lambda segment: segment.said_at):
        conversation = await boundaries.place(
            f"source:{segment.source}", segment.id, segment.said_at, segment.ended_at
        )
        changed[segment.id] = segment.model_copy(update={"conversation": conversation})

    spoken = Spoken(segments=list(changed.values()), channels=boundaries.opened)
    return spoken if changed else None, Stored(stored=stored, duplicates=len(batch) - stored)


def _ids(batch: Sequence[NewSegment], now: datetime, zone: ZoneInfo) -> list[str]:
    """Without an id, a dated segment is known by its content, so a retry stores nothing new."""
    occurrences: Counter[object] = Counter()
    ids = []
    for given in batch:
        said_at = to_utc(given.said_at, zone) if given.said_at else now
        content = given.text, given.speaker, said_at, given.conversation, given.source
        occurrences[content] += 1
        ids.append(given.id or derived_id(derived_id(*content), occurrences[content]))
    return ids


def _complete(
    given: NewSegment, segment_id: str, before: KeptSegment | None, now: datetime, zone: ZoneInfo
) -> KeptSegment:
    """What a revision leaves out stays as it was."""
    values = before.model_dump() if before else _DEFAULTS | {"said_at": now, "ended_at": now}
    values |= given.model_dump(exclude_none=True) | {"id": segment_id}
    if given.said_at:
        values["said_at"] = values["ended_at"] = to_utc(given.said_at, zone)
    if given.scope:
        values["scope_given"] = True
    return KeptSegment.model_validate(values)
