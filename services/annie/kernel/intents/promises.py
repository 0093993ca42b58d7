"""Promises in words."""

import re
from datetime import datetime, time, timedelta
from functools import partial

from annie.core.database import Pool
from annie.core.dates import find_when, without_when
from annie.core.dates.saying import coming
from annie.core.errors import Refused
from annie.core.wire.findings import Direction
from annie.core.wire.promises import NewPromise, PromiseChange
from annie.core.words import folded_text, folded_words
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.promises.desk import PromiseDesk, as_due
from annie.kernel.promises.references import described_by, is_several, pointed_in_chat
from annie.kernel.queue.job import Job

_IT = r"(?P<it>.+?)"
_POINTED = (
    r"(?P<it>.*\b(?:promise|one|number)\b.*|that|this|it|both|\d(?: (?:and )?\d)*"
    r"|the (?:first|second|third|fourth|fifth|last))"
)
_WHO = r"(?P<person>(?!to |anyone|anybody|people)\S+(?: \S+)?)"
_STILL = r"(?: (?:still|currently))?"
_NOW = r"(?: (?:right now|at the moment|today|this week|people|anyone|anybody))?"
_DONE = r"(?:done|kept|finished|completed?|sorted)"
_DICTATED = re.compile(
    r"promise\b\s*(?P<lead>[\s:,-]*(?:to |(?:that )?I(?:['’]ll| will) )?)(?P<what>.*)", re.I | re.S
)
_DICTATING = r"(?:add|new|note|track) (?:a |the )?promise"
_PLAINLY_AN_ORDER = re.compile(r"promise|\bmark .+ as \w+\W*$", re.I | re.S)
_MORNING = time(9)


def promise_intents(desk: PromiseDesk, pool: Pool) -> list[Intent]:
    orders = _Orders(desk, pool)

    def listing(direction: Direction | None, *phrases: str) -> Intent:
        async def handle(said: dict[str, str], job: Job) -> Reply | None:
            listed = await desk.listing(job.asked_at, direction, person := said.get("person", ""))
            # A debt that nobody promised to pay may still have been spoken of.
            return None if person and not listed.items else listed

        return Intent(f"promises_{direction or 'open'}", phrases, handle)

    def setting(state: str, *phrases: str) -> Intent:
        change = PromiseChange.model_validate({"state": state})
        return Intent(f"promise_{state}", phrases, partial(orders.change, change))

    return [
        listing(
            "by_owner",
            rf"what(?: else)? do i{_STILL} (?:owe|(?:have|need) to do){_NOW}",
            rf"what (?:have|did) i promised?(?: to do)?{_NOW}",
            rf"(?:whom? do i{_STILL} owe|do i{_STILL} owe(?: anyone| anybody)? anything){_NOW}",
            rf"what do i{_STILL} owe {_WHO}",
            rf"what have i promised {_WHO}",
            rf"do i{_STILL} owe {_WHO} anything",
            r"(?:remind|tell|show) me what i (?:owe|promised)|what(?:'s| is) on my plate",
        ),
        listing(
            "to_owner",
            rf"who{_STILL} owes me(?: (?:something|anything|what))?{_NOW}",
            rf"(?:what|who) am i{_STILL} (?:owed|waiting (?:for|on)){_NOW}",
            rf"(?:what do (?:people|others)|does any(?:one|body)){_STILL} owe me(?: anything)?",
            rf"what (?:does|has) {_WHO}{_STILL} (?:owe|promised) me",
            rf"does {_WHO}{_STILL} owe me anything",
        ),
        listing(
            None,
            r"(?:(?:show|list|tell)(?: me)? |what are |any )?(?:(?:my|the|all|open) )*promises",
            r"what promises (?:are (?:still )?open|do i have|have i made|did i make)",
        ),
        Intent(
            "promises_due",
            [
                r"(?:what(?:'s| is)|(?:is )?anything) (?:overdue|due (?P<when>.+))",
                r"what do i (?:have|need) to do (?P<when>.+)",
            ],
            orders.due,
        ),
        Intent("promise_add", [rf"{_DICTATING}(?: .+)?"], orders.add),
        setting(
            "kept",
            rf"mark {_IT} (?:as )?{_DONE}",
            rf"(?:i'm |i am )?(?:done with|tick off|cross off|i kept|i've kept) {_IT}",
            # Neither "close the gate" nor "the deck is done" says that a promise was kept.
            rf"close {_POINTED}",
            rf"{_POINTED}(?: is| are|'s) {_DONE}",
            r"(?:i did|i've done|i have done) (?P<it>that|it|the \w+ one|number \w+)",
            r"(?P<it>\d|number \w+|) ?done",
        ),
        setting(
            "dismissed",
            rf"{_IT}(?: is|'s| was)(?: not| never|n't) a promise",
            rf"dismiss {_IT}",
            r"not a promise|i (?:never promised|didn't promise) that",
        ),
        # "Cancel the dentist" asks for more than dropping a promise to book one.
        setting(
            "cancelled", r"(?:cancel|drop) (?P<it>.*\bpromise\b.*|(?:the |number )?\w+(?: one)?)"
        ),
        setting(
            "open", rf"(?:reopen|re open) {_IT}", r"(?P<it>that|it)(?: is|'s)(?: not|n't) done"
        ),
        Intent("promise_snooze", [r"snooze(?: (?P<it>.+))?"], orders.snooze),
        Intent("promise_move", [r"(?:move|push|postpone|reschedule) (?P<it>.+)"], orders.move),
    ]


