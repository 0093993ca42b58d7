"""Orders about events that she cannot carry out. Merely noted, they would seem to be done."""

import re
from dataclasses import dataclass
from datetime import datetime

from annie.core.wire.calendar import CalendarEvent
from annie.core.words import folded_text
from annie.kernel.calendars.changes.add_orders import IN_A_CALENDAR
from annie.kernel.calendars.changes.finding import events_named, is_only_a_time
from annie.kernel.calendars.changes.slots import LENGTH
from annie.kernel.calendars.finding import is_plainly, stems_of
from annie.kernel.calendars.spans import span_of
from annie.kernel.intents.politeness import bare_order
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.parts import Parts
from annie.kernel.promises.references import pointed_in_chat
from annie.kernel.queue.job import Job

_DELETE, _EDIT, _RENAME = "delete events", "edit an event's details", "rename events"
_LENGTH, _GUESTS = "change how long an event lasts", "change an event's guests"
_ANSWER, _MOVE = "answer invitations", "move events in that way"
_IT = r"(?P<it>.+?)"
_FIELD = r"(?:location|place|venue|room|address|notes?|description|agenda|link|colou?r|end time)"
_MORE = r"(?: (?:to|by|as|with|for|and|until|till|into|from) .+)?"
# What is asked, whether its verb has everyday uses too, and how it is said.
_ORDERS = [
    (what, is_everyday, re.compile(pattern, re.IGNORECASE))
    for what, is_everyday, pattern in (
        (_RENAME, False, rf"(?:rename|retitle|change the (?:name|title) of) {_IT}{_MORE}"),
        (_RENAME, False, r"(?:rename|retitle) (?P<it>(?:the |my )?\S+) .+"),
        (_EDIT, False, rf"(?:change|set|update|add) (?:the |an? )?{_FIELD} (?:of|for|to|on) {_IT}"
                       rf"(?:: .+|{_MORE})"),
        (_EDIT, False, rf"(?:change|set|update) {_IT} (?:{_FIELD}|name|title){_MORE}"),
        (_GUESTS, False, rf"(?:un|dis)?invite .+? (?:to|from) {_IT}"),
        (_GUESTS, True, rf"(?:add .+? to|(?:remove|drop) .+? from) {_IT}"),
        (_ANSWER, False, rf"(?:accept|decline|rsvp(?: yes| no)?(?: to| for)?) "
                         rf"(?:the invit\w+ (?:to|for) )?{_IT}(?: invit\w+)?"),
        (_LENGTH, False, rf"(?:extend|shorten|lengthen) {_IT}{_MORE}"),
        (_LENGTH, False, rf"make {_IT} (?:{LENGTH}(?: long\w*| shorter)?|longer|shorter)"),
        (_EDIT, True, rf"(?:make|mark) {_IT} (?:as )?(?:private|free|busy|tentative|all.day"
                      r"|recurring|weekly|daily|monthly|repeat.*)"),
        (_DELETE, False, rf"(?:cancel|delete|call off|scrap|unschedule) {_IT}(?:,.+| and .+)?"),
        (_DELETE, True, rf"(?:remove|drop|skip|clear(?: out)?|wipe|empty|free up|get rid of) {_IT}"
                        r"(?:,.+| and .+)?"),
        (_MOVE, False, rf"(?:reschedule|postpone) {_IT}{_MORE}"),
        (_MOVE, True, rf"(?:swap|switch|move|push|shift|bump) {_IT}(?: back| forward)?{_MORE}"),
        (_EDIT, True, rf"(?:change|edit|update|duplicate|copy|merge|split) {_IT}{_MORE}"),
    )
]  # fmt: skip
_VERBS = (
    r"rename|retitle|change|set|update|add|(?:un|dis)?invite|remove|drop|accept|decline|rsvp"
    r"|extend|shorten|lengthen|make|mark|cancel|delete|call|scrap|unschedule|skip|clear|wipe|empty"
    r"|free|get|reschedule|postpone|swap|switch|move|push|shift|bump|edit|duplicate|copy|merge|split"
)
_NO_EVENT = re.compile(
    r"(?i)\b(?:is|are|was|were|has|had|went|will|reminders?|promises?|alarms?|e?mails?|list)\b"
)
_ALL_EVENTS = re.compile(
    r"(?i)^(?:(?:all|of|the|my|our|rest) )*(?:(?P<all>calendar|diary|schedule|meetings|appointments"
    r"|events|plans|everything)\b ?)?"
)
_DELETES = (
    r"(?:(?:delete|remove|cancel|drop|take) .+ (?:from|off|out of)|(?:delete|cancel) .+ [io]n) "
    r"(?:my|the|our) (?:\w+ )?calendar\b.*"
)
_FROM_A_CALENDAR = re.compile(rf"(?i) {IN_A_CALENDAR}")
# With a model she may do the rest another way: by a mail, on a booking site, or with `move_event`.
_ONLY_IN_A_CALENDAR = re.compile(r"(?i)rename|retitle|clear|wipe|delete|shorten|lengthen")


