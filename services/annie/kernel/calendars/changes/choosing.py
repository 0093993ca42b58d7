"""Which calendar a new event goes in."""

from collections.abc import Sequence

from annie.core.errors import Refused
from annie.core.wire.calendar import Calendar
from annie.core.words import name_words

_USUAL_NAMES = frozenset({"personal", "home", "calendar", "default", "main", "private", "own"})
_NO_NAMES = frozenset({"calendar", "my", "the", "our", "in", "on", "to", "one", "please"})


def calendars_meant(called: str, calendars: Sequence[Calendar]) -> list[Calendar]:
    """The writable ones that fit equally well: at least one, or `Refused`."""
    if not calendars:
        raise Refused(409, "I haven't been able to read a calendar yet. Run `annie doctor`.")
    meant = called_so(called, calendars)
    if not meant and name_words(called) - _NO_NAMES <= _USUAL_NAMES:
        meant = list(calendars)
    if writable := [one for one in meant if one.writable]:
        usual = [one for one in writable if _is_usual(one)]
        return [one for one in usual if "work" not in name_words(one.account)] or (
            usual if len({one.account for one in writable}) == 1 and usual else writable
        )
    why = f"“{meant[0].name}” is read-only" if meant else f"I have no calendar called “{called}”"
    others = ", ".join(named(one) for one in calendars if one.writable)
    raise Refused(
        409, f"{why}, so I changed nothing." + f" I can write to {others}." * bool(others)
    )


def called_so(called: str, calendars: Sequence[Calendar]) -> list[Calendar]:
    """By their own names, or else by their accounts'."""
    if not (said := name_words(called) - _NO_NAMES):
        return []
    return (
        [one for one in calendars if said == name_words(one.name) - _NO_NAMES]
        or [one for one in calendars if said <= name_words(one.name)]
        or [one for one in calendars if said <= name_words(f"{one.name} {one.account}")]
    )


def named(calendar: Calendar) -> str:
    return f"“{calendar.name}” ({calendar.account})"


def _is_usual(calendar: Calendar) -> bool:
    """Servers name an account's first calendar so, or by its address."""
    return "@" in calendar.name or name_words(calendar.name) <= _USUAL_NAMES
