"""The shape of the day in words: what is on, when she writes, and when she must not."""

import re
from datetime import datetime, time, timedelta
from functools import partial

from annie.core.calendars.wording import rest_of_the_day
from annie.core.dates import find_when, without_when
from annie.core.dates.saying import coming
from annie.core.dates.walls import midnight
from annie.kernel.calendars.wording import staleness
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.outbox.gate import ALWAYS, is_within
from annie.kernel.outbox.moments import Moments
from annie.kernel.outbox.quiet import quiet_until
from annie.kernel.promises.desk import PromiseDesk
from annie.kernel.queue.job import Job
from annie.kernel.reminders.book import ReminderBook
from annie.kernel.routines.runs import Runs

_DAY = timedelta(days=1)
_ROUTINE = r"(?:the |my )?(?:morning |evening |daily )?(?P<routine>briefing|reflection)s?(?: time)?"
_DAILY = r"(?:every (?:day|morning)|daily)"
_QUIET = r"quiet|do(?:n['’]t| not) disturb(?: me)?|leave me alone|mute|no (?:more )?nudges"


def day_intents(
    desk: PromiseDesk, book: ReminderBook, moments: Moments, runs: Runs
) -> list[Intent]:
    zone = desk.zone

    async def today(_said: dict[str, str], job: Job) -> Reply | None:
        now = job.asked_at.astimezone(zone)
        due = [one for one in await desk.open(now) if one.due and one.due.date() <= now.date()]
        reminders = [
            f"{one.next_at:%H:%M} {one.text}"
            for one in await book.upcoming()
            if one.next_at and one.next_at.date() == now.date()
        ]
        if not (due or reminders) and job.message.casefold().startswith("what"):
            return None  # Memory may know.
        listed = desk.numbered("Today:", due, now) if due else Reply("Nothing is due today.")
        events = await moments.agenda.between(now, midnight(now) + _DAY)
        lines = [listed.text, *["Reminders:"] * bool(reminders), *reminders]
        stale = staleness(await moments.agenda.stale(now), now, zone)
        lines += filter(None, [rest_of_the_day(events, now, zone), stale])
        return Reply("\n".join(lines), listed.citations, listed.items)

    async def quiet(_said: dict[str, str], job: Job) -> str | None:
        now = job.asked_at.astimezone(zone)
        words = re.split(rf"(?i)\b(?:{_QUIET})\b", job.message, maxsplit=1)[-1]
        if (until := quiet_until(words, now)) is None:
            return None
        await moments.keep_quiet(until)
        return f"Quiet until {coming(until, now, zone)}. Reminders and approvals will still come."

    async def unquiet(_said: dict[str, str], _job: Job) -> str:
        await moments.keep_quiet(None)
        return "Quiet is over."

    async def retime(said: dict[str, str], job: Job) -> str | None:
        name = said.get("routine") or "briefing"
        at = daily_time(job.message, name, job.asked_at.astimezone(zone))
        return None if at is None else await schedule(name, at, job)

    async def switch(is_on: bool, said: dict[str, str], job: Job) -> str:
        name = said["routine"]
        return await schedule(name, await runs.usual_time(name) if is_on else None, job)

    async def schedule(name: str, at: time | None, job: Job) -> str:
        await runs.retime(name, at)
        routine = next(one for one in await runs.routines() if one.name == name)
        if at is None or routine.next_at is None:
            return f"The {name} is off."
        first = coming(routine.next_at, job.asked_at, zone)
        is_held = name not in ALWAYS and is_within(moments.quiet_hours, at)
        held = " That is in your quiet hours, which will hold it back." * is_held
        return f"The {name} is now {routine.schedule}; the next is {first}.{held}"

    return [
        Intent(
            "today",
            [r"today|what(?:'s| is) (?:on|due)(?: for)? today|what do i have(?: on)? today|my day"],
            today,
        ),
        Intent("unquiet", [r"quiet off|(?:end|stop|cancel) (?:being |the )?quiet|unmute"], unquiet),
        Intent(
            "quiet",
            [rf"(?:be |keep |stay |go )?(?:{_QUIET})(?: .+)?"],
            quiet,
        ),
        Intent(
            "routine_time",
            [
                rf"brief me (?:{_DAILY} )?at .+",
                rf"(?:send|give|move|set|change)(?: me)? {_ROUTINE} (?:{_DAILY} )?(?:at|to) .+",
            ],
            retime,
        ),
        Intent(
            "routine_off",
            [rf"(?:turn off|stop|no more) {_ROUTINE}", rf"(?:turn )?{_ROUTINE} off"],
            partial(switch, False),
        ),
        Intent(
            "routine_on",
            [rf"(?:turn (?:back )?on|resume) {_ROUTINE}", rf"(?:turn )?{_ROUTINE} (?:back )?on"],
            partial(switch, True),
        ),
    ]


def daily_time(message: str, routine: str, now: datetime) -> time | None:
    """None unless the message ends in a time of day alone: "tomorrow at 8" is not every day."""
    typed = re.search(rf"(?i)\b(?:at|to) (.+?)(?: {_DAILY}| from now on|,? please)*\W*$", message)
    words = f"at {typed[1] if typed else ''}"
    when = find_when(words, midnight(now))
    if when is None or when.names_day or without_when(words, when):
        return None
    part = "in the evening" if routine == "reflection" else "in the morning"
    return (find_when(f"{words} {part}", midnight(now)) or when).at.time()
