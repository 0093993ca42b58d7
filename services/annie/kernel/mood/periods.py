"""The time that a question about a day names: "my day", "Tuesday", "the week"."""

import re
from datetime import datetime, timedelta

from annie.core.dates.periods import named_period
from annie.core.dates.walls import midnight

_DAY = timedelta(days=1)
_SMALL_HOURS = 4
_ASIDE = re.compile(r" (?:so far|overall|for me|do you think)$")
_OWN = re.compile(r"(?:my|the) (?P<unit>day|week|weekend|month|morning|afternoon|evening)\b ?")
_LEAD = re.compile(r"(?:(?:on|in|over|during|at|my|the) )*")
_MEANS = {"weekend": "at the weekend", "week": "past week", "month": "past month"}
_LATELY = ("lately", "recently", "these days")


def period_meant(words: str, now: datetime) -> tuple[datetime, datetime] | None:
    """None unless `words` are a time and nothing else. `now` is in the owner's zone."""
    words = re.sub(r"\b(\d{4}) (\d\d) (\d\d)\b", r"\1-\2-\3", _ASIDE.sub("", words))
    if own := _OWN.match(words):
        unit, rest = own["unit"], words[own.end() :]
        if unit == "day" or (rest and unit in _MEANS):
            words = rest
        else:
            words = f"{rest} {unit}" if rest not in ("", "today") else f"this {unit}"
            words = _MEANS.get(unit, words)
    if not words:
        # Just after midnight, "my day" is still the one that is ending.
        began = now - _DAY * (now.hour < _SMALL_HOURS)
        return midnight(began), midnight(now) + _DAY
    words = "past week" if words in _LATELY else words
    found = named_period(words, now)
    if not found or words[found.words[1] :] or not _LEAD.fullmatch(words[: found.words[0]]):
        return None
    return found.since, found.until
