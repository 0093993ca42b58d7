"""What the worker brings: the evening's choice of conversations, and her footnotes."""

from collections.abc import Sequence
from datetime import datetime

from annie.context.journal.binder import Binder, page_id_of
from annie.context.journal.sheet import Heading
from annie.context.journal.table import STANDING, turns_of
from annie.context.parts import Parts
from annie.core.creatures import Creature
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.wire.fields import to_utc
from annie.core.wire.journal import (
    CHAT_GAP,
    LONGEST_INSIGHT,
    OPENING,
    Bookmark,
    Choice,
    Evening,
    Filed,
    JournalTurn,
    Owed,
    Reading,
)
from annie.core.words import shortened

_MOST_IN_A_DAY = 6


class Desk:
    def __init__(self, parts: Parts, binder: Binder) -> None:
        self._parts = parts
        self._pool = parts.pool
        self._zone = parts.settings.zone
        self._binder = binder
        self._table = binder.table

    async def bookmark(self) -> Bookmark:
        await self._parts.ledger.catch_up()
        [row] = await self._pool.fetch(
            "SELECT first_day, open_day, CASE WHEN erased >= forgotten THEN erased END AS erased "
            "FROM journal_bookmark, progress"
        )
        return Bookmark(**row)

    async def file(self, evening: Evening) -> Filed:
        if not self._parts.settings.inner_life:
            raise Refused(409, "Her inner life is off. Set ANNIE_INNER_LIFE to turn it on.")
        now, made = to_utc(evening.now, self._zone), 0
        async with self._binder.opened():
            erased = (await self.bookmark()).erased
            for choice in evening.choices:
                if choice.conversation:
                    made += await self._file_heard(choice, choice.conversation, now)
                elif erased is not None and erased == evening.erased:
                    made += await self._file_chat(choice, now)
            await self._pool.execute(
                "UPDATE journal_pages SET footnote_state = 'owed' "
                "WHERE footnote_state = 'no_model' AND day >= $1 AND $2",
                *(evening.first_day, evening.has_model),
            )
            await self._pool.execute(
                "UPDATE journal_bookmark SET first_day = least(first_day, $1), open_day = $2",
                *(evening.first_day, evening.open_day),
            )
        return Filed(pages=made)

    async def owed(self, but: Sequence[str]) -> Owed | None:
        """The next page, once its talk is over. Only a new look can tell that of a chat."""
        find = f"""
            SELECT id FROM journal_pages
            WHERE {STANDING} AND footnote_state = 'owed' AND id <> ALL($1) AND CASE
                WHEN conversation IS NULL THEN ended_at + $4 <= looked_at
                ELSE (SELECT ended_at + $3 FROM conversations WHERE id = conversation)
                    <= greatest(looked_at, $2) END
            ORDER BY day DESC, began_at LIMIT 1
        """
        values = (but, self._parts.clock.now(), self._parts.settings.gap, CHAT_GAP)
        if not await self._pool.fetchval(find, *values):
            return None
        async with self._binder.opened():
            if not (page_id := await self._pool.fetchval(find, *values)):
                return None
            row = await self._table.row(page_id)
        return Owed(page=self._table.page(row), reading=Reading(**row))

    async def note(self, page_id: str, reading: Reading) -> None:
        async with self._binder.opened():
            row = await self._table.row(page_id)
            if row["footnote_state"] != "owed":
                raise Refused(409, "That page is owed no footnote. One that is written is locked.")
            if row["revision"] != reading.revision:
                raise Refused(409, "That page has changed since it was read.")
            if not reading.is_done:
                await self._table.keep_reading(page_id, reading)
                return
            insight = shortened(" ".join(note.insight for note in reading.notes), LONGEST_INSIGHT)
            await self._table.lock(page_id, f"{OPENING} {insight}" if insight else None)
        self._parts.audit.emit(
            Creature.PHOENIX,
            "journal_footnote",
            "written" if insight else "unsound",
            "Page {page} has been read.",
            page=page_id,
        )

    async def chat_turns(self) -> list[str]:
        # Under the lock, so that a chat that is being filed is counted.
        async with self._binder.opened():
            rows = await self._pool.fetch(
                f"SELECT unnest(chat_turns) FROM journal_pages WHERE {STANDING}"
            )
        return [row[0] for row in rows]

    async def _file_heard(self, choice: Choice, conversation: str, now: datetime) -> bool:
        page_id = page_id_of(conversation)
        if await self._look_again(page_id, now):
            return False
        turns, _ = await self._table.transcript(conversation)
        return await self._add(page_id, choice, turns, now)

    async def _file_chat(self, choice: Choice, now: datetime) -> bool:
        turns = [
            turn.model_copy(update={"said_at": to_utc(turn.said_at, self._zone)})
            for turn in choice.chat
        ]
        row = await self._pool.fetchrow(
            "SELECT * FROM journal_pages WHERE chat_turns && $1 AND day = $2 ORDER BY began_at",
            *([turn.id for turn in turns], choice.day),
        )
        if row is None:
            page_id = derived_id("journal", turns[0].id, turns[0].said_at)
            return await self._add(page_id, choice, turns, now)
        later = [t for t in turns if t.id not in row["chat_turns"] and t.said_at >= row["ended_at"]]
        if later and row["file_state"] != "torn":
            await self._table.revise(row, [*turns_of(row), *later], forgetting=False)
            self._binder.report(row["id"], "revised")
        await self._look_again(row["id"], now)
        return False

    async def _look_again(self, page_id: str, now: datetime) -> bool:
        """Whether there is such a page, or was until the owner tore it out."""
        update = "UPDATE journal_pages SET looked_at = greatest(looked_at, $2) WHERE id = $1"
        return bool(await self._pool.fetchval(f"{update} RETURNING true", page_id, now))

    async def _add(
        self, page_id: str, choice: Choice, turns: Sequence[JournalTurn], now: datetime
    ) -> bool:
        if not turns or await self._table.count(choice.day) >= _MOST_IN_A_DAY:
            return False
        # The name holds no words, so it needs no forgetting.
        file = f"{turns[0].said_at.astimezone(self._zone):%Y-%m-%d-%H%M%S}-{page_id[:8]}.md"
        heading = Heading(choice.day, choice.conversation, choice.reasons)
        times = self._parts.clock.now(), now
        await self._table.add(page_id, file, heading, turns, "no_model", times)
        self._binder.report(page_id, "copied")
        return True
