"""Reminders in words."""

import re
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime

from annie.core.database import Pool
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.wire.reminders import Reminder
from annie.core.words import folded_text
from annie.kernel.conversation.turns import last_exchange, last_reply
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.promises.references import described_by, is_several, pointed_in_chat
from annie.kernel.queue.job import Job
from annie.kernel.reminders.book import ReminderBook
from annie.kernel.reminders.requests import ASKS, Request, find_request
from annie.kernel.reminders.wording import Timed, confirmed, described, moved_time, read_time

ASKED_WHEN = "When should I remind you?"
_MOST_LISTED = 20
_MOVES = r"(?:move|change|push|postpone|reschedule)"
_MOVE = re.compile(
    rf"\bmake (?:it|that) (?P<made>.+)|\b{_MOVES} (?P<it>.+) to (?P<when>.+)",
    re.IGNORECASE,
)
# The list gives each one's day, so it answers for any day.
_SOMETIME = r"(?: (?:for|on|this|next)(?: \w+){1,2}| today| tonight| tomorrow| coming up)?"
_ALL = re.compile(r"(?:all (?:of )?)?(?:my |the )?(?:reminders|alarms)")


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
            explained(orders.again),
        ),
        Intent("reminder_set", [rf"(?:.+ )?{ASKS}(?: .+)?"], explained(orders.set), longest=1000),
        Intent(
            "reminder_list",
            [
                r"(?:(?:show|list)(?: me)? |what are |(?:do i have |are there )?any )?"
                rf"(?:(?:my|the|all) )*reminders(?: set)?{_SOMETIME}",
                rf"(?:what|which) reminders (?:do i have|are set|have i set){_SOMETIME}",
            ],
            orders.list,
        ),
        Intent(
            "reminder_cancel",
            [
                r"(?:cancel|delete|remove|drop|clear) (?P<it>.+)",
                r"(?:stop reminding|don't remind|do not remind) me (?P<it>.+)",
            ],
            orders.cancel,
        ),
        Intent(
            "reminder_move",
            [rf"(?:actually |no )?(?:{_MOVES} .+ to|make (?:it|that)) .+"],
            explained(orders.move),
        ),
        Intent("reminder_when", [r"\S+(?: \S+){0,7}"], explained(orders.answer_when)),
    ]


Handler = Callable[[dict[str, str], Job], Awaitable[Reply | None]]


def explained(handle: Handler) -> Handler:
    async def explaining(said: dict[str, str], job: Job) -> Reply | None:
        try:
            return await handle(said, job)
        except Refused as refusal:
            return Reply(str(refusal))

    return explaining


