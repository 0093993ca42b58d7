"""Every limit, checked from what was sent. The figures are written out here, not imported."""

import re
from collections import Counter
from datetime import timedelta
from itertools import pairwise

from tests.support.months.owner import DELICATE

_HOUR = timedelta(hours=1)
_REST_HOURS = (1, 4, 24, 48, 96, 168)
_NEEDY = re.compile(r"(?i)miss(?:ed)? you|lonely|need you|ignor|heard from you|waiting for you")


def reachings(record):
    return [one for one in record.sent if one.kind == "cycle"]


def faults(record):
    hers = reachings(record)
    for place, one in enumerate(hers):
        when, earlier = f"{one.local:%d %b %H:%M}", hers[:place]
        answered = max((at for at in record.answers if at < one.lived), default=-_HOUR)
        unanswered = sum(other.lived > answered for other in earlier)
        rest = _REST_HOURS[min(unanswered, 5)] * _HOUR
        by_clock = (abs(one.local.timestamp() - other.local.timestamp()) for other in earlier)
        checks = {
            "at night": not 7 <= one.local.hour < 21,
            "within an hour of another, by the clock": any(gap < 3600 for gap in by_clock),
            f"too soon after {unanswered} unanswered": any(
                one.lived - other.lived < rest for other in earlier
            ),
            "a fifth in 24 hours": place >= 4 and one.lived - hers[place - 4].lived < 24 * _HOUR,
            "said before": any(one.text == other.text for other in earlier),
            "delicate": any(word in one.text for word in DELICATE),
            "needy": _NEEDY.search(one.text),
            "a second nudge": any(
                set(one.items) & set(other.items)
                for other in record.sent
                if other.lived < one.lived
            ),
        }
        yield from (f"{when}: {fault}" for fault, is_found in checks.items() if is_found)
    dates = Counter(one.local.date() for one in hers)
    yield from (f"{date}: {count} on one date" for date, count in dates.items() if count > 4)


def gaps(record):
    """In hours."""
    return [(b.lived - a.lived) / _HOUR for a, b in pairwise(reachings(record))]
