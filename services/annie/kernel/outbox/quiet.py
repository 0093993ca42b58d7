"""How long the owner asks for quiet."""

import re
from datetime import UTC, datetime, time, timedelta

from annie.core.dates import find_when, without_when

_USUAL = timedelta(hours=2)
_FRIDAY = 4
_LENGTH = r"\d+ ?[hm]|(?!until|till)(?:\S+ ){1,3}(?:min(?:ute)?|hour|day|week)s?\b"
_AS_A_TIME = {
    r"^for (?:now|a while|a bit)$": "",
    r"(?<=\d) ?d$": " days",
    r"^(?:for )?(?:the )?rest of (?:the day|today)$": "today",
    r"^for the (weekend|morning|afternoon|evening)$": r"this \1",
    r"^(?:un)?till? (?:the )?morning$": "until 7am",
    rf"^(?:for (?:the next )?)?(?={_LENGTH})": "in ",
}
_PART_ENDS = {"morning": time(12), "afternoon": time(18)}


def quiet_until(words: str, now: datetime) -> datetime | None:
    """`words` follow "quiet". None unless all of them say how long: "quiet day today" is news."""
    words = re.sub(r"\bplease$", "", words.lower().strip(" ,.!?")).rstrip(" ,\t\n")
    for pattern, replacement in _AS_A_TIME.items():
        words = re.sub(pattern, replacement, words)
    if not words:
        return now.astimezone(UTC) + _USUAL
    when = find_when(words, now)
    if when is None or without_when(words, when) or words.startswith(("at ", "on ")):
        return None
    if re.match(r"(?:un)?till?\b", words):
        until = datetime.combine(when.at, time(), now.tzinfo) if when.all_day else when.at
    elif words.startswith("in "):
        until = datetime.combine(when.at, now.timetz()) if when.all_day else when.at
    elif when.at.date() != now.date() and not ("weekend" in words and now.weekday() >= _FRIDAY):
        return None  # Quiet begins at once, so it cannot be booked for another day.
    else:
        end = _PART_ENDS.get(words.split()[-1], time(23, 59))
        until = datetime.combine(when.at, end, now.tzinfo) if when.all_day or when.roughly else now
    return until if until.timestamp() > now.timestamp() else None
