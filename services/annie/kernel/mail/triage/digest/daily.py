"""The digest at its time of day, if something is new."""

from datetime import datetime, time, timedelta

from annie.core.database import transaction
from annie.core.wire.messages import Draft
from annie.kernel.mail.triage.digest.desk import Digest
from annie.kernel.mail.triage.digest.wording import daily
from annie.kernel.parts import Parts
from annie.kernel.preferences import preference, set_preference
from annie.kernel.routines.timetable import Timetable, Timing

KIND = "digest"
_THROUGH, _SPOKEN = "digest:through", "digest:spoken"
_LATENESS = timedelta(hours=8)
_TIME_TO_FETCH = timedelta(minutes=2)


class DailyDigest:
    def __init__(self, parts: Parts, digest: Digest) -> None:
        self._parts = parts
        self._digest = digest
        self._accounts = parts.accounts
        self._started_at = parts.clock.now()
        self._minute_seen: datetime | None = None
        self.timetable = Timetable(parts.settings, parts.pool)

    async def step(self) -> None:
        now = self._parts.clock.now()
        if (minute := now.replace(second=0, microsecond=0)) != self._minute_seen:
            if self._accounts.mail():
                await self._look(now)
            self._minute_seen = minute

    async def retime(self, at: time | None) -> datetime | None:
        """When the next will be."""
        now = self._parts.clock.now()
        await set_preference(self._parts.pool, _THROUGH, now.isoformat())  # Or it may seem missed.
        await self.timetable.set_time(KIND, at)
        times = Timing(_LATENESS, at).times_after(now, self._parts.settings.zone)
        return next((due for _, due in times), None)

    async def withdraw(self) -> None:
        """One that the gate still holds would only repeat what the owner has just asked for."""
        await self._parts.pool.execute(
            "UPDATE outbox SET state = 'dropped', reason = $2 "
            "WHERE kind = $1 AND state = 'waiting'",
            *(KIND, "The owner asked for it before it went."),
        )

    async def set_spoken(self, is_spoken: bool) -> None:
        """As with its time, the owner's words hold until the setting itself is changed."""
        said = {"is_spoken": is_spoken, "over": self._parts.settings.digest_spoken}
        await set_preference(self._parts.pool, _SPOKEN, said)

    async def _is_spoken(self) -> bool:
        said, setting = (
            await preference(self._parts.pool, _SPOKEN),
            self._parts.settings.digest_spoken,
        )
        return bool(said["is_spoken"] if said and said["over"] == setting else setting)

    async def _look(self, now: datetime) -> None:
        parts = self._parts
        through = await preference(parts.pool, _THROUGH)
        after = datetime.fromisoformat(through) if through else self._started_at
        timing = Timing(_LATENESS, await self.timetable.time_of(KIND))
        times = (
            at for _, at in timing.times_after(max(after, now - _LATENESS), parts.settings.zone)
        )
        due = first if (first := next(times, None)) and first <= now else None
        if due and due < self._started_at and now - self._started_at < _TIME_TO_FETCH:
            return  # She was off, and the night's mail is still on its way.
        draft = await self._draft(due, now) if due else None
        if due or not through:
            async with transaction(parts.pool) as connection:
                if draft:
                    await parts.outbox.propose(connection, KIND, draft)
                await set_preference(connection, _THROUGH, now.isoformat())
            parts.outbox.bell.ring()

    async def _draft(self, due: datetime, now: datetime) -> Draft | None:
        desk = await self._digest.desk(now)
        [(covered, on_its_way)] = await self._parts.pool.fetch(
            """
            SELECT (SELECT coalesce(max((manner->'tags'->>'through')::bigint), 0) FROM outbox
                    WHERE kind = $1 AND state IN ('sending', 'sent')),
                   ARRAY(SELECT jsonb_array_elements_text(manner->'items') FROM outbox
                         WHERE state = 'waiting')
            """,
            KIND,
        )
        # Of what did not fit into the last one, only new mail that needs the owner is carried over.
        news = [
            one
            for one in desk.untold()
            if one.sorted.id not in on_its_way
            and (one.seq > covered or (one.sorted.pile == "needs_you" and not one.is_backlog))
        ]
        if not news:
            return None
        reply = daily(desk, news)
        return Draft(
            key=due.isoformat(),
            text=reply.text,
            items=list(reply.items),
            buttons=list(reply.buttons),
            spoken=await self._is_spoken(),
            tags={"through": str(max(one.seq for one in news))},
            keeps_minutes=_LATENESS / timedelta(minutes=1),
        )
