"""Getting each take to Annie, in order. Sound touches this disk only while she is away."""

import asyncio
import sqlite3
import time
from contextlib import suppress

from annie.cli.listening.backlog import Backlog, Take
from annie.cli.listening.packets import RATE
from annie.cli.listening.recorder import Recorder
from annie.cli.output import say
from annie.core.clients import VoiceClient
from annie.core.clock import Clock
from annie.core.errors import AnnieError, Refused, Unavailable
from annie.core.wire.inlets import MAX_AGE, Listened

_QUIET_SECONDS = 1.5
_RETRY_SECONDS = 2


class Sender:
    def __init__(
        self,
        voice: VoiceClient,
        clock: Clock,
        recorder: Recorder,
        backlog: Backlog,
        who: Listened,
    ) -> None:
        self._voice = voice
        self._clock = clock
        self._recorder = recorder
        self._backlog = backlog
        self._who = who
        self._failed_at: float | None = None
        self._has_said_full = False

    async def step(self) -> None:
        """Not to be cancelled midway, since it holds takes that are nowhere else."""
        if not self._backlog.count or self._is_resting():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._recorder.ready.wait(), _QUIET_SECONDS)
        self._recorder.end_if_quiet()
        await self.send_new()
        if self._backlog.count and not self._is_resting():
            await self._send_oldest()

    async def send_new(self) -> None:
        takes = self._recorder.collect()
        try:
            while takes and not self._backlog.count and await self._send(takes[0]):
                del takes[0]
        finally:
            if takes:
                await self._keep(takes)

    async def _keep(self, takes: list[Take]) -> None:
        try:
            await asyncio.to_thread(self._backlog.add, takes)
        except sqlite3.Error as error:
            raise AnnieError(f"Sound cannot be kept while Annie is away ({error}).") from None
        if self._backlog.has_overflowed and not self._has_said_full:
            self._has_said_full = True
            say("The buffer is full, so the oldest sound is being dropped.", "red")

    async def _send_oldest(self) -> None:
        if await self._send(await asyncio.to_thread(self._backlog.oldest)):
            await asyncio.to_thread(self._backlog.remove_oldest)
            if not self._backlog.count:
                say("All that was kept has been sent.", "green")

    async def _send(self, take: Take) -> bool:
        age = min(max(self._clock.now().timestamp() - take.ended_at, 0), MAX_AGE)
        about = {"age": round(age, 3), "is_last": take.is_last, "battery": self._recorder.battery}
        try:
            taken = await self._voice.listen(take.pcm, self._who.model_copy(update=about), take.key)
        except ValueError:
            raise AnnieError("What answers at ANNIE_VOICE_URL is not Annie's voice.") from None
        except (Unavailable, Refused) as error:
            if isinstance(error, Refused) and error.status < 500 and error.status not in (408, 429):
                raise AnnieError(
                    f"The sound was refused ({error}). Check ANNIE_VOICE_URL."
                ) from None
            if self._failed_at is None:
                say(f"{error} Sound is kept here until then.", "yellow")
            self._failed_at, self._recorder.is_hurried = time.monotonic(), False
            return False
        if self._failed_at is not None:
            say(f"Annie is back. Sending {self._backlog.bytes / 2 / RATE:.0f} s of sound.")
        self._failed_at = None
        self._recorder.is_hurried = taken.in_speech and not self._backlog.count
        return True

    def _is_resting(self) -> bool:
        failed_at = self._failed_at
        return failed_at is not None and time.monotonic() - failed_at < _RETRY_SECONDS
