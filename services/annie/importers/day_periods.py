"""The words that twelve-hour clocks use, from the Unicode locale data."""

from collections.abc import Mapping
from functools import cache

from babel import Locale

# The languages that WhatsApp is offered in. Where two use one word, the first is believed.
_LANGUAGES = """
    en es pt de fr it nl zh zh_Hant ja ko hi ar af az bg bn ca cs da el et fa fi fil ga gu he hr hu
    id kk kn lo lt lv mk ml mr ms nb pa pl ro ru sk sl sq sr sv sw ta te th tr uk ur uz vi
"""
_HALVES = {"am": range(12), "pm": range(12, 24)}
# Words of older phones, which the locale data has since dropped or narrowed.
_FORMER = {"vorm": range(12), "nachm": range(12, 24), "fm": range(12), "em": range(12, 24)}


def letters(text: str) -> str:
    """ "p. m." and "PM" are one word."""
    return "".join(filter(str.isalpha, text)).casefold()


def hour_in(period: str, hour: int) -> int | None:
    """The hour of the day, or None if `period` is not a part of the day in any language."""
    hours = (_HALVES | _FORMER).get(period) or _periods().get(period)
    if hours is None:
        return None
    # A period can run past midnight, and a phone's idea of it may be an hour or two wider.
    return min(
        (hour % 12, hour % 12 + 12),
        key=lambda option: min(min((option - h) % 24, (h - option) % 24) for h in hours),
    )


@cache
def _periods() -> dict[str, range]:
    locales = [Locale.parse(language) for language in _LANGUAGES.split()]
    periods: dict[str, range] = {}
    # "AM" and "PM" go first: Chinese uses the same words for them and for narrower periods.
    for halves_only in (True, False):
        for locale in locales:
            spans = _HALVES if halves_only else _spans(locale.day_period_rules)
            for width in ("abbreviated", "wide", "narrow"):
                for period, word in locale.day_periods["format"][width].items():
                    if period in spans and letters(word):
                        periods.setdefault(letters(word), spans[period])
    return periods


def _spans(rules: Mapping[str | None, Mapping[str, list[dict[str, int]]]]) -> dict[str, range]:
    spans = {}
    for period, (rule, *_) in rules.get(None, {}).items():
        start = rule.get("from", rule.get("at", 0)) // 3600
        end = rule["before"] // 3600 if "before" in rule else start + 1
        spans[period] = range(start, end if end > start else end + 24)
    return spans
