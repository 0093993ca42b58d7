"""Something that the owner says is coming, which a friend would ask about afterwards."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from annie.core.dates import find_when
from annie.core.words import sentences

_EVENT = re.compile(
    r"(?i)\b(?:my|our|(?:I|we)(?: have|['’]ve got| have got|['’]m giving|['’]re hosting)"
    r" (?:an?|the))(?: (?!for\b|to\b|about\b)[\w-]+){0,2}?"
    r" (?P<event>interview|exam|presentation|demo|pitch|recital|concert|gig"
    r"|match|race|marathon|tournament|audition|performance|rehearsal|party|hike|lesson|workshop"
    r"|driving test|first day|housewarming|reunion|exhibition)\b(?! (?:notes|slides|fees?|prep))"
)
_UNSURE = re.compile(
    r"(?i)\?|n['’]t\b|['’]ll\b|\b(?:if|not|no|never|maybe|might|was|were|had|went|last|every"
    r"|will|must|need|until|before|by)\b"
)
CALLED_OFF = re.compile(r"(?i)\b(?:cancel\w*|postpon\w+|reschedul\w+|moved?|pushed|shifted|off)\b")
_LASTS = timedelta(hours=3)
_FURTHEST = timedelta(days=21)


@dataclass(frozen=True)
class Plan:
    event: str
    over_at: datetime


def plan_in(text: str, said_at: datetime) -> Plan | None:
    """`said_at` is in the owner's zone."""
    for sentence in sentences(text):
        if not (found := _EVENT.search(sentence)) or _UNSURE.search(sentence):
            continue
        when = None if CALLED_OFF.search(sentence) else find_when(sentence, said_at)
        if when and when.names_day and said_at < when.at < said_at + _FURTHEST:
            return Plan(found["event"].lower(), when.at + _LASTS)
    return None
