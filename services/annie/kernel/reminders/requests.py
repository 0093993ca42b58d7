"""Whether a message asks for a reminder. "Remind me what she said" does not."""

import re
from dataclasses import dataclass
from datetime import datetime

from annie.core.errors import Refused
from annie.kernel.reminders.wording import Timed, read_time

ASKS = (
    r"(?:remind me|ping me|wake me(?: up)?"
    r"|set(?: me)?(?: an?| my)? (?:reminder|alarm|timer)"
    r"|(?:add|make|create)(?: me)? an? (?:reminder|alarm)|new reminder)"
)
_REQUEST = re.compile(rf"(?P<before>.*?)\b(?P<verb>{ASKS})\b(?P<after>.*)", re.I | re.S)
_COURTESY = re.compile(
    r"\b(?:(?:can|could|would|will) you|i(?: want| need|['’]d like) you to|by the way"
    r"|hey|hi|hello|ok|okay|so|and|but|oh|um|also|please|annie|thanks|just|actually)\b",
    re.IGNORECASE,
)
_QUESTION = re.compile(
    r"\W*(?:(?:again|of|about)\W+)*(?:wh(?:at|o|om|ose|en|ere|y|ich|ether)|how|if|is|are|was|were"
    r"|did|does|the name)\b",
    re.IGNORECASE,
)
_LENGTH = re.compile(r"^\s*for (?=(?:\S+ ){1,3}(?:sec|min|hour))", re.IGNORECASE)
_BARE_HOUR = re.compile(r"^\s*for (?=\d\d?(?: |\W*$))", re.IGNORECASE)


@dataclass(frozen=True)
class Request:
    verb: str
    words: str
    """When, and of what."""

    @property
    def may_be_a_question(self) -> bool:
        return re.match(r"(?i)\W*(?:of|about|again)\b", self.words) is not None

    def timed(self, now: datetime, when: str = "") -> Timed | None:
        to_wake = self.verb.startswith("wake") or self.verb.endswith("alarm")
        return read_time(f"{when} {self.words}", now, to_wake=to_wake)


def find_request(message: str, now: datetime) -> Request | None:
    found = _REQUEST.match(message)
    if found is None or _QUESTION.match(found["after"]):
        return None
    lead = _COURTESY.sub("", found["before"]).strip(" \n,.:!-")
    # "That will remind me of Rome" and "Mondays remind me of school" ask for nothing.
    if lead and (re.match(r"(?i)\s*of\b", found["after"]) or not _is_a_time(lead, now)):
        return None
    after = _BARE_HOUR.sub(" at ", _LENGTH.sub(" in ", found["after"]))
    return Request(found["verb"].lower(), f"{lead} {after}")


def _is_a_time(words: str, now: datetime) -> bool:
    try:
        timed = read_time(words, now)
    except Refused:
        return True  # So that the owner is told why.
    return timed is not None and not timed.rest
