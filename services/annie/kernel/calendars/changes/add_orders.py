"""Reading "put dinner with Sam on Friday at 7" and "add a meeting to my work calendar"."""

import re
from dataclasses import dataclass
from datetime import date, datetime

from annie.core.dates import find_when, without_when
from annie.core.dates.phrases import HOUR_WORD
from annie.core.errors import Refused
from annie.core.words import capital
from annie.kernel.calendars.changes.ranges import refuse_unread
from annie.kernel.calendars.changes.slots import Slot, read_slot
from annie.kernel.intents.politeness import bare_order

LONGEST_TITLE = 200
ADDS = r"(?:add|put|pop|drop|stick|pencil|enter|save|book|block|create|make|set up|schedule|new)"
IN_A_CALENDAR = (
    r"(?:(?:in|on|to|into|onto) (?:my |the |our )?(?P<calendar>(?:(?!(?:in|on|to|my|the) )"
    r"[\w'’-]+ ){0,3}?)(?:calendar|calender|diary|schedule)\b(?! (?:list|app)))"
)
_EVENT = r"(?:an? )?(?:new )?(?:calendar (?:event|entry|item|appointment)|event)\b"
_ADDITIONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{ADDS}(?: in| off| out)?(?: (?P<head>.+?))?,? {IN_A_CALENDAR}(?P<tail>.*)",
        rf"(?:add|create|make|set up|schedule|new) (?P<head>{_EVENT})(?P<tail>.*)",
        r"(?:add to )?calendar(?P<calendar>)(?P<head>): (?P<tail>.+)",
        r"(?P<loosely>schedule|pencil in|block (?:off|out)|block(?= (?:\d\d?\b|\w+day|tomorrow)))"
        r"(?P<head>) (?P<tail>.+)",
        r"(?P<loosely>add|create|set up) (?P<head>)"
        r"(?P<tail>an? (?:\S+ ){0,2}?(?:meeting|appointment|call) .+)",
        # To book an appointment or a table is to get one, which is the browser's work.
        r"(?P<loosely>book(?: me in for)?) (?P<head>)"
        r"(?P<tail>an? (?:\S+ ){0,2}?(?:meeting|call) (?!room).+)",
    )
]
_SAID_FIRST = re.compile(
    r"(?!remind )(?:(?:i|we)(?: have(?: got)?|['’]ve got) |there['’]s )?(?P<what>.+?)"
    r"(?:[,.;:–—-] (?:so |and )?| so | (?=can |could |please ))"
    rf"(?:(?:can|could) you )?(?:please )?{ADDS} (?:it|that|this) "
    rf"(?P<where>{IN_A_CALENDAR}.*)",
    re.IGNORECASE,
)
_UNNAMED = re.compile(
    r"(?:put|add|pop|stick) (?:(?:in|down) )?(?P<what>.+?)"
    r"(?: (?:in|down) (?=for |on |at )(?P<tail>.+))?",
    re.IGNORECASE,
)
_MEALS = ("breakfast", "dinner", "supper", "drinks")
_BY_THE_HOUR = (
    rf"{'|'.join(_MEALS)}|lunch|brunch|coffee|tea(?= with)|meeting|appointment|call|catch[ -]?up"
    r"|interview|dentist|doctor|haircut|physio|lesson|class"
    r"|session|stand-?up|1[:-]1|one[ -]to[ -]one"
)
_OCCASION = re.compile(
    rf"(?i:\b(?:{_BY_THE_HOUR}|party|wedding|birthday|concert|flight|gym"
    r"|yoga|practice|rehearsal)\b)"
    r"|\bwith [A-Z]"
)
# "Put the dinner on", "add coffee to the list" and "put the call through" are other work.
_ELSEWHERE = re.compile(
    r"(?i)\b(?:(?:on|off|out|away|through|back|forward|aside)$|(?:to|into|onto) (?:the|my|our)\b"
    r"|(?:list|oven|fridge|freezer|microwave|basket|cart|order|notes?|on hold)\b)"
)
_OTHER_THINGS = re.compile(
    r"(?:an? |the |my |this |that )?(?:\S+ )?(?:reminder|promise|alarm|note|task|e?mail|message"
    r"|payment|backup|briefing|routine)s?\b(?! (?:with|review|meeting))"
    r"|(?:is|was|has|for)\b(?!.*[:,])",
    re.IGNORECASE,
)
_REPEATS = re.compile(
    r"\b(?:every|each) (?:other |\w+ )?(?:\w*day|week|month|year|morning|evening|night)s?\b"
    r"|\bon (?:\w+days|weekends)\b|\brepeating\b",
    re.IGNORECASE,
)
_BEFORE_TITLE = re.compile(
    rf"^(?:[\s,:;-]+|{_EVENT}|an? |for |as |called |named |titled |that |me |time (?:for|to) )+",
    re.IGNORECASE,
)
_AFTER_TITLE = re.compile(r"(?:[\s,:;-]|\b(?:for|from|on|at|in|starting)$)+$", re.IGNORECASE)
_QUOTED = re.compile(r"[\"“]([^\"“”]+)[\"”]")
_STRETCH = re.compile(r"(?i)\b(?:(?:for|sometime) )?(?:this|next) (?:week|weekend|month)\b")
_APART = "\N{INVISIBLE SEPARATOR}"


