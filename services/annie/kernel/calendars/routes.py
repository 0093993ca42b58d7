from datetime import UTC, datetime, time, timedelta
from typing import Annotated

from fastapi import APIRouter, Query

from annie.core.background import Step
from annie.core.clock import Clock
from annie.core.errors import Refused
from annie.core.wire.calendar import CalendarEvents, CalendarQuery
from annie.core.wire.fields import to_utc
from annie.kernel.calendars.agenda import Agenda

_WEEK = timedelta(days=7)
_LONGEST = timedelta(days=367)


def calendar_routes(agenda: Agenda, refresh: Step, clock: Clock) -> APIRouter:
    router, zone = APIRouter(prefix="/v1/calendar"), agenda.zone

    @router.get("")
    async def list_events(query: Annotated[CalendarQuery, Query()]) -> CalendarEvents:
        """The events that overlap a span of at most a year: by default, a week from today."""
        now = clock.now()
        today = datetime.combine(now.astimezone(zone), time(), zone).astimezone(UTC)
        since = to_utc(query.since, zone) if query.since else today
        until = to_utc(query.until, zone) if query.until else since + _WEEK
        if not timedelta() <= until - since <= _LONGEST:
            raise Refused(422, "`until` must be after `since`, and at most a year after it.")
        events = await agenda.between(since, until)
        return CalendarEvents(
            total=len(events),
            events=query.cut_from(events),
            calendars=await agenda.calendars(),
            stale=[*await agenda.stale(now)],
        )

    @router.post("/refresh")
    async def refresh_calendars() -> CalendarEvents:
        """Read every calendar now, and list the coming week."""
        await refresh()
        return await list_events(CalendarQuery())

    return router
