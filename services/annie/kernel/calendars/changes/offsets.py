"""Reading a time that is given by an event: "30 minutes before the dentist"."""

import re
from dataclasses import dataclass
from datetime import timedelta

from annie.core.dates.lengths import length_of
from annie.core.dates.phrases import groups_of, phrase
from annie.kernel.calendars.changes.slots import LENGTH

OFFSET = phrase(
    rf"(?:(?:about |around )?(?:a (?=quarter))?{LENGTH} "
    r"|(?:(?:on|in) )?the (?P<part>day|morning|afternoon|evening|night|week) "
    r"|(?:just|right|straight|shortly|soon|directly|immediately) )?"
    r"(?P<side>before|ahead of|prior to|(?<!look\s)(?<!ask\s)after|(?(part)of|(?!)))(?= \S)"
)


@dataclass(frozen=True)
class Offset:
    side: str
    """One of "before", "after" and "of"."""
    by: timedelta | None = None
    in_days: bool = False
    """It names a day, and no time of it."""
    part: str = ""
    """Of that day: "morning"."""

    @classmethod
    def of(cls, found: re.Match[str]) -> "Offset":
        """Of a match of `OFFSET`."""
        side, part = found["side"].lower(), (found["part"] or "").lower()
        side = side if side in ("after", "of") else "before"
        if part:
            side = "of" if found[0].lower().startswith("in ") else side  # "In the morning before".
            days = timedelta(days=0 if side == "of" else 7 if part == "week" else 1)
            return cls(side, days, True, part * (part not in ("day", "week")))
        if not found["unit"]:
            return cls(side)
        by = length_of(groups_of(found))
        return cls(side, by, found["unit"][0].lower() in "dwf" and not by.seconds)


def read_beside(words: str) -> tuple[Offset, str] | None:
    """With the words for the event, if `words` open with an offset."""
    found = OFFSET.match(words)
    return (Offset.of(found), words[found.end() :].strip()) if found else None
