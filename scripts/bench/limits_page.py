"""The figures on docs/limits.md, and whether the bench's tables account for every one."""

import re
from collections.abc import Iterable, Iterator
from datetime import timedelta
from functools import cache
from importlib import import_module
from pathlib import Path

_ROOT = Path(__file__).parents[2]
_UNITS = {
    **{"kB": 10**3, "MB": 10**6, "GB": 10**9, "MiB": 2**20},
    **{"s": 1, "minute": 60, "hour": 3600, "day": 86_400},
}
_FIGURE = re.compile(rf"(?<![\w,.-])(\d[\d,]*(?:\.\d+)?)(?: ({'|'.join(_UNITS)})s?\b)?")


@cache
def _rows() -> dict[str, str]:
    """Each row's limit, by its name less what stands in brackets."""
    found = re.findall(r"(?m)^\| (.+?) \| (.+?) \|", (_ROOT / "docs/limits.md").read_text())
    named = [(re.sub(r" \(.*\)|`", "", what), limit) for what, limit in found if what != "What"]
    if len(dict(named)) != len(named):
        raise LookupError("Two rows have one name.")
    return dict(named)


def _figure(row: str, words: str) -> re.Match[str]:
    limit = _rows().get(row, "")
    for found in _FIGURE.finditer(limit):
        if re.match(rf"{re.escape(words)}(?!,?\d)", limit[found.start() :]):
            return found
    raise LookupError("the page does not say so")


def amount(row: str, words: str) -> int:
    """Of the figure in that row at which those words begin. Sizes are bytes, and times seconds."""
    number, unit = _figure(row, words).groups()
    return round(float(number.replace(",", "")) * _UNITS.get(unit, 1))


def is_in_code(row: str, words: str, source: str) -> bool:
    """`source` is a module of Annie's, a colon, and an expression in its names."""
    module, _, expression = source.partition(":")
    value = eval(expression, vars(import_module(f"annie.{module}")))
    if isinstance(value, timedelta):
        return value.total_seconds() == amount(row, words)
    return value in (amount(row, words), float(_figure(row, words)[1].replace(",", "")))


@cache
def _tests() -> list[str]:
    files = (_ROOT / "tests").rglob("test_*.py")
    return [name for file in files for name in re.findall(r"def test_(\w+)", file.read_text())]


def is_a_test(opening: str) -> bool:
    return sum(name.startswith(opening) for name in _tests()) == 1


def gaps(tried: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Every row must be tried, and every figure in it."""
    covered, tried = set(), [*tried]
    for row, words in tried:
        try:
            covered.add((row, _figure(row, words).start()))
        except LookupError as error:
            yield f"{row}, “{words}”: {error}"
    for row, limit in _rows().items():
        if row not in dict(tried):
            yield f"{row}: nothing tries it"
        for figure in _FIGURE.finditer(limit):
            if (row, figure.start()) not in covered:
                yield f"{row}, “{figure[0]}”: it is in no table"
