"""The awakening from its start to its end, and her presence around it."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime, timedelta

from annie.core.background import Bell, to_the_end
from annie.core.creatures import Creature
from annie.core.errors import Refused
from annie.core.wire.awakening import Ending, Wakefulness
from annie.core.wire.forgetting import Purge
from annie.core.wire.journal import JournalPage
from annie.kernel.awakening.mornings import Morning, Mornings
from annie.kernel.awakening.reading import PageReading
from annie.kernel.awakening.shelf import Shelf, touches
from annie.kernel.awakening.stage import Stage
from annie.kernel.forgetting.forgotten import Forgotten
from annie.kernel.parts import Parts

LONGEST = timedelta(minutes=10)
_MOST_CHARACTERS = 7_500  # Her default voice says this many, quietly, in under ten minutes.


class Waker:
    def __init__(self, parts: Parts, mornings: Mornings, shelf: Shelf, stage: Stage) -> None:
        self._parts = parts
        self._mornings = mornings
        self._shelf = shelf
        self._stage = stage
        self._orders = asyncio.Lock()
        self._thinking: asyncio.Task[None] | None = None
        self._open: dict[str, JournalPage] = {}
        """The pages that the musings are about, to know which a forgetting touches."""
        self.bell = Bell()

    async def wake(self, run: str, now: datetime) -> Wakefulness:
        """Another run on the same day reads only the pages that she holds no thinking on."""
        async with self._in_turn():
            known = await self._mornings.of(now.date())
            is_under_way = known and known == self._mornings.latest and not known.ended_at
            if not self._parts.settings.inner_life or is_under_way or (known and known.run == run):
                return self._show()
            pages = await self._shelf.new_pages(now, await self._mornings.pages_before(now.date()))
            read = [page for page in pages if known and page in self._held(known)]
            if known and known.run is None:
                await self._mornings.save(replace(known, run=run, pages=pages))
            elif not (known and known.ended_at and read == pages):
                await self._halt()
                self._stage.withdraw("over", lambda musing: musing.page not in read)
                began_at = self._parts.clock.now()
                await self._mornings.save(Morning(now.date(), run, now, began_at, pages, read))
                self.bell.ring()
            return self._show()

    async def skip(self) -> Wakefulness:
        async with self._in_turn():
            await self._halt()
            state, now = self._show(), self._parts.clock.now()
            if state.presence == "awake" and not self._stage.musings:
                raise Refused(409, "I'm awake already, so there is no awakening to skip.")
            self._stage.withdraw("skipped")
            if state.presence == "asleep":
                day = self._mornings.night().ends_at.date()
                await self._end(Morning(day, None, now, now), "skipped")
            elif morning := self._mornings.latest:
                await self._end(morning, "skipped")
            return self._show()

    async def forget(self, purges: Sequence[Purge]) -> None:
        """She stops in mid-sentence, and takes up that page again without the words."""
        self._shelf.forget(purges)
        forgotten = Forgotten.by(purges)
        async with self._in_turn():
            await self._halt()
            gone = {name for name, page in self._open.items() if touches(forgotten, page)}
            self._withdraw(gone)
            self._stage.withdraw("forgotten", lambda musing: forgotten.shows_in(musing.text))

    async def look(self) -> None:
        """Brings her presence up to date with the clock, and her musings with the journal."""
        torn_out = await self._shelf.torn_out([*self._open.values()])
        async with self._in_turn():
            if torn_out:
                await self._halt()
                self._withdraw(torn_out)
            self._show()

    async def step(self) -> bool:
        """Goes on with an awakening that has not ended, as after a restart."""
        async with self._in_turn():
            morning = self._mornings.latest
            if morning is None or morning.ended_at:
                return False
            self._thinking = thinking = asyncio.create_task(self._think(morning), name="waking")
        try:
            await asyncio.wait([thinking])
        finally:
            await self._halt()
        if not thinking.cancelled():
            thinking.result()
        return True

    @asynccontextmanager
    async def _in_turn(self) -> AsyncIterator[None]:
        async with self._orders:
            await self._mornings.load()
            yield

    async def _think(self, morning: Morning) -> None:
        clock = self._parts.clock
        ending: Ending = "finished" if morning.pages else "no_pages"
        room = _MOST_CHARACTERS // max(len(morning.pages), 1)
        while unread := [name for name in morning.pages if name not in morning.read]:
            self._show()
            if page := await self._shelf.page(unread[0]):
                self._open[page.id] = page
                left = (morning.began_at + LONGEST - clock.now()).total_seconds()
                reading = PageReading(self._parts, self._stage, page, morning.taken_at, room)
                outcome = await self._read(reading, left / len(unread), left)
                ending = ending if outcome == "finished" else outcome
            morning = replace(morning, read=[*morning.read, unread[0]])
            await to_the_end(self._mornings.save(morning))
        await to_the_end(self._end(morning, ending))
        self._show()

    async def _read(self, reading: PageReading, share: float, seconds: float) -> Ending:
        with self._parts.audit.working(Creature.PHOENIX) as work:
            outcome = await reading.read(share, seconds)
            work.finish(
                "page_reread",
                "thought" if reading.thought else "read_out",
                "{kept} sentences were kept, and {dropped} were not ({faults}); {outcome}.",
                kept=len(reading.thought),
                dropped=reading.faults.total(),
                faults=", ".join(sorted(reading.faults)) or "no faults",
                outcome=outcome,
            )
        return outcome

    async def _end(self, morning: Morning, ending: Ending) -> None:
        ended_at = morning.ended_at or min(self._parts.clock.now(), morning.began_at + LONGEST)
        await self._mornings.save(replace(morning, ended_at=ended_at, ending=ending))
        self._parts.audit.emit(
            Creature.PHOENIX,
            "awakening_ended",
            "skipped" if ending == "skipped" else "awake",
            "She read {read} of {pages} pages; it ended so: {ending}.",
            read=len(morning.read),
            pages=len(morning.pages),
            ending=ending,
        )

    def _held(self, morning: Morning) -> set[str]:
        """A footnote that was read out for want of time or a working model is worth a new try."""
        is_settled = morning.ending in ("finished", "no_model")
        musings = self._stage.musings.values()
        return {one.page for one in musings if is_settled or one.kind == "thinking"}

    def _show(self) -> Wakefulness:
        state, was = self._mornings.wakefulness(), self._stage.state.presence
        if self._mornings.is_over():
            self._stage.withdraw("over")
            self._open.clear()
        self._stage.show(state)
        if state.presence != was:
            said = ("presence_changed", "shown", "She is now {presence}.")
            self._parts.audit.emit(Creature.PHOENIX, *said, presence=state.presence)
        return state

    def _withdraw(self, pages: set[str]) -> None:
        self._open = {name: page for name, page in self._open.items() if name not in pages}
        if count := self._stage.withdraw("forgotten", lambda musing: musing.page in pages):
            said = ("musings_withdrawn", "forgotten", "{count} sentences went with their page.")
            self._parts.audit.emit(Creature.PHOENIX, *said, count=count)

    async def _halt(self) -> None:
        if thinking := self._thinking:
            thinking.cancel()
            await to_the_end(asyncio.wait([thinking]))
            self._thinking = None
