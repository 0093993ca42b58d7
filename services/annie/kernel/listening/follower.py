"""Voice keeps a request open for the next change, so that a pause reaches it at once."""

import asyncio
import uuid
from contextlib import suppress

_HELD_SECONDS = 20
_PATIENCE_SECONDS = 3
_RECONNECTS_SECONDS = 1


class Follower:
    def __init__(self) -> None:
        self.version = uuid.uuid4().hex
        self._has: str | None = ""
        """Voice's version: empty until it has asked, and None once it has failed to."""
        self._news = asyncio.Condition()

    async def wait_for_change(self, has: str, stopping: asyncio.Event) -> None:
        """Voice asks again only once it has stored a version, so asking is its acknowledgement."""
        async with self._news:
            self._has = has
            self._news.notify_all()
        waits = [asyncio.create_task(one) for one in (self._changed(has), stopping.wait())]
        try:
            await asyncio.wait(waits, timeout=_HELD_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for wait in waits:
                wait.cancel()

    async def announce(self) -> None:
        async with self._news:
            self.version = uuid.uuid4().hex
            self._news.notify_all()

    async def catch_up(self) -> None:
        """Announce a change, and wait for voice. One that does not answer is not awaited again."""
        await self.announce()
        async with self._news:
            with suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS if self._has else _RECONNECTS_SECONDS):
                    await self._news.wait_for(lambda: self._has in (None, self.version))
                    return
            self._has = None

    async def _changed(self, has: str) -> None:
        async with self._news:
            await self._news.wait_for(lambda: has != self.version)
