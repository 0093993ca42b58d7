"""The owner's one conversation with Annie, cut into sittings."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from annie.core.ids import segment_of
from annie.core.wire.conversation import ChatTurn, TurnQuery
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.journal import CHAT_GAP, MOST_CHAT_TURNS, JournalTurn
from annie.worker.routines.occasion import Occasion

_INSTANT = timedelta(seconds=1)


async def chats_since(occasion: Occasion, since: datetime) -> list[list[JournalTurn]]:
    turns: dict[int, ChatTurn] = {}
    offset = 0
    while True:
        page = (await occasion.kernel.chat_turns(TurnQuery(limit=MAX_PAGE, offset=offset))).turns
        turns |= {one.id: one for one in page if since <= one.at < occasion.now + _INSTANT}
        if len(page) < MAX_PAGE or page[-1].at < since:
            return sittings(turns.values(), occasion.settings.owner)
        offset += MAX_PAGE


def sittings(turns: Iterable[ChatTurn], owner: str) -> list[list[JournalTurn]]:
    found: list[list[JournalTurn]] = []
    for turn in sorted(turns, key=lambda one: one.id):
        is_new = not found or turn.at - found[-1][-1].said_at >= CHAT_GAP
        if is_new or len(found[-1]) == MOST_CHAT_TURNS:
            found.append([])
        is_owner = turn.role == "user"
        found[-1].append(
            JournalTurn(
                id=str(turn.id),
                speaker=owner if is_owner else "Annie",
                is_owner=is_owner,
                said_at=turn.at,
                text=turn.text,
                cited=[*turn.cited, *([segment_of(turn.task_id)] if turn.task_id else [])],
            )
        )
    return found
