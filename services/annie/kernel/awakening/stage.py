"""What she has thought so far, for any number of listeners. It is in memory only, on purpose."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from annie.core.ids import derived_id
from annie.core.wire.awakening import Cause, Musing, MusingKind, News, Wakefulness, Withdrawal


class Stage:
    def __init__(self, stopping: asyncio.Event, look_seconds: float) -> None:
        self.state = Wakefulness(presence="awake")
        self.musings: dict[str, Musing] = {}
        self._cause: Cause = "over"
        self._stopping = stopping
        self._look_seconds = look_seconds
        self._changed = asyncio.Event()

    @property
    def is_open(self) -> bool:
        return not self._stopping.is_set()

    @property
    def has_begun(self) -> bool:
        """There is something to hear, or soon will be."""
        return bool(self.musings) or self.state.presence == "waking"

    def show(self, state: Wakefulness) -> None:
        self.state = state
        self._announce()

    def add(self, page: str, kind: MusingKind, text: str, *, is_sayable: bool) -> None:
        name = derived_id(page, text)
        speech = f"/v1/awakening/musings/{name}/speech" if is_sayable else None
        self.musings.setdefault(
            name, Musing(id=name, page=page, kind=kind, text=text, speech=speech)
        )
        self._announce()

    def withdraw(self, cause: Cause, goes: Callable[[Musing], bool] = lambda _: True) -> int:
        gone = [name for name, musing in self.musings.items() if goes(musing)]
        for name in gone:
            del self.musings[name]
            self._cause = cause
        self._announce()
        return len(gone)

    async def follow(self) -> AsyncIterator[News | None]:
        """All so far, then each change. None says, now and then, that there is nothing new.

        Nothing is queued for a listener, so a slow one is never sent what has been withdrawn.
        """
        yield (state := self.state)
        sent: dict[str, None] = {}
        while self.is_open:
            if gone := [name for name in sent if name not in self.musings]:
                sent = {name: None for name in sent if name in self.musings}
                yield Withdrawal(ids=gone, cause=self._cause)
                continue
            musing = next((one for name, one in self.musings.items() if name not in sent), None)
            if self.state != state and (musing is None or state.presence != "waking"):
                yield (state := self.state)
            elif musing:
                sent[musing.id] = None
                yield musing
            elif not await self._changes():
                yield None

    async def once(self) -> AsyncIterator[Musing | None]:
        """One awakening, from its start to its end. If there is none yet, the next."""
        has_begun, sent = False, set[str]()
        while self.is_open:
            has_begun |= self.has_begun
            if musing := next((m for name, m in self.musings.items() if name not in sent), None):
                sent.add(musing.id)
                yield musing
            elif has_begun and self.state.presence != "waking":
                return
            elif not await self._changes():
                yield None

    async def _changes(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(self._look_seconds):
                return await self._changed.wait()
        return False

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
