"""The one way to change memory: decide, write the log, then project."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Iterable
from contextlib import aclosing, asynccontextmanager, closing
from itertools import islice
from typing import TypeVar

import structlog

from annie.context.log import projection
from annie.context.log.files import Log
from annie.context.log.records import Change, Record
from annie.core.background import Bell, to_the_end
from annie.core.clock import Clock
from annie.core.database import Pool, transaction
from annie.core.errors import AnnieError, Unavailable
from annie.core.outages import OUTAGES

log = structlog.get_logger()

Result = TypeVar("Result")
Decision = Callable[[], Awaitable[tuple[Change | None, Result]]]

_RECORDS_AT_ONCE = 20


class Ledger:
    def __init__(self, log: Log, pool: Pool, clock: Clock) -> None:
        self._log = log
        self._pool = pool
        self._clock = clock
        self._turn = asyncio.Lock()
        self._applied = -1
        self._bells: list[Bell] = []

    @property
    def last_seq(self) -> int:
        return self._log.last_seq

    def new_bell(self) -> Bell:
        """A bell that rings whenever the tables change."""
        self._bells.append(Bell())
        return self._bells[-1]

    async def check_tables(self) -> int:
        """How many records the tables hold. Tables that this log did not make are refused."""
        seq, checksum = await self._pool.fetchrow("SELECT seq, checksum FROM progress") or (0, "")
        if seq:
            with closing(self._log.read_from(seq)) as records:
                record = await asyncio.to_thread(next, records, None)
            if record is None or record.crc != checksum:
                raise AnnieError(
                    f"The database holds records that the log in {self._log.folder} lacks. Put "
                    "the right log back, or run `annie rebuild` to keep only what this log holds."
                )
        return int(seq)

    async def write(self, decide: Decision[Result]) -> Result:
        """`decide` sees tables that are up to date, and no other write until its own is done."""
        # A caller that goes away must not free the lock while a thread is still writing.
        return await to_the_end(self._write(decide))

    async def record(self, change: Change) -> None:
        """For a change that does not depend on what the tables hold."""

        async def decided() -> tuple[Change, None]:
            return change, None

        await self.write(decided)

    async def catch_up(self) -> None:
        if self._applied != self._log.last_seq:
            async with self._turn:
                await self._catch_up()

    async def scan(self, look: Callable[[Iterable[Record]], object], through: int) -> None:
        """Show `look` the records up to `through`, on a thread, while writing goes on."""
        with closing(self._log.read_from(1)) as records:
            await to_the_end(asyncio.to_thread(look, islice(records, through)))

    async def read(self, first: int, last: int) -> AsyncGenerator[list[Record], None]:
        """A few at a time, while writing goes on."""
        with closing(self._log.read_from(first)) as records:
            wanted = islice(records, max(last - first + 1, 0))
            while some := await to_the_end(
                asyncio.to_thread(list, islice(wanted, _RECORDS_AT_ONCE))
            ):
                yield some

    async def verify(self) -> int:
        """Check that every record is on disk as it was written, and say how many there are."""
        start, last = 1, self._log.last_seq
        while start <= last:
            start = await asyncio.to_thread(self._log.verify, start, last)
        return last

    @asynccontextmanager
    async def standing_still(self) -> AsyncIterator[int]:
        """For checks and repairs: nothing else writes meanwhile. Gives the last record."""
        async with self._turn:
            try:
                if self._applied != self._log.last_seq:
                    await self._catch_up()
            except OUTAGES:
                raise
            except Exception as error:  # Damaged tables can refuse a record.
                log.error("projection_failed", error=error)
            try:
                yield self._log.last_seq
            finally:
                self._ring()

    async def rewrite(self, thinned: Callable[[Change], Change], before: int) -> None:
        """Newest first, so that whatever derives from a segment is gone before the segment is."""
        for start in reversed(self._log.file_starts()):
            async with self._turn:
                await to_the_end(asyncio.to_thread(self._log.rewrite, start, thinned, before))

    async def _write(self, decide: Decision[Result]) -> Result:
        async with self._turn:
            await self._catch_up()
            change, result = await decide()
            if change is not None:
                record = await asyncio.to_thread(self._log.append, change, self._clock.now())
                try:
                    await self._apply([record])
                except OUTAGES as error:
                    # It is on disk, so it is stored; the tables catch up when Postgres is back.
                    log.warning("projection_postponed", seq=record.seq, error=error)
            return result

    async def _catch_up(self) -> None:
        applied = await self._pool.fetchval("SELECT seq FROM progress")
        if applied is None:  # As an outage, so that speech waits and is not set aside as bad.
            raise Unavailable("Her database is damaged. Run `annie rebuild`.")
        self._applied = applied
        if self._applied < self._log.last_seq:
            async with aclosing(self.read(self._applied + 1, self._log.last_seq)) as batches:
                async for some in batches:
                    await self._apply(some)

    async def _apply(self, records: list[Record]) -> None:
        async with transaction(self._pool) as connection:
            for record in records:
                await projection.apply(connection, record)
        self._applied = records[-1].seq
        self._ring()

    def _ring(self) -> None:
        for bell in self._bells:
            bell.ring()
