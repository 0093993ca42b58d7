"""The routines, and their times in the owner's zone."""

import random
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from annie.core.database import Pool
from annie.core.dates import wall_time
from annie.core.setting_checks import time_of_day
from annie.core.settings import Settings
from annie.core.wire.temper import CYCLE
from annie.core.wire.upkeep import UPKEEP
from annie.kernel.preferences import preference, set_preference

_CYCLE_MINUTES = 4, 45


@dataclass(frozen=True)
class Timing:
    lateness: timedelta
    """How long after its time a run is still worth making."""
    at: time | None = None
    every: timedelta | None = None
    follows: str | None = None
    between: tuple[int, int] | None = None
    """The fewest and the most minutes from one run to the next."""

    def __str__(self) -> str:
        if self.between:
            return "every {} to {} minutes".format(*self.between)
        if self.every:
            return f"every {self.every // timedelta(minutes=1)} minutes"
        if self.follows:
            return f"after the {self.follows}"
        return "off" if self.at is None else f"daily at {self.at:%H:%M}"

    def times_after(self, moment: datetime, zone: ZoneInfo) -> Iterator[tuple[str, datetime]]:
        """Each with a name that it alone has: a daily routine fires once in a local day."""
        if self.between:
            # Drawn from the moment of the last, so that a restart comes to the same time.
            minutes = random.Random(moment.timestamp()).randint(*self.between)
            due = (moment.timestamp() // 60 + minutes) * 60
            yield uuid.uuid4().hex, datetime.fromtimestamp(due, zone)
        if self.every:
            seconds = self.every.total_seconds()
            due = moment.timestamp() // seconds * seconds
            while True:
                due += seconds
                yield str(due), datetime.fromtimestamp(due, zone)
        day = moment.astimezone(zone).date()
        while self.at is not None:
            if (
                at := wall_time(datetime.combine(day, self.at), zone)
            ).timestamp() > moment.timestamp():
                yield day.isoformat(), at
            day += timedelta(days=1)


class Timetable:
    def __init__(self, settings: Settings, pool: Pool) -> None:
        self._settings = settings
        self._pool = pool

    async def timings(self) -> dict[str, Timing]:
        settings, morning = self._settings, timedelta(hours=5)
        pulse = timedelta(minutes=settings.heartbeat_minutes)
        return {
            "heartbeat": Timing(pulse, every=pulse or None),
            "briefing": Timing(morning, await self.time_of("briefing")),
            "wonder": Timing(morning, follows="briefing" if settings.wonder else None),
            "comic": Timing(morning, follows="briefing" if settings.comic else None),
            "reflection": Timing(timedelta(hours=3), await self.time_of("reflection")),
            CYCLE: Timing(
                timedelta(minutes=max(_CYCLE_MINUTES)),
                between=_CYCLE_MINUTES if settings.inner_life else None,
            ),
            "review": Timing(timedelta(hours=3), await self._inner_time("review")),
            "journal": Timing(timedelta(hours=20), await self._inner_time("journal")),
            "awakening": Timing(morning, await self._inner_time("awakening")),
            # However long the machine slept, the latest night is made up, and no other.
            UPKEEP: Timing(timedelta(days=1), await self.time_of(UPKEEP)),
        }

    async def set_time(self, routine: str, at: time | None) -> None:
        """The owner's words hold until the setting itself is changed."""
        said = {"at": "off" if at is None else f"{at:%H:%M}", "over": self._setting(routine)}
        await set_preference(self._pool, f"time:{routine}", said)

    async def usual_time(self, routine: str) -> time:
        """Its time now; if it is off, that of its setting or else the default."""
        setting = self._setting(routine)
        default = Settings.model_fields[f"{routine}_time"].default
        return await self.time_of(routine) or time_of_day(default if setting == "off" else setting)

    async def time_of(self, routine: str) -> time | None:
        said, setting = await preference(self._pool, f"time:{routine}"), self._setting(routine)
        chosen = said["at"] if said and said["over"] == setting else setting
        return None if chosen == "off" else time_of_day(chosen)

    async def _inner_time(self, routine: str) -> time | None:
        return await self.time_of(routine) if self._settings.inner_life else None

    def _setting(self, routine: str) -> str:
        return str(getattr(self._settings, f"{routine}_time"))
