"""When each feed is asked for, and what is kept of its answer."""

import asyncio
from datetime import timedelta

from asyncpg import Record

from annie.core.audit import Auditor
from annie.core.clients import ContextClient
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.database import Pool
from annie.core.fetching.download import Downloader, Unfetched
from annie.core.ids import derived_id
from annie.core.settings import Settings
from annie.core.wire.perceptions import ARTICLE, NewPerception, Perception, PerceptionQuery
from annie.worker.feeds.fetching import GONE, Changed, Failed, fetch

_EVERY = timedelta(hours=1)
_FIRST_RETRY = timedelta(minutes=15)
_MOST_DOUBLINGS = 5
_RECENT = timedelta(days=8)
_MOST_SEEN = 1000
_AT_ONCE = 4


class Subscriptions:
    def __init__(
        self, settings: Settings, clock: Clock, pool: Pool, context: ContextClient, audit: Auditor
    ) -> None:
        self.addresses = {derived_id(address): address for address in settings.feeds.split()}
        """By key, in the setting's order."""
        self._web = Downloader(settings.fetch_exceptions)
        self._clock = clock
        self._pool = pool
        self._context = context
        self._audit = audit

    async def enrol(self) -> None:
        keys = list(self.addresses)
        await self._pool.execute("DELETE FROM feeds WHERE key <> ALL($1)", keys)
        await self._pool.execute(
            "INSERT INTO feeds SELECT unnest($1::text[]), $2 ON CONFLICT DO NOTHING",
            *(keys, self._clock.now()),
        )
        # The settings may now allow a feed that was refused, so a start tries those that fail.
        await self._pool.execute(
            "UPDATE feeds SET next_at = greatest($1, held_until) WHERE failures > 0",
            self._clock.now(),
        )

    async def step(self) -> bool:
        """Whether any was due. Each is claimed first, against a second worker or a crash."""
        now = self._clock.now()
        due = await self._pool.fetch(
            "UPDATE feeds SET next_at = $2 WHERE key IN (SELECT key FROM feeds WHERE next_at <= $1 "
            "AND key = ANY($3) AND cause IS DISTINCT FROM $4 LIMIT $5 FOR UPDATE SKIP LOCKED) "
            "RETURNING *",
            *(now, now + _FIRST_RETRY, list(self.addresses), GONE, _AT_ONCE),
        )
        for outcome in await asyncio.gather(*map(self._poll, due), return_exceptions=True):
            if outcome:
                raise outcome
        return bool(due)

    async def recent(self, key: str) -> list[Perception]:
        """Last week's entries, brought up to date unless the server asked to be left alone."""
        for row in await self._pool.fetch(
            "SELECT * FROM feeds WHERE key = $1 AND cause IS DISTINCT FROM $2 "
            "AND (held_until > $3) IS NOT TRUE",
            *(key, GONE, self._clock.now()),
        ):
            await self._poll(row)
        if cause := await self._pool.fetchval(
            "SELECT cause FROM feeds WHERE key = $1 AND NOT was_read", key
        ):
            raise Unfetched(cause)
        query = PerceptionQuery(feed=key, since=self._clock.now() - _RECENT)
        return (await self._context.perceptions(query)).perceptions

    def number_of(self, key: str) -> int:
        return list(self.addresses).index(key) + 1

    async def _poll(self, row: Record) -> None:
        key, number = row["key"], self.number_of(row["key"])
        with self._audit.working(Creature.SQUIRREL) as work:
            outcome = await fetch(
                self._web, self.addresses[key], row["validators"], self._clock.now()
            )
            if isinstance(outcome, Failed):
                await self._note_failure(row, outcome)
                said = "Feed {feed} could not be read: {cause}."
                work.finish(
                    "feed_polled", "failed", said, failed=True, feed=number, cause=outcome.cause
                )
                return
            filed = await self._file(row, outcome) if outcome else 0
            await self._pool.execute(
                "UPDATE feeds SET next_at = $2, held_until = NULL, failures = 0, "
                "failing_since = NULL, cause = NULL, reported = false WHERE key = $1",
                *(key, self._clock.now() + _EVERY),
            )
            work.finish(
                "feed_polled",
                "read" if outcome else "unchanged",
                "Feed {feed} had {entries} new entries.",
                feed=number,
                entries=filed,
            )

    async def _file(self, row: Record, changed: Changed) -> int:
        """The validators are kept last, so that no 304 can hide an entry that was not filed."""
        feed, now, seen = changed.feed, self._clock.now(), set(row["seen"])
        new = [
            NewPerception(
                id=f"feed-{entry.id}",
                kind=ARTICLE,
                source=feed.title,
                title=entry.title,
                text=entry.text,
                summary=entry.summary,
                link=entry.link,
                pictures=entry.pictures,
                feed=row["key"],
                at=min(entry.at or now, now),
            )
            for entry in feed.entries
            if seen.isdisjoint({entry.id, entry.guid})
        ]
        filed = (await self._context.perceive(new)).stored if new else 0
        keys = [key for entry in feed.entries for key in (entry.id, entry.guid) if key]
        await self._pool.execute(
            "UPDATE feeds SET validators = $2, seen = $3, was_read = true WHERE key = $1",
            *(row["key"], changed.validators, [*dict.fromkeys(keys + row["seen"])][:_MOST_SEEN]),
        )
        return filed

    async def _note_failure(self, row: Record, failed: Failed) -> None:
        now = self._clock.now()
        held_until = now + timedelta(seconds=failed.seconds_asked or 0)
        retry_at = now + _FIRST_RETRY * 2 ** min(row["failures"], _MOST_DOUBLINGS)
        await self._pool.execute(
            "UPDATE feeds SET next_at = $2, held_until = $3, failures = failures + 1, "
            "failing_since = coalesce(failing_since, $4), cause = $5 WHERE key = $1",
            *(row["key"], max(retry_at, held_until), held_until, now, failed.cause),
        )
