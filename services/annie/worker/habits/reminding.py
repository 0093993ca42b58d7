"""One gentle note at a habit's usual time, only where the owner has asked for that."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import takewhile

from annie.core.creatures import Creature
from annie.core.wire.habits import DAY_NAMES, Habit, HabitQuery
from annie.core.wire.messages import Button, Draft
from annie.worker.routines.occasion import Occasion

_STILL_ABOUT_THEN = timedelta(minutes=90)
_DAYS_BETWEEN = (1, 1, 3, 7, 14, 28)
"""By how many notes in a row were not followed by the habit."""
_REMEMBERED_DAYS = 120
_WORDINGS = (
    "It's about the time you usually {}, if you feel like it.",
    "This is around when you like to {}, if today suits.",
    "A good moment to {}, if you'd like to.",
)


async def habit_note(occasion: Occasion) -> list[Draft]:
    now = occasion.now
    habits = (await occasion.context.habits(HabitQuery(now=now))).habits
    if not (due := [one for one in habits if one.consent == "remind" and is_its_time(one, now)]):
        return []
    notes = await occasion.sent("heartbeat", _REMEMBERED_DAYS)
    for habit in due:
        noted = [note.at.date() for note in notes if note.tags.get("habit") == habit.id]
        if has_rested(habit, noted, now.date()):
            occasion.audit.emit(
                Creature.BUTTERFLY,
                "habit_note_drafted",
                "drafted",
                "It is the usual time of {due} habits that the owner wants reminding of.",
                due=len(due),
            )
            return [_draft(habit, occasion)]
    return []


def has_rested(habit: Habit, noted: Sequence[date], today: date) -> bool:
    """`noted` are the days of its notes, newest first."""
    if not noted:
        return True
    done = {one.done_at.date() for one in habit.occurrences}
    ignored = len(list(takewhile(lambda day: day not in done, noted)))
    return (today - noted[0]).days >= _DAYS_BETWEEN[min(ignored, len(_DAYS_BETWEEN) - 1)]


def is_its_time(habit: Habit, now: datetime) -> bool:
    if habit.usual_time is None or DAY_NAMES[now.weekday()] not in habit.usual_days:
        return False
    usual = datetime.combine(now.date(), habit.usual_time, now.tzinfo)
    is_heard_of = habit.occurrences[-1].done_at.date() == now.date()
    return not is_heard_of and usual <= now < usual + _STILL_ABOUT_THEN


def _draft(habit: Habit, occasion: Occasion) -> Draft:
    today = occasion.now.date()
    return Draft(
        key=f"habit:{habit.id}:{today}",
        text=_WORDINGS[today.toordinal() % len(_WORDINGS)].format(habit.activity),
        buttons=[Button(label="Stop these", says=f"stop reminding me of habit {habit.id}")],
        cited=[one.segment for one in habit.occurrences],
        tags={"habit": habit.id},
        # The next heartbeat drafts it again, if it is still about the time.
        keeps_minutes=occasion.settings.heartbeat_minutes or 30,
    )
