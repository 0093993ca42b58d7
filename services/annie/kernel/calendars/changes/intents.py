"""The commands that add and move events, and the answers to her questions about them."""

from collections.abc import Awaitable, Callable

from annie.core.errors import Refused
from annie.kernel.calendars.changes.add_orders import ADDS
from annie.kernel.calendars.changes.adding import Adding
from annie.kernel.calendars.changes.approving import Approving
from annie.kernel.calendars.changes.declining import plainly_declined
from annie.kernel.calendars.changes.move_orders import MOVES
from annie.kernel.calendars.changes.moving import Moving
from annie.kernel.calendars.changes.planner import Planner
from annie.kernel.calendars.changes.plans import ADD_EVENT, MOVE_EVENT
from annie.kernel.calendars.changes.questions import open_question
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.parts import Parts
from annie.kernel.queue.job import GaveUp, Job

_LEAD = r"(?:\S+ ){0,5}"
_LONGEST = 500


def change_intents(parts: Parts, planner: Planner) -> list[Intent]:
    approving = Approving(parts, planner)
    adding, moving = Adding(parts, planner, approving), Moving(parts, planner, approving)
    answers = {
        "time": adding.answer_time,
        "calendar": adding.answer_calendar,
        "event": moving.answer_event,
        "destination": moving.answer_destination,
    }

    async def answer(job: Job) -> Reply | None:
        if "?" in job.message or not await planner.agenda.is_connected():
            return None
        question = await open_question(parts.pool, job)
        return await answers[question.about](question, job) if question else None

    def intent(name: str, phrase: str, begin: Callable[[Job], Awaitable[Reply | None]]) -> Intent:
        async def handle(_said: dict[str, str], job: Job) -> Reply | None:
            try:
                return await (begin if job.is_live else approving.resume)(job)
            except Refused as refusal:
                if job.is_live:
                    return Reply(str(refusal))
                raise GaveUp(str(refusal)) from None

        return Intent(name, [phrase], handle, longest=_LONGEST, resumes=True)

    orders = {
        ADD_EVENT: intent("event_add", rf"(?:.* )?(?:{ADDS}|calendar) .+", adding.order),
        MOVE_EVENT: intent("event_move", rf"{_LEAD}{MOVES} .+", moving.order),
    }
    return [
        *(one for tool, one in orders.items() if not parts.forbids(tool)),
        *plainly_declined(parts),
        intent("event_answer", r"\S+(?: \S+){0,11}", answer),
    ]
