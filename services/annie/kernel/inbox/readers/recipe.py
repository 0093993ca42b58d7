"""Recipes: from a page's own markup, or from text under the usual headings."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from annie.core.words import counted
from annie.kernel.inbox.readers.passages import listed, one_line, piece_of, prose
from annie.kernel.inbox.save import Piece

Field = TypeVar("Field")

_INGREDIENTS = "Ingredients"
_MOST_INGREDIENTS = 200
_LONGEST_INGREDIENT = 200
_SITE = re.compile(r"https?://(?:www\.)?([^/:?#]+)")
_OPENS_INGREDIENTS = re.compile(
    r"\W*(?:ingredients|(?:what )?you(?: will|['’]ll)? need)(?: \(.*\)| for \d.*)?\W*", re.I
)
_OPENS_STEPS = re.compile(
    r"\W*(?:method|directions|instructions|steps|preparation|procedure|what to do"
    r"|how to (?:make|cook|prepare)\b[^.]*)\W*",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(?:[-*•▢–]\s*|(?:step )?\d+[.):]\s+|step \d+$)", re.IGNORECASE)
_IN_A_KITCHEN = re.compile(
    r"\d ?(?:g|kg|ml|oz|lbs?)\b|\b(?:cups?|t(?:b|bl)?sps?|(?:table|tea)spoons?|pinch|cloves?|salt"
    r"|sugar|flour|butter|eggs?|onions?|milk)\b",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\s*\((?:[^()]|\([^()]*\))*\)")
_PREPARATION = re.compile(
    r",\s*(?:(?:\w+ly|very|well) )*(?:(?:\w{3,}ed|beaten|torn|ground|optional)"
    r"(?=$|,| (?:and|or|in|into|to|for|with|if|\w+ly)\b)|\w+ (?:removed|picked|only)\b"
    r"|(?:cut|for|to|plus|at|about|such as|if|as|preferably)\b).*"
    r"|\s(?:to taste|to serve|for (?:serving|garnish|\w+ing))$",
    re.IGNORECASE,
)
_FROM_THE_TAP = re.compile(
    r"[\d\W¼½¾]*(?:(?:ml|l|litres?|liters?|cups?|g|t\w*sp|\w+spoons?|of|cold|hot|warm|lukewarm"
    r"|boiling|ice|iced|tap)\W+)*water",
    re.IGNORECASE,
)


def recipe_in_page(html: str, addresses: Iterable[str]) -> Piece | None:
    """An address picks the site's own scraper. A saved file has only the one that it claims."""
    from recipe_scrapers import SCRAPERS, scrape_html

    known = [one for one in addresses if (site := _SITE.match(one)) and site[1] in SCRAPERS]
    for address in [*known[:1], "https://recipe.invalid/"]:
        page: Any = _or(None, partial(scrape_html, html, address, supported_only=False))
        if page and (ingredients := _or((), page.ingredients)):
            minutes = _or(None, page.total_time)
            facts = [_or("", page.yields), minutes and counted(int(minutes), "minute")]
            return _recipe(
                _or("", page.title),
                _or("", page.description),
                ingredients,
                _or([], page.instructions_list),
                [one_line(str(fact), 30) for fact in facts if fact],
            )
    return None


def recipe_in_lines(title: str, lines: Sequence[str]) -> Piece | None:
    def place(heading: re.Pattern[str], start: int) -> int:
        found = (n for n in range(start, len(lines)) if heading.fullmatch(lines[n][:80]))
        return next(found, len(lines))

    first = place(_OPENS_INGREDIENTS, 0)
    second = place(_OPENS_STEPS, first)
    ingredients, steps = (
        [bare for line in some if (bare := _BULLET.sub("", line))]
        for some in (lines[first + 1 : second], lines[second + 1 :])
    )
    is_a_list = all(len(one) <= _LONGEST_INGREDIENT for one in ingredients)
    if not (steps and is_a_list and any(map(_IN_A_KITCHEN.search, ingredients))):
        return None
    opening = "\n".join(line for line in lines[:first] if line.strip("# ") != title)
    return _recipe(title, opening, ingredients, steps, [])


def groceries_of(piece: Piece) -> list[str]:
    """With their amounts, and without how they are prepared."""
    texts = (one.text for one in piece.passages if one.role == "ingredients")
    lines = (line for text in texts for line in text.splitlines() if line != _INGREDIENTS)
    items = (_PREPARATION.sub("", _ASIDE.sub("", line)).strip(" ,.*") for line in lines)
    wanted = (item for item in items if item and not _FROM_THE_TAP.fullmatch(item))
    return list(dict.fromkeys(item for item in wanted if not _is_a_heading(item)))


def _recipe(
    title: str, description: str, ingredients: Sequence[str], steps: list[str], facts: list[str]
) -> Piece:
    items = [one_line(one, _LONGEST_INGREDIENT) for one in ingredients[:_MOST_INGREDIENTS]]
    passages = [
        *prose(description or "", role="description"),
        *listed(filter(None, items), _INGREDIENTS, "ingredients"),
    ]
    for number, step in enumerate(steps, 1):
        passages += prose(step, heading="Steps" * (number == 1), mark=f"{number}. ")
    count = sum(not _is_a_heading(item) for item in items if item)
    sizes = [counted(count, "ingredient"), counted(len(steps), "step") if steps else ""]
    detail = ", ".join(filter(None, [*sizes, *facts]))
    trouble = None if steps else "I found its ingredients, but not its steps."
    return piece_of("recipe", title or "", passages, detail=detail, trouble=trouble)


def _is_a_heading(item: str) -> bool:
    return item.endswith(":") or item.lower().startswith(("for the ", "#"))


def _or(otherwise: Field, read: Callable[[], Field]) -> Field:
    try:
        return read()
    except Exception:  # A scraper can raise any kind of error for what a page lacks.
        return otherwise
