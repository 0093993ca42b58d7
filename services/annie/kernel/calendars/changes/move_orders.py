"""Reading "move the dentist to 3" and "push it back an hour"."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import islice

from annie.core.dates import find_when
from annie.core.dates.lengths import length_of
from annie.core.dates.phrases import groups_of, phrase
from annie.kernel.calendars.changes.add_orders import IN_A_CALENDAR
from annie.kernel.calendars.changes.offsets import OFFSET, Offset, read_beside
from annie.kernel.calendars.changes.slots import (
    LENGTH,
    Slot,
    checked,
    moved_to,
    shifted,
)
from annie.kernel.intents.politeness import bare_order

MOVES = r"(?:move|push|reschedule|postpone|delay|shift|bump|bring|pull|change|make|put)"

_MOVE = re.compile(rf"(?P<verb>{MOVES}) (?P<rest>.+)", re.IGNORECASE)
_LATER = ("push", "postpone", "delay", "bump", "reschedule", "move", "shift")
_WAY = r"back(?:wards?)?|forwards?|up|out|on|off|ahead|later|earlier|sooner"
_SHIFT = phrase(
    rf"(?:(?P<way>{_WAY}) )?(?:by |for |to )?(?:a (?=quarter))?{LENGTH}(?: (?P<then>{_WAY}))?$"
)
_MOST_READINGS = 6
_TO = re.compile(r" (?:to|until|till|for) ", re.IGNORECASE)
_AROUND_EVENT = re.compile(
    rf"^(?:(?:{_WAY}|over) |the time of )|(?: (?:{_WAY}|over))?(?: {IN_A_CALENDAR})?$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Move:
    event: str
    """The words for it."""
    to: str = ""
    by: timedelta = timedelta()

    @property
    def says_when(self) -> bool:
        return bool(self.to or self.by)

    def beside(self, now: datetime) -> tuple[Offset, str] | None:
        """Of "after the dentist", and not of "after lunch"."""
        found = read_beside(self.to)
        return found if found and not _is_a_time(self.to, now) else None

    def applied(self, old: Slot, now: datetime) -> Slot | None:
        """None if it names no one day."""
        slot = shifted(old, self.by, now) if self.by else moved_to(self.to, old, now)
        return slot and checked(slot, now)


def read_move(message: str, now: datetime) -> Move | None:
    if not (found := _MOVE.fullmatch(bare_order(message))):
        return None
    verb = found["verb"].lower()
    rest = re.sub(rf"(?i) {IN_A_CALENDAR}| instead$", "", found["rest"])
    shift = _SHIFT.search(rest)
    if shift and (by := _signed(shift, verb, rest)) and (event := _event(rest[: shift.start()])):
        return Move(event, by=by)
    if verb == "make":
        made = re.fullmatch(r"(?i)(it|that) (.+)", rest)
        return Move("it", made[2]) if made and _is_a_time(made[2], now) else None
    for to in islice(_TO.finditer(rest), _MOST_READINGS):
        event, when = rest[: to.start()], rest[to.end() :]
        if (verb != "put" or _event(event) != event) and (
            _is_a_time(when, now) or read_beside(when)
        ):
            return Move(_event(event), when)
    if verb == "move" and not _TO.search(rest) and (side := OFFSET.search(rest)) and side.start():
        return Move(_event(rest[: side.start()]), rest[side.start() :])
    is_bare = verb in ("reschedule", "postpone", "move") and not _TO.search(rest)
    return Move(_event(rest)) if is_bare else None


def read_destination(words: str, now: datetime) -> Move | None:
    """Of "Thursday" or "half an hour later", with no event named."""
    words = re.sub(r"(?i)^to ", "", words.strip())
    moves = (read_move(f"move it {to}{words}", now) for to in ("to ", ""))
    return next((one for one in moves if one and one.says_when and one.event == "it"), None)


def _event(words: str) -> str:
    return _AROUND_EVENT.sub("", words.strip())


def _signed(shift: re.Match[str], verb: str, rest: str) -> timedelta | None:
    if re.search(r"(?i)\bin $", rest[: shift.start()]):
        return None  # "To in two hours" counts from now.
    leading = re.match(rf"(?i)({_WAY}) ", rest)
    way = (shift["then"] or shift["way"] or (leading[1] if leading else "")).lower()
    by, is_pushed = length_of(groups_of(shift)), verb in ("push", "postpone", "delay")
    if way in ("earlier", "sooner", "up") or (
        way.startswith(("forward", "ahead")) and not is_pushed
    ):
        return -by
    if verb in ("bring", "pull") and way != "later":
        return -by if way else None
    return by if way or verb in _LATER else None


def _is_a_time(words: str, now: datetime) -> bool:
    some_event = Slot(now.astimezone(UTC), now.astimezone(UTC))
    when = find_when(words, now)
    is_whole = when is not None and (when.start, when.end) == (0, len(words))
    return is_whole or moved_to(words, some_event, now) is not None
