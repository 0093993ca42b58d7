"""A night's allowance. It is counted in Postgres, so restarts and other workers share it."""

from dataclasses import dataclass
from datetime import date, datetime

from annie.core.database import Pool

MOST_REQUESTS = 20


class Spent(Exception):
    pass


@dataclass(frozen=True)
class Night:
    pool: Pool
    day: date

    async def claim(self, now: datetime, until: datetime) -> list[str] | None:
        """What has been read so far; None if it is not yet time for another visit."""
        read: list[str] | None = await self.pool.fetchval(
            "INSERT INTO forum_nights AS n SELECT $1, $3 "
            "WHERE NOT EXISTS (SELECT FROM forum_nights WHERE next_at > $2) "
            "ON CONFLICT (night) DO UPDATE SET next_at = $3 "
            "WHERE n.next_at <= $2 AND n.requests < $4 RETURNING read",
            *(self.day, now, until, MOST_REQUESTS),
        )
        if read == []:
            await self.pool.execute(
                "DELETE FROM forum_nights WHERE night < $1::date - 7 AND next_at <= $2",
                *(self.day, now),
            )
        return read

    async def count_request(self) -> None:
        if not await self.pool.fetchval(
            "UPDATE forum_nights SET requests = requests + 1 WHERE night = $1 AND requests < $2 "
            "RETURNING true",
            *(self.day, MOST_REQUESTS),
        ):
            raise Spent

    async def note_read(self, listing: str) -> None:
        await self.pool.execute(
            "UPDATE forum_nights SET read = read || $2::text WHERE night = $1", self.day, listing
        )

    async def rest(self, until: datetime) -> None:
        await self.pool.execute(
            "UPDATE forum_nights SET next_at = greatest(next_at, $2) WHERE night = $1",
            *(self.day, until),
        )
