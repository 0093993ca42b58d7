"""Working habits out from what was said, and keeping the owner's consent for each."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import groupby

from asyncpg import Record

from annie.context.habits.rhythm import times_a_week, usual_days, usual_time
from annie.context.log.ledger import Ledger
from annie.context.log.records import HabitConsented
from annie.context.rows import in_zone
from annie.core.audit import Auditor
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.database import Pool
from annie.core.errors import Refused
from annie.core.settings import Settings
from annie.core.wire.fields import to_utc
from annie.core.wire.habits import Consent, Habit, HabitQuery, Habits, Occurrence

_FEWEST_DAYS = 5
_RECENT = timedelta(weeks=8)
_OCCURRENCES = """
    WITH daily AS (
        SELECT DISTINCT ON (habit, (done_at AT TIME ZONE $3)::date) f.*, said_at, origin
        FROM habit_findings f JOIN segments s ON s.id = segment
        WHERE done_at > $1 AND said_at <= $2 AND habit = coalesce($4, habit)
        ORDER BY habit, (done_at AT TIME ZONE $3)::date, timed DESC, done_at, segment
    )
    SELECT daily.*, coalesce(consent, 'observe') AS consent
    FROM daily LEFT JOIN habit_consents USING (habit)
    WHERE habit IN (SELECT habit FROM daily GROUP BY habit HAVING count(*) >= $5)
    ORDER BY habit, done_at
"""


class HabitKeeper:
    def __init__(
        self, settings: Settings, clock: Clock, pool: Pool, ledger: Ledger, audit: Auditor
    ) -> None:
        self._zone = settings.zone
        self._clock = clock
        self._pool = pool
        self._ledger = ledger
        self._audit = audit

    async def page(self, query: HabitQuery) -> Habits:
        work = self._audit.glance(Creature.TORTOISE)
        habits = await self._habits(to_utc(query.now or self._clock.now(), self._zone))
        if habits:
            work.finish("habits_noticed", "noticed", "{habits} habits hold.", habits=len(habits))
        habits.sort(key=lambda one: (-len(one.occurrences), one.activity))
        return Habits(total=len(habits), habits=query.cut_from(habits))

    async def set_consent(self, habit_id: str, consent: Consent) -> Habit:
        # A habit that has lapsed may come back, so an old note's stop button must still work.
        fewest = 1 if consent != "remind" else _FEWEST_DAYS

        async def decide() -> tuple[HabitConsented, Habit]:
            if not (found := await self._habits(self._clock.now(), habit_id, fewest)):
                raise Refused(404, "There is no habit with that id.")
            return HabitConsented(habit=habit_id, consent=consent), found[0]

        with self._audit.working(Creature.TORTOISE) as work:
            habit = await self._ledger.write(decide)
            work.finish(
                "habit_consented",
                consent,
                "The owner changed what she may do about a habit from {before} to {after}.",
                before=habit.consent,
                after=consent,
            )
        return habit.model_copy(update={"consent": consent})

    async def _habits(
        self, now: datetime, only: str | None = None, fewest: int = _FEWEST_DAYS
    ) -> list[Habit]:
        rows = await self._pool.fetch(
            _OCCURRENCES, now - _RECENT, now, self._zone.key, only, fewest
        )
        return [self._habit(list(some)) for _, some in groupby(rows, lambda row: row["habit"])]

    def _habit(self, rows: Sequence[Record]) -> Habit:
        moments = [row["done_at"].astimezone(self._zone) for row in rows]
        days = [moment.date() for moment in moments]
        return Habit(
            id=rows[0]["habit"],
            activity=Counter(row["activity"] for row in rows).most_common(1)[0][0],
            consent=rows[0]["consent"],
            times_a_week=times_a_week(days),
            usual_days=usual_days(days),
            usual_time=usual_time(
                [at for at, row in zip(moments, rows, strict=True) if row["timed"]]
            ),
            occurrences=[Occurrence(**in_zone(row, self._zone)) for row in rows],
        )