@dataclass(frozen=True)
class Order:
    what: str
    """To follow "I can't"."""
    target: str
    is_everyday: bool

    def names_the_calendar(self, now: datetime) -> bool:
        """As a whole, or a stretch of it: "Friday", "all my meetings tomorrow"."""
        found = _ALL_EVENTS.match(self.target)
        if not found or self.what not in (_DELETE, _MOVE):
            return False
        rest = re.sub(r"(?i)['’]s (?:meetings|appointments|events|plans)$", "", self.target)
        if not found["all"]:
            rest = re.sub(r"(?i)^(?:my|the) (?=morning|afternoon|evening)", "this ", rest)
            rest = re.sub(r"(?i)^my day\b(?: (?=\S))?|^my (?=\w+day)", "", rest) or "today"
            return span_of(rest, now) is not None and is_only_a_time(rest, now)
        if rest := self.target[found.end() :]:
            return span_of(rest, now) is not None
        return found["all"].lower() != "everything"


def read_orders(message: str) -> list[Order]:
    said = _FROM_A_CALENDAR.sub("", bare_order(message))
    return [
        Order(what, found["it"], is_everyday)
        for what, is_everyday, pattern in _ORDERS
        if (found := pattern.fullmatch(said)) and not _NO_EVENT.search(found["it"])
    ]


def _is_called(words: str, event: CalendarEvent) -> bool:
    """A team standup is "the standup", but a car service is not "the car"."""
    head = stems_of(re.split(r" (?:with|to|at|for) ", event.title)[0])[-1:]
    return is_plainly(words, event) or not {*head}.isdisjoint(stems_of(words))


def declining_intent(parts: Parts, *, only_pointed: bool = False) -> Intent:
    """Reminders, promises and lists take the same verbs, and come first unless "it" is an event."""
    agenda = parts.agenda

    async def is_about_events(order: Order, job: Job) -> bool:
        now, reference = job.asked_at.astimezone(agenda.zone), folded_text(order.target)
        if (pointed := await pointed_in_chat(reference, parts.pool, job)) is not None:
            return any([await agenda.event(one) for one in pointed])
        if only_pointed or order.names_the_calendar(now):
            return not only_pointed
        events = await events_named(agenda, order.target, now)
        is_sure = not order.is_everyday or _FROM_A_CALENDAR.search(job.message)
        return any(is_sure or _is_called(order.target, one) for one in events)

    async def decline(_said: dict[str, str], job: Job) -> Reply | None:
        if parts.models.backends and not _ONLY_IN_A_CALENDAR.match(bare_order(job.message)):
            return None
        if not ((orders := read_orders(job.message)) and await agenda.is_connected()):
            return None
        for order in orders:
            if await is_about_events(order, job):
                return _declined(order.what)
        return None

    return Intent("agenda_declined", [rf"(?:\S+ ){{0,5}}(?:{_VERBS}) .+"], decline)


def plainly_declined(parts: Parts) -> list[Intent]:
    """For orders that can mean nothing but an event, and so come before those others."""

    async def delete(_said: dict[str, str], _job: Job) -> Reply | None:
        return _declined(_DELETE) if await parts.agenda.is_connected() else None

    return [Intent("event_delete", [_DELETES], delete), declining_intent(parts, only_pointed=True)]


def _declined(what: str) -> Reply:
    instead = "Name one event and its new time, or use" if what == _MOVE else "Use"
    return Reply(f"I can't {what}, so your calendar is as it was. {instead} your calendar app.")
