"""What voice has to tell the owner. It waits in the spool until the kernel has taken it."""

import asyncio
from datetime import datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from annie.core.background import Bell
from annie.core.clients import KernelClient, fields
from annie.core.clock import Clock
from annie.core.dates.saying import when
from annie.core.wire.messages import Notice
from annie.voice.omi.arrivals import list_inputs
from annie.voice.spool.store import Database, Spool, notes_under, read_note, write_note

_LATE = timedelta(minutes=2)
_LOOK_SECONDS = 60
_SETTLING = timedelta(hours=1)  # After voice was stopped, every input looks quiet for a while.


class Notices:
    def __init__(self, spool: Spool, kernel: KernelClient, clock: Clock, zone: ZoneInfo) -> None:
        self._spool = spool
        self._kernel = kernel
        self._clock = clock
        self._zone = zone
        self._started_at = clock.now()
        self._loop = asyncio.get_running_loop()
        self._bell = Bell()

    def add(self, database: Database, notice: Notice, at: datetime) -> None:
        write_note(database, f"notice:{notice.key}", fields(notice) | {"at": at.isoformat()})
        self._loop.call_soon_threadsafe(self._bell.ring)

    async def step(self) -> None:
        """A crash before the delete sends one again, under a key that the kernel knows."""
        await self._spool.transact(self._look_for_quiet_inputs)
        waiting = await self._spool.transact(lambda database: notes_under(database, "notice:"))
        for key, note in waiting.items():
            await self._kernel.notify(self._dated(Notice(**note), note["at"]))
            await self._spool.transact(partial(_drop, name=f"notice:{key}"))
        await self._bell.wait(_LOOK_SECONDS)

    def _dated(self, notice: Notice, noted_at: str) -> Notice:
        at, now = datetime.fromisoformat(noted_at), self._clock.now()
        if notice.kind != "alert" or now - at < _LATE:
            return notice
        late = f"This alert is late: it could not be sent {when(at, now, self._zone)}."
        return notice.model_copy(update={"text": f"{late} {notice.text}"})

    def _look_for_quiet_inputs(self, database: Database) -> None:
        """One telling covers all that stay silent from then on, as they tend to stop together."""
        now, told_at = self._clock.now(), read_note(database, "quiet_inputs_told_at") or 0
        if now - self._started_at < _SETTLING:
            return
        lines = [
            f"{one.label} {one.warning}. It was last heard {when(one.last_at, now, self._zone)}."
            for one in list_inputs(database, now.timestamp(), self._zone)
            if (one.warning or "").startswith("has gone quiet")
            and one.last_at.timestamp() > told_at
            and not one.name.startswith("listen-microphone")
        ]
        if lines:
            write_note(database, "quiet_inputs_told_at", now.timestamp())
            key = f"quiet-{now.timestamp()}"
            self.add(database, Notice(kind="notice", key=key, text="\n".join(lines)), now)


def _drop(database: Database, name: str) -> None:
    database.execute("DELETE FROM notes WHERE name = ?", (name,))
