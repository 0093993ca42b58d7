"""Finding out what the gate needs to know."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta

from annie.core.clients import ContextClient
from annie.core.database import Pool
from annie.core.errors import Refused
from annie.core.settings import Settings
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.segments import SegmentQuery
from annie.core.wire.temper import CYCLE
from annie.kernel.calendars.agenda import Agenda
from annie.kernel.listening.keeper import Levels
from annie.kernel.outbox.gate import ALWAYS, EXPECTED, PRESSING, Moment
from annie.kernel.outbox.reachings import reachings_at
from annie.kernel.preferences import preference, set_preference
from annie.kernel.trust.domains import is_lowered

_SHORTEST_LULL = timedelta(minutes=5)
_CHAT_LULL = timedelta(minutes=1)
_IGNORED_WITHIN = timedelta(days=3)


class Moments:
    def __init__(
        self, settings: Settings, pool: Pool, context: ContextClient, levels: Levels
    ) -> None:
        self._settings = settings
        self._pool = pool
        self._context = context
        self._levels = levels
        self.agenda = Agenda(settings, pool)
        self.zone = settings.zone
        self.quiet_hours = settings.quiet_times

    async def at(self, now: datetime, promises: Sequence[str]) -> Moment:
        settings, zone = self._settings, self._settings.zone
        now = now.astimezone(zone)
        answered_at = await self._pool.fetchval(
            "SELECT at FROM turns WHERE session = 'owner:' AND role = 'user' AND at <= $1 "
            "ORDER BY seq DESC LIMIT 1",
            now,
        )
        # That she is ignored when she reaches out is no reason to send fewer nudges.
        [(today, last, last_nudge, unanswered)] = await self._pool.fetch(
            """
            SELECT count(*) FILTER (WHERE at >= $2), max(at), max(at) FILTER (WHERE kind <> $6),
                count(*) FILTER (WHERE kind <> $6 AND at > coalesce($3::timestamptz, '-infinity'))
            FROM outbox WHERE state IN ('sending', 'sent') AND kind <> ALL($4)
                AND at <= $1 AND at > $1::timestamptz - $5::interval
            """,
            *(now, datetime.combine(now, time(), zone), answered_at),
            *([*ALWAYS, *EXPECTED, *PRESSING], _IGNORED_WITHIN, CYCLE),
        )
        if unanswered and await self._was_acted_on(last_nudge):
            unanswered = 0
        is_chatting = answered_at is not None and now - answered_at < _CHAT_LULL
        is_humbled = await is_lowered(self._pool, "messages", now)
        return Moment(
            now=now,
            quiet_hours=self.quiet_hours,
            budget=min(settings.daily_messages, 1) if is_humbled else settings.daily_messages,
            cooldown=timedelta(minutes=settings.cooldown_minutes),
            quiet_until=await self.quiet_until(),
            meeting_until=await self.agenda.meeting_ends(now),
            is_talking=is_chatting or await self._is_talking(now),
            in_background=(await self._levels.at(now)).in_company,
            is_settled=any([await self._is_settled(promise, now) for promise in promises]),
            sent_today=today,
            last_sent_at=last,
            unanswered=unanswered,
            spontaneous=settings.inner_life and settings.spontaneous,
            reachings=await reachings_at(self._pool, now, now.date()),
        )

    async def quiet_until(self) -> datetime | None:
        until = await preference(self._pool, "quiet_until")
        return datetime.fromisoformat(until).astimezone(self._settings.zone) if until else None

    async def keep_quiet(self, until: datetime | None) -> None:
        await set_preference(self._pool, "quiet_until", until and until.isoformat())

    async def _is_settled(self, promise_id: str, now: datetime) -> bool:
        try:
            promise = await self._context.promise(promise_id)
        except Refused:
            return True  # Forgotten.
        is_snoozed = promise.snoozed_until is not None and promise.snoozed_until > now
        return is_snoozed or promise.state not in ("open", "expired")

    async def _was_acted_on(self, sent_at: datetime) -> bool:
        """Doing what a nudge was about is an answer to it."""
        manner = await self._pool.fetchval(
            "SELECT manner FROM outbox WHERE kind = 'heartbeat' AND at = $1 "
            "AND state IN ('sending', 'sent')",
            sent_at,
        )
        return any(
            [await self._is_settled(item, sent_at) for item in (manner or {}).get("items", [])]
        )

    async def _is_talking(self, now: datetime) -> bool:
        since = now - max(self._settings.gap, _SHORTEST_LULL)
        query = SegmentQuery(since=since, until=now + timedelta(seconds=1), limit=MAX_PAGE)
        recent = (await self._context.segments(query)).segments
        return any(segment.origin == "overheard" for segment in recent)
