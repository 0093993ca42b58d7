"""The owner's corrections of a segment's words, speaker or scope."""

from annie.context.log.records import KeptSegment, Spoken
from annie.context.segments.table import SegmentTable
from annie.core.errors import Refused
from annie.core.voices import name_of
from annie.core.wire.segments import SegmentChange


async def admit_change(
    segment_id: str, change: SegmentChange, table: SegmentTable, owner: str
) -> tuple[Spoken, list[str]]:
    """And what she had got wrong."""
    segment = (await table.kept([segment_id])).get(segment_id)
    if segment is None:
        raise Refused(404, "There is no segment with that id.")
    voice = _voice(change, owner)
    others = await table.same_voice(segment) if voice and change.whole_voice else []
    own = voice | ({"text": change.text, "corrected": True} if change.text else {})
    is_same = not own
    if change.scope:
        own |= {"scope": change.scope, "scope_given": True}
    changed: list[KeptSegment] = [
        segment.model_copy(update=own),
        *(other.model_copy(update=voice) for other in others),
    ]
    had_shared = not segment.scope_given and (await table.get(segment_id)).scope == "family"
    faults = _faults(segment, changed[0], had_shared and change.scope == "private")
    return Spoken(segments=changed, same_meaning=is_same), faults


def _faults(was: KeptSegment, now: KeptSegment, is_taken_back: bool) -> list[str]:
    """Naming a voice that had only a number mends nothing."""
    was_credited = was.is_owner or name_of(was.speaker)
    found = {
        "text": was.text != now.text,
        "speaker": was.is_owner != now.is_owner or (was_credited and was.speaker != now.speaker),
        "scope": is_taken_back,
    }
    return [fault for fault, holds in found.items() if holds]


def _voice(change: SegmentChange, owner: str) -> dict[str, object]:
    if change.speaker is None and change.is_owner is None:
        return {}
    is_owner = change.is_owner
    if is_owner is None:
        is_owner = (change.speaker or "").strip().casefold() in ("me", owner.casefold())
    speaker = owner if is_owner else (change.speaker or "").strip() or None
    return {"speaker": speaker, "is_owner": is_owner, "corrected": True}
