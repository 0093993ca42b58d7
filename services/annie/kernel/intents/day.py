"""The shape of the day in words: what is on, when she writes, and when she must not."""

import re
from datetime import datetime, time, timedelta
from functools import partial

from annie.core.dates import find_when
from annie.core.dates.saying import coming
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.outbox.moments import Moments
from annie.kernel.promises.desk import PromiseDesk
from annie.kernel.queue.job import Job
from annie.kernel.reminders.book import ReminderBook
from annie.kernel.routines.runs import Runs

_ROUTINE = r"(?:the |my )?(?:morning |evening |daily )?(?P<routine>briefing|reflection)s?"
_DAILY = r"(?:every (?:day|morning)|daily)"
_USUAL_QUIET = timedelta(hours=2)
_UNITS = {"m": "minutes", "h": "hours", "d": "days"}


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
        lines = [listed.text, *["Reminders:"] * bool(reminders), *reminders]
        return Reply("\n".join(lines), listed.citations, listed.items)

    async def quiet(_said: dict[str, str], job: Job) -> str | None:
        now = job.asked_at.astimezone(zone)
        words = re.split(r"(?i)\b(?:quiet|disturb(?: me)?)\b", job.message)[-1].strip(" .!")
        if (until := _quiet_until(words, now)) is None:
            return None
        await moments.keep_quiet(until)
        return f"Quiet until {coming(until, now, zone)}. Reminders and approvals will still come."

    async def unquiet(_said: dict[str, str], _job: Job) -> str:
        await moments.keep_quiet(None)
        return "Quiet is over."

    async def retime(is_off: bool, said: dict[str, str], job: Job) -> str | None:
        name = said.get("routine") or "briefing"
        part = "in the morning" if name == "briefing" else "in the evening"
        typed = re.search(r"(?i)\b(?:at|to) (\S*\d.*?|\S+.*?)(?: every.*| daily)?\W*$", job.message)
        midnight = datetime.combine(job.asked_at.astimezone(zone), time(), zone)
        when = typed and (
            find_when(
                f"at {typed[1]}" + f" {part}" * (not re.search(r"(?i)[ap]\.?m", typed[1])), midnight
            )
        )
        if not is_off and not (when and not when.all_day):
            return None
        await runs.retime(name, None if is_off or not when else when.at.time())
        routine = next(one for one in await runs.routines() if one.name == name)
        if routine.next_at is None:
            return f"The {name} is off."
        first = coming(routine.next_at, job.asked_at, zone)
        return f"The {name} is now {routine.schedule}; the next is {first}."

    return [
        Intent(
            "today",
            [r"today|what(?:'s| is) (?:on|due)(?: for)? today|what do i have(?: on)? today|my day"],
            today,
        ),
        Intent("unquiet", [r"quiet off|(?:end|stop|cancel) (?:being |the )?quiet|unmute"], unquiet),
        Intent(
            "quiet",
            [r"(?:(?:be |keep |stay |go )?quiet|do(?:n't| not) disturb(?: me)?)(?: .+)?"],
            quiet,
        ),
        Intent(
            "routine_time",
            [
                rf"brief me (?:{_DAILY} )?at .+",
                rf"(?:send|give|move|set|change)(?: me)? {_ROUTINE} (?:{_DAILY} )?(?:at|to) .+",
            ],
            partial(retime, False),
        ),
        Intent(
            "routine_off",
            [rf"(?:turn off|stop|no more) {_ROUTINE}", rf"(?:turn )?{_ROUTINE} off"],
            partial(retime, True),
        ),
    ]


def _quiet_until(words: str, now: datetime) -> datetime | None:
    if not words:
        return now + _USUAL_QUIET
    words = re.sub(r"(?i)\b(\d+) ?([mhd])$", lambda m: f"{m[1]} {_UNITS[m[2].lower()]}", words)
    words = re.sub(r"(?i)^(?:for )?(?=(?:\S+ ){1,3}(?:min|hour|day|week))", "in ", words)
    when = find_when(words, now)
    if when and when.all_day and re.match(r"(?i)(?:un)?till?\b", words):
        return max(datetime.combine(when.at, time(), now.tzinfo), now)  # Until that day begins.
    return when.at if when else None
