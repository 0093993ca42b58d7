"""Sums of money in a text."""

import re
from dataclasses import dataclass
from decimal import Decimal

_CODES = (
    "USD|EUR|GBP|INR|CHF|CAD|AUD|NZD|SGD|HKD|JPY|CNY|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR|AED|KRW"
)
_SIGNS = {
    "£": "GBP", "€": "EUR", "₹": "INR", "Rs": "INR", "US$": "USD", "A$": "AUD", "AU$": "AUD",
    "C$": "CAD", "CA$": "CAD", "NZ$": "NZD", "S$": "SGD", "R$": "BRL", "₩": "KRW", "zł": "PLN",
    "Kč": "CZK", "円": "JPY", "euro": "EUR", "pound": "GBP", "dollar": "$", "rupee": "INR",
}  # fmt: skip
_SHOWN = {"GBP": "£", "EUR": "€", "INR": "₹", "$": "$", "¥": "¥"}
_SIGN = rf"(?:US|AU?|CA?|NZ|S|R)?\$|[£€₹¥₩]|{_CODES}|Rs|kr"
_NUMBER = r"\d{1,3}(?:[ \xa0\u202f'’]\d{3}){1,5}(?:[.,]\d\d)?(?!\d)|\d(?:[\d.,]{0,15}\d)?"
_SUM = re.compile(
    rf"(?<![^\W\d])(?P<before>{_SIGN})\.?[ \xa0]?(?P<number>{_NUMBER})(?: ?(?P<code>{_CODES})\b)?"
    rf"|(?<![\w.,/-])(?P<first>{_NUMBER})(?:[,.]-)?[ \xa0\u202f]?"
    rf"(?P<after>{_SIGN}|zł|Kč|円|(?i:euro|pound|dollar|rupee)s?)"
    r"(?![^\W\d]| ?\d+[.,]\d\d\b(?![./])|\d)"
)
_SCALED = re.compile(r"(?i)[km]\b| ?(?:[mb]illion|bn|lakh|crore)")


@dataclass(frozen=True)
class Sum:
    amount: Decimal
    currency: str
    start: int
    end: int


def sums_in(text: str) -> list[Sum]:
    """Only what has a currency beside it: a bare number may be anything."""
    from price_parser import Price

    sums = []
    for found in _SUM.finditer(text):
        sign = found["code"] or found["before"] or found["after"]
        amount = Price.fromstring(re.sub("['’]", "", found["number"] or found["first"])).amount
        currency = _SIGNS.get(sign) or _SIGNS.get(sign.lower().removesuffix("s"), sign)
        if amount is not None and not _SCALED.match(text, found.end()):
            sums.append(Sum(amount, currency, *found.span()))
    return sums


def shown(amount: Decimal, currency: str | None) -> str:
    figure = f"{amount:,.2f}".removesuffix(".00")
    return f"{_SHOWN[currency]}{figure}" if currency in _SHOWN else f"{figure} {currency}"
