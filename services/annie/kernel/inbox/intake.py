"""Taking a share: keep it, read it, and only then say what it is."""

import asyncio
import uuid
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from weakref import WeakValueDictionary

from annie.core.background import to_the_end, within
from annie.core.creatures import Creature
from annie.core.dates.saying import day_gone
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.wire.inbox import Receipt
from annie.kernel.inbox.keeper import Keeper
from annie.kernel.inbox.long_work import LongWork
from annie.kernel.inbox.reader import Reader, having_read
from annie.kernel.inbox.save import LONG_WORK, Save
from annie.kernel.inbox.share import Share
from annie.kernel.inbox.shelf import Shelf
from annie.kernel.inbox.store import Request
from annie.kernel.inbox.wishes import Wishes, granted, moves_the_start
from annie.kernel.inbox.wording import acknowledgement, forgotten
from annie.kernel.parts import Parts
from annie.kernel.thoughts.returning import without_her_thoughts

_UNDONE_WITHIN = timedelta(minutes=30)
_READ_SECONDS = 25
_LOOKED_AT = 1_000_000
_NOTHING_TO_SWAP = "Nothing else was saved in the last half hour, so I've forgotten nothing."
_SWAPPED = "I've forgotten the one before."


@dataclass(frozen=True)
class Door:
    """How a share came."""

    channel: str
    request: str | None = None
    task_id: str | None = None


@dataclass(frozen=True)
class _Kept:
    save: Save
    is_old: bool = False
    opening: str = ""
    """What she says of the save that it replaced."""
    repeated_opening: str = ""
    """The same for storing, so without the forgotten title."""


