"""Saying a promise as a person would."""

from datetime import datetime
from zoneinfo import ZoneInfo

from annie.core.dates.saying import coming
from annie.core.voices import short_name
from annie.core.wire.messages import Button
from annie.core.wire.promises import Promise
from annie.core.words import capital


def described(promise: Promise, now: datetime, zone: ZoneInfo) -> str:
    """Such as "Send the deck (due Friday)" or "Tomas said they'd fix the gate"."""
    what, other = promise.what, short_name(promise.with_ or "")
    details = []
    if promise.direction != "by_owner":
        what = f"{other or 'Someone'} said they'd {what}"
    elif other and other.casefold() not in what.casefold():
        details.append(f"promised to {other}")
    if promise.due:
        day = coming(promise.due, now, zone, all_day=promise.all_day)
        details.append(f"was due {day}" if promise.overdue else f"due {day}")
    return capital(what) + (f" ({', '.join(details)})" if details else "")


def buttons_for(promise_id: str, lead: str = "") -> list[Button]:
    commands = {"Done": "close", "Snooze": "snooze", "Not a promise": "dismiss"}
    return [
        Button(label=lead + label, says=f"{verb} promise {promise_id}")
        for label, verb in commands.items()
    ]
