"""Gathering a device's sound into takes, each with the time that it ended."""

import asyncio
import uuid

from annie.cli.listening.backlog import Take
from annie.cli.listening.packets import RATE
from annie.core.clock import Clock
from annie.core.wire.inlets import HURRIED_SECONDS, PIECE_SECONDS

_BREAK_SECONDS = 2


class Recorder:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._sound = bytearray()
        self._heard_at: float | None = None
        self._takes: list[Take] = []
        self.ready = asyncio.Event()
        self.samples = 0
        self.battery: int | None = None
        self.is_hurried = False

    def add(self, pcm: bytes) -> None:
        if not pcm:
            return
        now = self._clock.now().timestamp()
        if self._heard_at is not None and abs(now - self._heard_at) > _BREAK_SECONDS:
            self.end()  # The computer slept, its clock was set, or the pendant went quiet.
        self._sound += pcm
        self._heard_at = now
        self.samples += len(pcm) // 2
        if len(self._sound) >= 2 * RATE * (HURRIED_SECONDS if self.is_hurried else PIECE_SECONDS):
            self._cut(now, is_last=False)

    def end(self) -> None:
        """Nothing that follows is to be joined to what there is."""
        if self._heard_at is not None:
            self._cut(self._heard_at, is_last=True)
        self._heard_at = None

    def end_if_quiet(self) -> None:
        if self._clock.now().timestamp() - (self._heard_at or 0) > _BREAK_SECONDS:
            self.end()

    def collect(self) -> list[Take]:
        takes, self._takes = self._takes, []
        self.ready.clear()
        return takes

    def _cut(self, ended_at: float, *, is_last: bool) -> None:
        self._takes.append(Take(uuid.uuid4().hex, ended_at, is_last, bytes(self._sound)))
        self._sound.clear()
        self.ready.set()
