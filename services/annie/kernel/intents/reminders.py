"""Reminders in words."""

import re
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime

from annie.core.database import Pool
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.wire.reminders import Reminder
from annie.kernel.conversation.turns import last_exchange
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.promises.references import described_by, pointed_in_chat
from annie.kernel.queue.job import Job
from annie.kernel.reminders.book import ReminderBook
from annie.kernel.reminders.wording import Timed, confirmed, described, read_time

_ASKS = (
    r"(?:remind me|ping me|wake me(?: up)?"
    r"|(?:set|add|make|create) (?:me )?(?:a|an) (?:reminder|alarm))"
)
_REQUEST = re.compile(rf"(?P<before>.*?)\b(?P<verb>{_ASKS})\b(?P<after>.*)", re.I | re.S)
_WHEN = "When should I remind you?"
_MOST_LISTED = 20


def reminder_intents(book: ReminderBook, pool: Pool) -> list[Intent]:
    orders = _Orders(book, pool)
    return [
        Intent(
            "reminder_again",
            [
                r"reminder (?P<id>[0-9a-f]{24}) again (?P<when>.+)",
                r"(?:remind me )?again (?P<when>.+)",
                r"snooze(?: it| that)?(?P<when>(?: .+)?)",
            ],
            _explained(orders.again),
        ),
        Intent(
            "reminder_set",
            # "Remind me what she said" is a question.
            [rf"(?P<lead>(?:\S+ ){{0,6}}){_ASKS}(?! (?:wh(?!ile)|how\b|if\b))(?: .+)?"],
            _explained(orders.set),
            longest=1000,
        ),
        Intent(
            "reminder_list",
            [
                r"(?:(?:show|list)(?: me)? |what are |any )?(?:(?:my|the|all) )*reminders",
                r"what reminders (?:do i have|are set|have i set)",
            ],
            orders.list,
        ),
        Intent(
            "reminder_cancel",
            [r"(?:cancel|delete|remove|drop) (?P<it>.+)", r"stop reminding me (?P<it>.+)"],
            orders.cancel,
        ),
        Intent("reminder_when", [r"\S+(?: \S+){0,7}"], _explained(orders.answer_when)),
    ]


Handler = Callable[[dict[str, str], Job], Awaitable[Reply | None]]


def _explained(handle: Handler) -> Handler:
    async def explained(said: dict[str, str], job: Job) -> Reply | None:
        try:
            return await handle(said, job)
        except Refused as refusal:
            return Reply(str(refusal))

    return explained


class _Orders:
    def __init__(self, book: ReminderBook, pool: Pool) -> None:
        self._book = book
        self._pool = pool

    async def set(self, said: dict[str, str], job: Job) -> Reply | None:
        request, now = _REQUEST.match(job.message), self._now(job)
        lead = read_time(said["lead"], now) if said["lead"] else None
        if request is None or (said["lead"] and (lead is None or lead.rest)):
            return None  # "Why did you remind me…" asks for nothing.
        timed = read_time(f"{said['lead']} {request['after']}", now)
        if timed is None:
            is_question = re.match(r"\s*(?:of|about)\b", request["after"], re.IGNORECASE)
            return None if is_question else Reply(_WHEN)
        return await self._keep(timed.rest or _unnamed(request["verb"]), timed, job)

    async def answer_when(self, _said: dict[str, str], job: Job) -> Reply | None:
        asked, replied = await last_exchange(self._pool, job.session)
        if replied != _WHEN or not (request := _REQUEST.match(asked)):
            return None
        if (alone := read_time(job.message, self._now(job))) is None or alone.rest:
            return None
        timed = read_time(f"{job.message.strip('. ')}, {request['after']}", self._now(job)) or alone
        return await self._keep(timed.rest or _unnamed(request["verb"]), timed, job)

    async def again(self, said: dict[str, str], job: Job) -> Reply | None:
        ids = [said["id"]] if said.get("id") else await pointed_in_chat("that", self._pool, job)
        known = await self._book.known(ids or [])
        if len(known) != 1:
            return Reply("That reminder is gone.") if said.get("id") else None
        words = re.sub(r"^ ?(?:for )?(?=an? |\d+ [mh])", "in ", said["when"]) or "in 10 minutes"
        timed = read_time(words, self._now(job))
        return await self._keep(known[0].text, timed, job) if timed else None

    async def list(self, _said: dict[str, str], job: Job) -> Reply:
        reminders = await self._book.upcoming()
        return (
            self._numbered("Reminders:", reminders, job)
            if reminders
            else Reply("No reminders are set.")
        )

    async def cancel(self, said: dict[str, str], job: Job) -> Reply | None:
        is_explicit = "remind" in job.message.casefold()
        reference = re.sub(r"\b(?:reminder|alarm)$", "one", said["it"])
        reference = "that" if reference in ("the one", "my one") else reference
        reminders = {one.id: one for one in await self._book.upcoming()}
        meant = await pointed_in_chat(reference, self._pool, job)
        if meant is None and is_explicit:
            meant = described_by(reference, {key: one.text for key, one in reminders.items()})
        chosen = [reminders[key] for key in meant or [] if key in reminders]
        if is_explicit and reference == "that" and not chosen:
            chosen = [*reminders.values()]
        if len(chosen) > 1:
            return self._numbered("Which one? Say “cancel” with its number.", chosen, job)
        if not chosen:
            return Reply("No such reminder is set.") if is_explicit else None
        return Reply(f"Cancelled the reminder: {(await self._book.move(chosen[0].id, None)).text}.")

    async def _keep(self, text: str, timed: Timed, job: Job) -> Reply:
        reminder_id = derived_id("reminder", job.task_id)
        reminder = await self._book.add(reminder_id, text, timed.at, timed.recurrence)
        return Reply(confirmed(reminder, job.asked_at, self._book.zone), items=[reminder.id])

    def _numbered(self, heading: str, reminders: Sequence[Reminder], job: Job) -> Reply:
        shown, more = reminders[:_MOST_LISTED], len(reminders) - _MOST_LISTED
        lines = [
            f"{number}. {described(one, job.asked_at, self._book.zone)}"
            for number, one in enumerate(shown, 1)
        ]
        ending = [f"And {more} later ones."] * (more > 0)
        return Reply("\n".join([heading, *lines, *ending]), items=[one.id for one in shown])

    def _now(self, job: Job) -> datetime:
        return job.asked_at.astimezone(self._book.zone)


def _unnamed(verb: str) -> str:
    return "wake up" if verb.casefold().startswith("wake") else "it's time"
