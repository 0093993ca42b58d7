"""Speech from the pendant: stored once, whichever routes it arrives by."""

import asyncio
from collections import Counter
from datetime import UTC, datetime, timedelta
from typing import TypeVar, get_args

from annie.context.log.records import KeptSegment, Spoken
from annie.context.segments.boundaries import Boundaries
from annie.context.segments.hearings import is_known_by_voice, is_misheard, may_repeat, own_credit
from annie.context.segments.prosody import revised_with_prosody
from annie.context.segments.repeats import Comparison, compare
from annie.context.segments.table import SegmentTable
from annie.core.wire.heard import Heard, Route, Turn
from annie.core.wire.segments import Stored

Speech = TypeVar("Speech", Turn, KeptSegment)

_ROUTES: tuple[Route, ...] = get_args(Route)
_CHANNEL = "pendant"
# Live speech is timed by its arrival, which a long audio period or Omi's retries can delay.
_LIVE_DRIFT = timedelta(minutes=2)
_FINISHED_DRIFT = timedelta(minutes=5)


def route_of(source: str) -> Route | None:
    return next((route for route in _ROUTES if source.startswith(route)), None)


async def admit_heard(
    heard: Heard, table: SegmentTable, boundaries: Boundaries
) -> tuple[Spoken | None, Stored]:
    if not heard.turns:
        return None, Stored(stored=0, duplicates=0)
    admit = _admit_finished if heard.finished else _admit_live
    spoken, repeats = await admit(heard, table, boundaries)
    stored = await table.kept([segment.id for segment in spoken.segments])
    uncorrected = [s for s in spoken.segments if not (s.id in stored and stored[s.id].corrected)]
    spoken = spoken.model_copy(update={"segments": uncorrected})
    changes = spoken.segments or spoken.closes
    return spoken if changes else None, Stored(stored=len(spoken.segments), duplicates=repeats)


async def _admit_live(
    heard: Heard, table: SegmentTable, boundaries: Boundaries
) -> tuple[Spoken, int]:
    latest = {turn.id: turn for turn in heard.turns}
    known = await table.kept(list(latest))
    unknown = [turn for turn in latest.values() if turn.id not in known]
    source = heard.source or heard.route
    nearby = [
        segment
        for segment in await _around(unknown, _LIVE_DRIFT, table)
        if any(may_repeat(turn, source, segment) for turn in unknown)
    ]
    comparison = await _compare(unknown, nearby, source)

    changed = revised_with_prosody(comparison, unknown)
    conversations = [segment.conversation for segment in known.values()]
    still_open = await table.open_conversations(conversations, datetime.max.replace(tzinfo=UTC))
    for segment in known.values():
        turn = latest[segment.id]
        # A replay, or a late fragment of a finished conversation, must not shorten what is stored.
        is_live = segment.source == source and segment.conversation in still_open
        grows = turn.text.startswith(segment.text)
        if segment.text != turn.text and (grows or (is_live and turn.ended_at >= segment.ended_at)):
            changed[segment.id] = segment.model_copy(
                update={"text": turn.text, "ended_at": turn.ended_at}
            )
    for turn in comparison.fresh:
        if any(is_misheard(turn, source, segment) for segment in nearby):
            continue
        conversation = await boundaries.place(
            _CHANNEL, turn.id, turn.said_at, turn.ended_at, opens=turn.opens_conversation
        )
        changed[turn.id] = _segment(turn, heard, conversation)
    spoken = Spoken(
        segments=list(changed.values()), channels=boundaries.opened, closes=boundaries.closed
    )
    return spoken, len(comparison.repeated)


async def _admit_finished(
    heard: Heard, table: SegmentTable, _boundaries: Boundaries
) -> tuple[Spoken, int]:
    assert heard.finished
    turns = heard.turns
    # A turn keeps the id of its first live fragment, which ties the two clocks together.
    same_id = await table.kept([turn.id for turn in turns])
    tie = next((turn for turn in turns if turn.id in same_id), None)
    drift = same_id[tie.id].said_at - tie.said_at if tie else timedelta()
    shifted = [_shifted(turn, drift) for turn in turns]
    nearby = [
        segment
        for segment in await _around(shifted, _FINISHED_DRIFT, table)
        # What only another finished conversation holds was said in that one.
        if segment.conversation == heard.finished or not segment.conversation.startswith("omi-")
    ]
    comparison = await _compare(shifted, nearby, heard.route)

    conversations = Counter(segment.conversation for segment in comparison.repeated)
    conversation = max(conversations, key=conversations.__getitem__, default=heard.finished)
    changed = comparison.revised
    stored_ids = await table.kept([turn.id for turn in comparison.fresh])
    for turn in comparison.fresh:
        before = stored_ids.get(turn.id)
        if before is None:
            changed[turn.id] = _segment(turn, heard, conversation)
        elif before.text != turn.text:
            # The same id with words too different to align: Omi, or the owner, corrected them.
            corrected = turn.model_copy(update={"prosody": before.prosody})
            segment = _segment(corrected, heard, before.conversation)
            changed[turn.id] = segment.model_copy(update=own_credit(before))
    if abs(drift) > _LIVE_DRIFT:
        # The live deliveries were held up, so their arrival was not when they were spoken.
        late = {segment.id: segment for segment in comparison.repeated} | changed
        changed = {name: _shifted(segment, -drift) for name, segment in late.items()}
    is_new = any(segment.conversation == heard.finished for segment in changed.values())
    closes = await _ended_by(shifted, list(conversations), table) + [heard.finished] * is_new
    return Spoken(segments=list(changed.values()), closes=closes), len(comparison.repeated)


def _shifted(speech: Speech, by: timedelta) -> Speech:
    return speech.model_copy(
        update={"said_at": speech.said_at + by, "ended_at": speech.ended_at + by}
    )


async def _ended_by(turns: list[Turn], conversations: list[str], table: SegmentTable) -> list[str]:
    """Those of `conversations` that are open, and have had no speech since `turns`."""
    end = max(turn.ended_at for turn in turns)
    return await table.open_conversations(conversations, ended_before=end + _LIVE_DRIFT)


async def _around(turns: list[Turn], drift: timedelta, table: SegmentTable) -> list[KeptSegment]:
    if not turns:
        return []
    since = min(turn.said_at for turn in turns) - drift
    return await table.kept_between(since, max(turn.ended_at for turn in turns) + drift, _ROUTES)


async def _compare(turns: list[Turn], stored: list[KeptSegment], source: str) -> Comparison:
    return await asyncio.to_thread(compare, turns, stored, source)


def _segment(turn: Turn, heard: Heard, conversation: str) -> KeptSegment:
    return KeptSegment(
        **turn.model_dump(exclude={"opens_conversation", "is_owner"}),
        is_owner=bool(turn.is_owner),
        known_by_voice=is_known_by_voice(turn, heard.route),
        conversation=conversation,
        source=heard.source or heard.route,
        origin="outside" if heard.route == "import:omi" else "overheard",
        scope="private",
    )
