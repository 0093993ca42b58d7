"""The routines, by the names that the kernel's timetable has for them."""

from annie.core.wire.messages import Draft
from annie.worker.awakening.routine import awakening
from annie.worker.briefing.morning import briefing
from annie.worker.comic.daily import comic
from annie.worker.cycle.routine import cycle
from annie.worker.habits.reminding import habit_note
from annie.worker.journal.routine import journal
from annie.worker.nudges.heartbeat import nudge
from annie.worker.reflection.evening import reflection
from annie.worker.review.routine import review
from annie.worker.routines.occasion import Occasion, Routine
from annie.worker.upkeep.routine import upkeep
from annie.worker.wonder.daily import wonder


async def heartbeat(occasion: Occasion) -> list[Draft]:
    return await nudge(occasion) or await habit_note(occasion)


ROUTINES: dict[str, Routine] = {
    "heartbeat": heartbeat,
    "briefing": briefing,
    "wonder": wonder,
    "comic": comic,
    "reflection": reflection,
    "cycle": cycle,
    "journal": journal,
    "awakening": awakening,
    "review": review,
    "upkeep": upkeep,
}
