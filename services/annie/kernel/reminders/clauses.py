"""Which of a request's words say when. In "tomorrow to book the 7pm table", only one does."""

import re
from dataclasses import dataclass
from datetime import datetime

from annie.core.dates import When, find_whens
from annie.core.errors import Refused
from annie.kernel.reminders.recurrence import Repeat, find_repeat

_TAKEN = "§"
"""Stands for a time that has been read, so that what borders it can be examined."""
_JOINT = re.compile(r"\b(?:to|that|about|if|whether)\b|:(?!\d)", re.IGNORECASE)
_ARTICLE = re.compile(r"\b(?:the|an?|my|our|his|her|their|your) $", re.IGNORECASE)
# Neither "Friday's party" nor the "about" of "at 5 about Friday" is part of a time.
_NO_TIME = re.compile(
    r"\b(?:\w*day|tomorrow|tonight)['’]s(?! (?:day|eve|time)\b)|(?<!at )(?<!in )\babout(?= [a-z])",
    re.IGNORECASE,
)
_LIMITS = re.compile(r"^(?:(?:until|till|before) )?", re.IGNORECASE)
_UNIT = r"(?:min(?:ute)?|hour|hr|day|week|fortnight|month|quarter|year)s?"
_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?"
_UNREAD = re.compile(
    rf"\b(?:every|each) (?:(?:\S+ ){{0,3}}(?:{_UNIT}|{_WEEKDAY})\b|(?:other |second |third )?§|\d)"
    rf"|\b(?:once|twice|times) (?:a|per) {_UNIT}\b"
    rf"|\b{_UNIT} (?:before|earlier|ahead|after)\b"
    r"|\b(?:yesterday(?: \w+ing)?|last (?:night|\w+day)),? §"
    rf"|§,? (?:(?:and|or) (?:at |on )?(?:§|\d)|\d+ ?(?:{_UNIT}\b|$))|\bat [\d:]+ ?(?:§|$)"
    r"|\b\d\d?(?:st|nd|rd|th)? (?:of )?(?:feb(?:ruary)?|april|june|september|november)\b"
    r"|§ (?:(?-i:[ECMP][SD]?T|[A-Z]\w+(?: [A-Z]\w+)? [Tt]ime)|utc|gmt|bst|ces?t|ist|eastern"
    r"|pacific)\b",
    re.IGNORECASE,
)
_UNREAD_LIMIT = re.compile(
    r"\b(?:(?:except|excluding|but not|apart from)\b|(?:until|till|through) (?:§|\d)|from \d"
    r"|between \d|for (?:the next )?\S+ (?:day|week|month)s?\b)",
    re.IGNORECASE,
)
_NOT_FOLLOWED = (
    "I can't follow when that is, so I set nothing. Give me one time, in your own zone, such as "
    "“Friday at 5pm”, “in 20 minutes” or “every Monday at 8”."
)

_Span = tuple[int, int]


@dataclass(frozen=True)
class Schedule:
    repeat: Repeat | None
    when: str
    """The words for a day, a time of day, or both. Beside a repeat there may be none."""
    rest: str


def find_schedule(words: str, now: datetime) -> Schedule | None:
    """It is in the first clause that has a time. Half of one is refused, and never guessed at."""
    repeat = find_repeat(words)
    repeated = [repeat.span] if repeat else []
    unread = _hidden(words, [*repeated, *(found.span() for found in _NO_TIME.finditer(words))])
    whens = [when for when in find_whens(unread, now) if not _describes(words, when)]
    spans = [*repeated, *map(_span, whens)]
    joints = list(_JOINT.finditer(_hidden(words, spans)))
    first = min(spans)[0] if spans else len(words)
    start = max((joint.end() for joint in joints if joint.end() <= first), default=0)
    end = min((joint.start() for joint in joints if joint.start() >= first), default=len(words))
    chosen = [when for when in whens if when.start < end]
    chosen = [when for when in chosen if not _says(words, when, "for ")] or chosen
    later = [joint[0].lower() for joint in joints if joint.start() >= end]
    if repeat and repeat.span[0] >= end:
        # "At 7 to swim every Friday" repeats, and "tomorrow to ask if it opens daily" does not.
        is_wanted = set(later) == {"to"} and all(_is_a_clock(words, when) for when in chosen)
        repeat = repeat if is_wanted else None
    if whens and set(later) == {"to"} and _completes(words, whens[-1], chosen, repeat):
        chosen.append(whens[-1])
    taken = [*([repeat.span] if repeat else []), *map(_span, chosen)]
    marked = _marked(words, taken, start if spans else 0, end)
    is_one_time = len(chosen) < 2 or (len(chosen) == 2 and _are_halves(*chosen))
    is_limited = repeat and (_UNREAD_LIMIT.search(marked) or (chosen and repeat.counts_time))
    if is_limited or not is_one_time or _UNREAD.search(marked):
        raise Refused(422, _NOT_FOLLOWED)
    if not taken:
        return None
    rest = re.sub(r"(?:\b(?:starting|from) +)*\0+", " ", _hidden(words, taken, "\0"))
    said = " ".join(words[when.start : when.end] for when in chosen)
    return Schedule(repeat, said, " ".join(rest.split()))


def _span(when: When) -> _Span:
    return when.start, when.end


def _hidden(words: str, spans: list[_Span], filler: str = _TAKEN) -> str:
    for start, end in spans:
        words = words[:start] + filler * (end - start) + words[end:]
    return words


def _marked(words: str, taken: list[_Span], start: int, end: int) -> str:
    """The clause, with a mark for each time in it. A leading "until" or "before" stays."""
    spans = [(left + len(_LIMITS.findall(words[left:])[0]), right) for left, right in taken]
    return re.sub(f"{_TAKEN}+", _TAKEN, _hidden(words, spans)[start:end]).strip(" .,!?")


def _says(words: str, when: When, lead: str) -> bool:
    return words[when.start :].lower().startswith(lead)


def _describes(words: str, when: When) -> bool:
    """As in "my 3pm meeting"."""
    return _ARTICLE.search(words[max(when.start - 10, 0) : when.start]) is not None


def _is_a_clock(words: str, when: When) -> bool:
    return not (when.names_day or _says(words, when, "in "))


def _are_halves(one: When, other: When) -> bool:
    day, clock = (
        (one, other) if one.all_day or (one.roughly and not other.all_day) else (other, one)
    )
    return (day.all_day or day.roughly) and not clock.names_day


def _completes(words: str, last: When, chosen: list[When], repeat: Repeat | None) -> bool:
    """As the end of "tomorrow to call Dad at 5" does, and not that of "at 8 to pack for Friday"."""
    if last in chosen or words[last.end :].strip(" .!?") not in ("", "please"):
        return False
    if any(_says(words, last, lead) for lead in ("for ", "by ", "before ", "until ", "about ")):
        return False
    if repeat:
        return not (last.names_day or repeat.counts_time) and all(w.all_day for w in chosen)
    return len(chosen) == 1 and _are_halves(chosen[0], last)