class _Orders:
    def __init__(self, desk: PromiseDesk, pool: Pool) -> None:
        self._desk = desk
        self._pool = pool

    async def due(self, said: dict[str, str], job: Job) -> Reply | None:
        now = self._local(job)
        if not (period := said["when"]):
            return await self._desk.due_by(now, now, "overdue")
        words = f"by {re.sub(r'^(?:by|on) ', '', period)}"
        when = find_when(words, now)
        if not when or set(folded_words(without_when(words, when))) - {"by"}:
            return None
        end = datetime.combine(when.at.date(), time.max, now.tzinfo) if when.all_day else when.at
        by = coming(end, now, self._desk.zone, all_day=when.all_day)
        due = await self._desk.due_by(end, now, f"due by {by}")
        return due if due.items else None  # A bill that is due is a fact, and no promise.

    async def add(self, _said: dict[str, str], job: Job) -> Reply | None:
        if not (dictated := _DICTATED.search(job.message)):
            return None
        if re.match(r"(?i)\W*new", job.message) and dictated["what"] and not dictated["lead"]:
            return None  # "New promise rings are in."
        what = dictated["what"]
        when = find_when(what, self._local(job))
        what = (without_when(what, when) if when else what).strip(" .!,")
        if not what:
            return Reply("What is the promise? Say, for instance, “add a promise to call Dad”.")
        new = NewPromise(what=what, due=when and as_due(when), request_id=job.task_id)
        return await self._desk.add(new, job.asked_at)

    async def snooze(self, said: dict[str, str], job: Job) -> Reply | None:
        now = self._local(job)
        words = re.sub(r"\bfor (?=(?:an?|\d+|\w+) (?:minute|hour|day|week))", "in ", _after(job))
        when = find_when(words, now)
        tomorrow = now + timedelta(days=1)
        until = when.at if when else tomorrow
        if when is None or when.all_day:
            until = datetime.combine(until.date(), _MORNING, now.tzinfo)
        reference = without_when(words, when) if when else words
        return await self.change(PromiseChange(snoozed_until=until), _as_said(reference), job)

    async def move(self, _said: dict[str, str], job: Job) -> Reply | None:
        # Split first: "the second" would read as a day of the month.
        parts = re.fullmatch(r"(.+) (?:to|until|till) (.+)", _after(job), re.I | re.S)
        when = parts and find_when(f"by {parts[2]}", self._local(job))
        if not (parts and when):
            return None
        return await self.change(PromiseChange(due=as_due(when)), _as_said(parts[1]), job)

    async def change(self, change: PromiseChange, said: dict[str, str], job: Job) -> Reply | None:
        if job.message.rstrip().endswith("?") and not re.match(r"(?i)\W*[cw]", job.message):
            return None
        reference, now = said.get("it", ""), job.asked_at
        among = self._desk.closed if change.state == "open" else self._desk.open
        promises = {promise.id: promise for promise in await among(now)}
        meant = await pointed_in_chat(reference, self._pool, job)
        is_explicit = _PLAINLY_AN_ORDER.search(job.message) is not None
        if meant is None and (is_explicit or change.state != "cancelled"):
            texts = {key: f"{one.what} {one.with_ or ''}" for key, one in promises.items()}
            meant = described_by(reference, texts)
        if not meant:
            state = "closed" if change.state == "open" else "open"
            return Reply(f"I know of no such {state} promise.") if is_explicit else None
        if len(meant) > 1 and not is_several(reference):
            choices = [promises[key] for key in meant if key in promises]
            return self._desk.numbered("Which one? Say it again with its number.", choices, now)
        try:
            replies = [await self._desk.change(one, change, now) for one in meant]
        except Refused:  # What was listed is no promise, or has been forgotten.
            return Reply("That is not a promise that I hold.")
        citations = [citation for reply in replies for citation in reply.citations]
        return Reply("\n".join(reply.text for reply in replies), citations, meant)

    def _local(self, job: Job) -> datetime:
        return job.asked_at.astimezone(self._desk.zone)


def _after(job: Job) -> str:
    """The message as it was typed, after its verb."""
    verb = re.search(r"(?i)\b(?:snooze|move|push|postpone|reschedule)\b\s*", job.message)
    return job.message[verb.end() :].strip(" .!?") if verb else ""


def _as_said(reference: str) -> dict[str, str]:
    plain = folded_text(reference)
    return {"it": re.sub(r"(?:^| )(?:until|till|to|back|please)$", "", plain)}