@dataclass(frozen=True)
class Addition:
    head: str
    tail: str
    """What was said before and after the calendar was named."""
    calendar: str = ""
    names_a_calendar: bool = False

    def read(self, now: datetime) -> tuple[str, Slot | None]:
        """The title, and its time if one was given."""
        head, tail = self.head, self.tail
        if quoted := _QUOTED.search(f"{head} {tail}"):
            head, tail = (_QUOTED.sub(_APART * 2, part, count=1) for part in (head, tail))
        if _REPEATS.search(f"{head} {tail}"):
            raise Refused(422, "I can't add an event that repeats. Name one day, or use your app.")
        # The tail is read first, so that "Sunday lunch" can be put on a Saturday.
        said = f"{tail} {_APART} {head}"
        slot, rest = read_slot(said, now) or (None, said)
        refuse_unread(said, rest)
        tail, _, head = rest.replace(_APART * 2, "").partition(_APART)
        title = quoted[1] if quoted else " ".join(filter(None, map(_trimmed, (head, tail))))
        return titled(title if slot else _trimmed(_STRETCH.sub("", title))), slot


def read_addition(message: str, now: datetime) -> Addition | None:
    said = bare_order(message)
    if (told := _SAID_FIRST.fullmatch(said)) and find_when(told["what"], now):
        said = f"add {told['what']} {told['where']}"
    if not (found := next(filter(None, (one.fullmatch(said) for one in _ADDITIONS)), None)):
        return _without_a_calendar(said, now)
    named = found.groupdict("")
    head, tail = named["head"], named["tail"].strip()
    if _OTHER_THINGS.match(tail if "loosely" in named else head):
        return None
    return Addition(head, tail, named.get("calendar", "").strip(), "calendar" in named)


def slot_for(title: str, words: str, now: datetime, day: date | None = None) -> Slot | None:
    """None if the words say anything but when. `day` is for those that name none."""
    words = re.sub(rf"(?i)^(?=(?:\d\d?(?:\.\d\d)?|{HOUR_WORD})(?:$| for ))", "at ", words)
    if day and not ((when := find_when(words, now)) and when.names_day):
        words = f"{day.isoformat()} {words}"
    # The title tells which half of the day is meant, and must give no date of its own.
    hint = " ".join(meal for meal in _MEALS if meal in title.lower())
    rest, slot = Addition(hint, words).read(now)
    return slot if rest.lower() == hint else None


def needs_an_hour(title: str) -> bool:
    return re.search(rf"(?i)\b(?:{_BY_THE_HOUR})\b", title) is not None


def titled(words: str) -> str:
    title = " ".join("".join(c if c.isprintable() else " " for c in words).split())
    if len(title) > LONGEST_TITLE:
        raise Refused(413, f"A title may have {LONGEST_TITLE} characters, so I changed nothing.")
    return capital(title) if title.split(" ")[0].islower() else title


def _without_a_calendar(said: str, now: datetime) -> Addition | None:
    """Only what is plainly an occasion, and has its day or its time."""
    if not (found := _UNNAMED.fullmatch(said)) or _OTHER_THINGS.match(found["what"]):
        return None
    order, when = Addition(found["what"], found["tail"] or ""), find_when(said, now)
    if not when or " on at " in said or _ELSEWHERE.search(without_when(said, when)):
        return None
    is_entered = order.tail.startswith("for ") and when.names_day and not when.all_day
    return order if is_entered or _OCCASION.search(order.head) else None


def _trimmed(words: str) -> str:
    return _AFTER_TITLE.sub("", _BEFORE_TITLE.sub("", " ".join(words.split()) + " "))