class Intake:
    def __init__(
        self, parts: Parts, shelf: Shelf, reader: Reader, keeper: Keeper, long_work: LongWork
    ) -> None:
        self._parts = parts
        self._shelf = shelf
        self._store = shelf.store
        self._reader = reader
        self._keeper = keeper
        self._long_work = long_work
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def take(self, share: Share, door: Door) -> Receipt:
        """Raises `Gone` if it is forgotten before it is read."""
        await self._refuse_her_thoughts(share)
        async with self._turns.setdefault(share.key, asyncio.Lock()):
            asked = await self._store.asked(door.request) if door.request else None
            if asked and asked.receipt:
                return asked.receipt
            with ExitStack() as stack:
                work = stack.enter_context(
                    self._parts.audit.working(Creature.SQUIRREL, door.task_id)
                )
                kept = await to_the_end(self._keep(share, door, asked, stack))
                save = await self._work_on(await self._shelf.file(kept.save.id, share.content))
                kind = save.piece.kind
                work.finish("saved", "kept", "She kept the {kind} {save}.", kind=kind, save=save.id)
            now, zone = self._parts.clock.now(), self._parts.settings.zone
            since = day_gone(save.saved_at, now, zone) * kept.is_old
            reply = acknowledgement(save, share.wishes, had_since=since)
            if door.request:
                receipt = _receipt(save, kept.repeated_opening, reply)
                await self._store.note_receipt(door.request, receipt)
        return _receipt(save, kept.opening, reply)

    async def grant(self, save: Save, wishes: Wishes, door: Door) -> Save:
        """For what the owner asks of a save afterwards."""
        if save.is_only_words:
            wishes = replace(wishes, keep_video=False, stopped_at=None)
        with self._shelf.attending(save.id):
            if moves_the_start(wishes, save):
                await self._keeper.stop_work(save.tasks)
            wished = await self._shelf.change(save.id, lambda now: _wished(now, wishes, door))
            return await self._work_on(wished)

    async def forget(self, save: Save) -> None:
        await self._shelf.discard(save.id)
        await self._keeper.catch_up()

    async def last_shared(self) -> Save | None:
        """The save that "that" can still mean."""
        last = await self._store.last_shared()
        return last if last and self._parts.clock.now() - last.shared_at < _UNDONE_WITHIN else None

    async def just_shared(self) -> Save | None:
        """The last save, if nothing else has been spoken of since."""
        save = await self.last_shared()
        is_past = save and await self._store.has_talk_moved_on(save.after_turn, save.tasks)
        return None if is_past else save

    async def last_made(self) -> Save | None:
        """The last save, unless it is an old one that was shared again, which no slip may erase."""
        last = await self.last_shared()
        return last if last and self._parts.clock.now() - last.saved_at < _UNDONE_WITHIN else None

    async def _refuse_her_thoughts(self, share: Share) -> None:
        """What is saved is cited, and they are no evidence."""
        texts = [passage.text for passage in share.piece.passages]
        text = "\n".join([*texts, (share.content or b"")[:_LOOKED_AT].decode(errors="ignore")])
        if text != await without_her_thoughts(self._parts.pool, text):
            raise Refused(422, "text: it holds Annie's own thoughts, which are never evidence.")

    async def _keep(
        self, share: Share, door: Door, asked: Request | None, stack: ExitStack
    ) -> _Kept:
        if asked:  # A crash came between keeping it and answering.
            stack.enter_context(self._shelf.attending(asked.save))
            return _Kept(await self._shelf.get(asked.save), False, asked.opening, asked.opening)
        async with self._shelf.lock:
            had = await self._store.with_key(share.key)
            save = had or await self._new(share, door)
            stack.enter_context(self._shelf.attending(save.id))
            if had and had.state == "unread" and had.piece.kind not in ("text", "code"):
                save = had.but(task_id=None).owing("read")
            if had and moves_the_start(share.wishes, save):
                await self._keeper.stop_work(had.tasks)
            now, turn = self._parts.clock.now(), await self._store.last_turn()
            save = _wished(save, share.wishes, door).but(shared_at=now, after_turn=turn)
            last = await self.last_made() if share.wishes.replace else None
            old = last if last and last.id != save.id else None
            quietly = _SWAPPED if old else _NOTHING_TO_SWAP * share.wishes.replace
            request = Request(door.request, quietly) if door.request else None
            await self._shelf.add(save, old, request)
        if old:
            await self._keeper.stop_work(old.tasks)
            await self._shelf.clear_away(old.id)
            self._keeper.bell.ring()
        is_old = bool(had and "read" not in save.owed)
        return _Kept(save, is_old, forgotten(old.piece) if old else quietly, quietly)

    async def _new(self, share: Share, door: Door) -> Save:
        now = await self._store.free_instant(self._parts.clock.now())
        save = Save(
            # Not derived from what is shared: memory never takes a forgotten id again.
            id=derived_id("save", uuid.uuid4().hex),
            saved_at=now,
            shared_at=now,
            piece=share.piece,
            url=share.url,
            name=share.piece.title if share.content else "",
            channel=door.channel,
            keys=(share.key,),
        ).with_piece(share.piece)
        return save.owing("read") if share.url or share.content else save

    async def _work_on(self, save: Save) -> Save:
        if "read" in save.owed and not await self._long_work.is_under_way(save):
            reading = within(self._parts.clock, _READ_SECONDS, self._reader.read(save))
            if read := await self._shelf.unless_forgotten(save.id, reading):
                await self._shelf.change(save.id, partial(having_read, read[0]), read[1])
        if (save := await self._shelf.get(save.id)).owed & LONG_WORK:
            await self._long_work.see_to(save)
        await self._keeper.catch_up()
        return await self._shelf.get(save.id)


def _wished(save: Save, wishes: Wishes, door: Door) -> Save:
    tasks = dict.fromkeys(filter(None, [*save.tasks, door.task_id]))
    return granted(wishes, save).but(tasks=tuple(tasks))


def _receipt(save: Save, opening: str, reply: str) -> Receipt:
    return Receipt(
        id=save.id,
        title=save.piece.title,
        reply=f"{opening} {reply}".strip(),
        kind=save.piece.kind,
        task_id=save.task_id if save.owed & LONG_WORK else None,
    )
