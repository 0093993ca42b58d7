"""A length of time in words: "an hour and a half", "2h 15m"."""

from datetime import timedelta

from annie.core.dates.phrases import CARDINAL, COUNT, Named, amount, number

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 7 * 86_400, "f": 14 * 86_400}


def length_pattern(gap: str, units: str) -> str:
    """`gap` parts the count from its unit, which is known by its first letter."""
    return (
        rf"(?P<count>{COUNT})(?P<half> and a half)?(?P<quarter> quarters? of an)?{gap}"
        rf"(?P<unit>{units})(?:(?P<half_more> and a half)"
        rf"|(?: and)? ?(?P<minutes>\d\d?|{CARDINAL}) ?m(?:in(?:ute)?s?)?)?"
    )


def length_of(named: Named) -> timedelta:
    count = amount(named["count"]) + 0.5 * bool(named["half"] or named["half_more"])
    count *= 0.25 if named["quarter"] else 1
    return timedelta(seconds=count * _SECONDS[named["unit"][0]], minutes=number(named["minutes"]))
