import uuid
from typing import Annotated

from fastapi import APIRouter, Path, Query

from annie.core.clock import Clock
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.web import create_router
from annie.core.wire.fields import Id, Page, to_utc
from annie.core.wire.reminders import NewReminder, Reminder, Reminders
from annie.kernel.reminders.book import ReminderBook
from annie.kernel.reminders.wording import read_time


def reminder_routes(book: ReminderBook, clock: Clock) -> APIRouter:
    router = create_router()

    @router.get("/v1/reminders")
    async def list_reminders(page: Annotated[Page, Query()]) -> Reminders:
        """Reminders that are set, the soonest first."""
        return Reminders(reminders=await book.upcoming(page))

    @router.post("/v1/reminders")
    async def set_reminder(new: NewReminder) -> Reminder:
        """Set a reminder, once or recurring."""
        now = to_utc(new.now or clock.now(), book.zone).astimezone(book.zone)
        if not (timed := read_time(new.when, now)):
            raise Refused(422, "when: it names no time. Try “tomorrow at 9” or “every Monday”.")
        reminder_id = derived_id("reminder", new.request_id or uuid.uuid4())
        return await book.add(reminder_id, new.text, timed.at, timed.recurrence)

    @router.delete("/v1/reminders/{reminder_id}")
    async def cancel_reminder(reminder_id: Annotated[Id, Path()]) -> Reminder:
        """Cancel a reminder."""
        return await book.move(reminder_id, None)

    return router
