"""What a time zone says of where the owner lives."""

import re
from functools import cache
from importlib.resources import files


def writes_month_first(zone: str) -> bool:
    return _place_of(zone)[0] == "US"


def is_southern(zone: str) -> bool:
    return _place_of(zone)[1].startswith("-")


@cache
def _place_of(zone: str) -> tuple[str, str]:
    """Its country and coordinates. A name such as US/Eastern is only a link to one with a place."""
    places = _table("zone.tab", r"^(\w\w)\t(\S+)\t(\S+)")
    by_name = {name: (country, where) for country, where, name in places}
    links = {name: target for target, name in _table("tzdata.zi", r"^L (\S+) (\S+)")}
    return by_name.get(zone) or by_name.get(links.get(zone, ""), ("", ""))


def _table(file: str, row: str) -> list[tuple[str, ...]]:
    return re.findall(row, files("tzdata.zoneinfo").joinpath(file).read_text("utf-8"), re.MULTILINE)
