"""Each day's awakening: which pages, how far, and how it ended. Her presence follows from it."""

from dataclasses import astuple, dataclass, field
from datetime import date, datetime, time, timedelta

from asyncpg import Record

from annie.core.clock import Clock
from annie.core.database import Pool
from annie.core.dates import wall_time
from annie.core.settings import Settings
from annie.core.wire.awakening import Ending, Presence, Wakefulness
from annie.kernel.routines.timetable import Timetable

_KEPT_FOR = timedelta(days=30)
_DAY = timedelta(days=1)
_OVERSLEPT = timedelta(minutes=30)


@dataclass(frozen=True)
class Morning:
    day: date
    run: str | None
    taken_at: datetime
    began_at: datetime
    pages: list[str] = field(default_factory=list)
    read: list[str] = field(default_factory=list)
    ended_at: datetime | None = None
    ending: Ending | None = None


@dataclass(frozen=True)
class Night:
    began_at: datetime
    ends_at: datetime


def latest_night(now: datetime, journal_at: time | None, wakes_at: time) -> Night:
    """From the journal's time, or midnight, to the awakening's. `now` is in the owner's zone."""

    def around(at: time) -> list[datetime]:
        days = (now.date() + count * _DAY for count in (-1, 0, 1))
        return [wall_time(datetime.combine(day, at), now.tzinfo) for day in days]

    began_at = max(at for at in around(journal_at or time()) if at <= now)
    return Night(began_at, min(at for at in around(wakes_at) if at >= began_at))


class Mornings:
    """This is the only writer, so after `load` the latest is known without asking."""

    def __init__(self, settings: Settings, clock: Clock, pool: Pool) -> None:
        self._settings = settings
        self._clock = clock
        self._pool = pool
        self._is_loaded = False
        self._journal_at: time | None = None
        self._wakes_at: time | None = None
        self.latest: Morning | None = None

    async def load(self) -> None:
        if not self._settings.inner_life:
            return
        timetable = Timetable(self._settings, self._pool)
        self._journal_at = await timetable.time_of("journal")
        self._wakes_at = await timetable.time_of("awakening")
        if not self._is_loaded:
            query = "SELECT * FROM awakenings ORDER BY seq DESC LIMIT 1"
            self.latest, self._is_loaded = _morning(await self._pool.fetchrow(query)), True

    def night(self) -> Night:
        now = self._clock.now().astimezone(self._settings.zone)
        return latest_night(now, self._journal_at, self._wakes_at or time())

    def is_over(self) -> bool:
        """Whether a night has begun since the latest awakening ended."""
        ended_at = self.latest and self.latest.ended_at
        return self.latest is None or bool(ended_at and ended_at < self.night().began_at)

    def wakefulness(self) -> Wakefulness:
        # If no awakening comes, as when the worker is down, she is awake without one.
        is_night = self._wakes_at and self._clock.now() < self.night().ends_at + _OVERSLEPT
        presence: Presence = "asleep" if is_night and self.is_over() else "awake"
        if (morning := self.latest) is None:
            return Wakefulness(presence=presence)
        zone = self._settings.zone
        return Wakefulness(
            presence=presence if morning.ended_at else "waking",
            day=morning.day,
            began_at=morning.began_at.astimezone(zone),
            ended_at=morning.ended_at and morning.ended_at.astimezone(zone),
            ending=morning.ending,
            pages=len(morning.pages),
            pages_read=len(morning.read),
        )

    async def of(self, day: date) -> Morning | None:
        return _morning(await self._pool.fetchrow("SELECT * FROM awakenings WHERE day = $1", day))

    async def pages_before(self, day: date) -> set[str]:
        rows = await self._pool.fetch("SELECT unnest(pages) FROM awakenings WHERE day < $1", day)
        return {row[0] for row in rows}

    async def save(self, morning: Morning) -> None:
        await self._pool.execute(
            """
            WITH old AS (DELETE FROM awakenings WHERE began_at < $9 AND day <> $1)
            INSERT INTO awakenings VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (day)
            DO UPDATE SET (run, taken_at, began_at, pages, read, ended_at, ending, seq)
                = ($2, $3, $4, $5, $6, $7, $8, excluded.seq)
            """,
            *astuple(morning),
            morning.began_at - _KEPT_FOR,
        )
        self.latest = morning


def _morning(row: Record | None) -> Morning | None:
    return Morning(**{name: value for name, value in row.items() if name != "seq"}) if row else None