class _Orders:
    def __init__(self, book: ReminderBook, pool: Pool) -> None:
        self._book = book
        self._pool = pool

    async def set(self, _said: dict[str, str], job: Job) -> Reply | None:
        if not (request := find_request(job.message, self._now(job))):
            return None
        if timed := request.timed(self._now(job)):
            return await self._grant(request, timed, job)
        return None if request.may_be_a_question else Reply(ASKED_WHEN)

    async def answer_when(self, _said: dict[str, str], job: Job) -> Reply | None:
        asked, replied = await last_exchange(self._pool, job.session)
        now, answer = self._now(job), _with_lead(job.message)
        if replied != ASKED_WHEN or not (request := find_request(asked, now)):
            return None
        if (alone := read_time(answer, now)) is None or alone.rest:
            return None
        last = await last_reply(self._pool, job.session)
        before = [last.task_id] if last and last.task_id else []
        return await self._grant(request, request.timed(now, answer) or alone, job, before)

    async def again(self, said: dict[str, str], job: Job) -> Reply | None:
        ids = [said["id"]] if said.get("id") else await pointed_in_chat("that", self._pool, job)
        known = await self._book.known(ids or [])
        if len(known) != 1:
            return Reply("That reminder is gone.") if said.get("id") else None
        words = re.sub(r"^ ?(?:for )?(?=an? |\d+ [mh])", "in ", said["when"]) or "in 10 minutes"
        timed = read_time(words, self._now(job))
        if timed is None or timed.rest:
            return None
        if known[0].next_at and not (known[0].repeats or timed.recurrence):  # It has yet to go off.
            return self._confirmed(await self._book.move(known[0].id, timed.at), job)
        return await self._keep(known[0].text, timed, job, await self._book.asked_in(known[0].id))

    async def list(self, _said: dict[str, str], job: Job) -> Reply:
        reminders = await self._book.upcoming()
        return (
            self._numbered("Reminders:", reminders, job)
            if reminders
            else Reply("No reminders are set.")
        )

    async def cancel(self, said: dict[str, str], job: Job) -> Reply | None:
        chosen = await self._meant(said["it"], job)
        if len(chosen) > 1 and not (is_several(said["it"]) or _ALL.fullmatch(said["it"])):
            return self._numbered("Which one? Say “cancel” with its number.", chosen, job)
        if not chosen and not re.search(r"(?i)\bremind(?:ers?|ing)\b", job.message):
            return None
        if not chosen:
            listed = await self.list({}, job)
            return Reply(
                f"I cancelled nothing: none is like that.\n{listed.text}", items=listed.items
            )
        texts = [(await self._book.move(one.id, None)).text for one in chosen]
        text = f"Cancelled the reminder{'s' * (len(texts) > 1)}: {'; '.join(texts)}."
        return Reply(text, items=[one.id for one in chosen])

    async def move(self, _said: dict[str, str], job: Job) -> Reply | None:
        if not (order := _MOVE.search(job.message)):
            return None
        chosen = await self._meant(folded_text(order["it"] or "it"), job)
        if len(chosen) > 1:
            return self._numbered("Which one? Say it again with its number.", chosen, job)
        if not (chosen and (old := chosen[0].next_at)):
            return None
        at = moved_time(_with_lead(order["made"] or order["when"]), old, self._now(job))
        if at is None:
            return None
        if chosen[0].repeats:
            return Reply("That one repeats. Cancel it, and ask for it again with its new time.")
        return self._confirmed(await self._book.move(chosen[0].id, at), job)

    async def _meant(self, reference: str, job: Job) -> Sequence[Reminder]:
        reminders = {one.id: one for one in await self._book.upcoming()}
        if _ALL.fullmatch(reference):
            return [*reminders.values()]
        is_explicit = re.search(r"(?i)remind|\balarm\b", job.message) is not None
        reference = re.sub(r"\b(?:reminder|alarm)$", "one", reference)
        reference = "that" if reference in ("the one", "my one") else reference
        meant = await pointed_in_chat(reference, self._pool, job)
        if meant is None and is_explicit:
            meant = described_by(reference, {key: one.text for key, one in reminders.items()})
        chosen = [reminders[key] for key in meant or [] if key in reminders]
        return chosen or ([*reminders.values()] if is_explicit and reference == "that" else [])

    async def _grant(
        self, request: Request, timed: Timed, job: Job, before: Sequence[str] = ()
    ) -> Reply:
        unnamed = "wake up" if request.verb.startswith("wake") else "it's time"
        return await self._keep(timed.rest or unnamed, timed, job, before)

    async def _keep(self, text: str, timed: Timed, job: Job, before: Sequence[str]) -> Reply:
        """`before` are the earlier chats that its words come from."""
        asked_in = [*before, job.task_id]
        reminder_id = derived_id("reminder", job.task_id)
        reminder = await self._book.add(reminder_id, text, timed.at, timed.recurrence, asked_in)
        return self._confirmed(reminder, job)

    def _confirmed(self, reminder: Reminder, job: Job) -> Reply:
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


def _with_lead(when: str) -> str:
    """A bare "5" is a time only after "at"."""
    return re.sub(r"(?i)^(?=(?:\d\d?(?:[:.]\d\d)?)$)", "at ", when.strip(" .!"))
