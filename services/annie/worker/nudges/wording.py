"""A nudge: the words that were said, and a reason to act. Never a reproach."""

from datetime import datetime
from zoneinfo import ZoneInfo

from annie.core.dates.saying import coming, day_gone
from annie.core.voices import short_name
from annie.core.wire.promises import Promise
from annie.core.words import capital, folded_words, shortened, telling_words

_LONGEST_QUOTE = 200


def tones_for(promise: Promise) -> list[str]:
    return [*["waiting"] * bool(promise.with_), "plain", "relief"]


def nudge_text(promise: Promise, tone: str, now: datetime, zone: ZoneInfo) -> str:
    day = capital(day_gone(promise.said_at, now, zone))
    said = f"{day} you said: “{shortened(promise.quote, _LONGEST_QUOTE)}”"
    if promise.source == "promise":  # Entered by hand, so there are no words to recall.
        said = f"On your list: {promise.what}."
    elif not _says_what(promise):
        said += f" (to {promise.what})"
    return f"{said}\n{_reason(promise, tone, now, zone)}"


def _reason(promise: Promise, tone: str, now: datetime, zone: ZoneInfo) -> str:
    due = promise.due and coming(promise.due, now, zone, all_day=promise.all_day)
    other = short_name(promise.with_ or "")
    if promise.overdue:
        opening = "If it's still to do,"
        return {
            "waiting": f"{opening} {other} would be glad of it today.",
            "plain": f"{opening} today would do. Or tell me a new day.",
            "relief": f"{opening} it's one less thing to carry into tomorrow.",
        }[tone]
    timing = f"That's for {due}." if due else "It has no date."
    return {
        "waiting": f"{timing} {other} will be glad it's done.",
        "plain": f"{timing} This may be a good moment.",
        "relief": f"{timing} Doing it now would take it off your mind.",
    }[tone]


def _says_what(promise: Promise) -> bool:
    """A bare "Yes, will do" does not."""
    needed = telling_words(promise.what)
    return 2 * len(needed & set(folded_words(promise.quote))) > len(needed)
