"""Copies of unprompted messages for other channels, such as SMS or ntfy, through Apprise."""

import asyncio
from datetime import timedelta
from functools import partial

from annie.core.clock import Clock
from annie.core.database import Pool
from annie.core.errors import AnnieError, Unavailable
from annie.core.settings import Settings

_WORTH_SENDING_FOR = timedelta(hours=1)


class Copier:
    def __init__(self, settings: Settings, clock: Clock, pool: Pool) -> None:
        self._clock = clock
        self._pool = pool
        self._urls = settings.notify_urls.get_secret_value().split() if settings.notify_urls else []
        self._taken: dict[str, set[int]] = {}
        """For each message, the channels that have it, so that one's outage repeats no other's."""
        self._channels = []
        if self._urls:
            import apprise  # Slow to import.

            self._channels = [apprise.Apprise(url) for url in self._urls]
        if bad := [number for number, one in enumerate(self._channels, 1) if not len(one)]:
            raise AnnieError(
                f"Address {bad[0]} in ANNIE_NOTIFY_URLS is not one that Apprise knows."
            )

    async def step(self) -> None:
        owed = await self._pool.fetch(
            "SELECT id, text, at - shift AS at FROM outbox WHERE owes_copy ORDER BY seq"
        )
        self._taken = {row["id"]: self._taken.get(row["id"], set()) for row in owed}
        failed = False
        for row in owed:
            is_fresh = self._clock.now() - row["at"] < _WORTH_SENDING_FOR
            if is_fresh and not await self._send(row["text"], self._taken[row["id"]]):
                failed = True
            else:
                await self._pool.execute(
                    "UPDATE outbox SET owes_copy = false WHERE id = $1", row[0]
                )
        if failed:
            raise Unavailable("A channel in ANNIE_NOTIFY_URLS does not answer.")

    async def _send(self, text: str, taken: set[int]) -> bool:
        for number, channel in enumerate(self._channels):
            # Saying that it is plain text has Apprise escape it for services that take markup.
            notify = partial(channel.notify, body=text, title="Annie", body_format="text")
            if number not in taken and bool(await asyncio.to_thread(notify)):
                taken.add(number)
        return len(taken) == len(self._channels)
