"""Wikipedia's On This Day: the anniversaries that its editors select."""

import re
from contextlib import suppress
from datetime import date
from typing import Any

from pydantic import AliasPath, BaseModel, Field, ValidationError

from annie.core.words import folded_words
from annie.worker.wonder.finds import Find, opening, plain, web_link
from annie.worker.wonder.tone import is_achievement

_WIDTH = 960  # Wikimedia serves thumbnails in a few standard widths only.
_PLACE = re.compile(r"(?i)\b(?:country|city|capital|state|province|region|county) (?:in|of)\b")


class _Page(BaseModel):
    title: str
    link: str = Field(validation_alias=AliasPath("content_urls", "desktop", "page"))
    description: str = ""
    extract: str = ""
    thumbnail: str = Field("", validation_alias=AliasPath("thumbnail", "source"))
    width: int = Field(0, validation_alias=AliasPath("originalimage", "width"))


class _Event(BaseModel):
    text: str
    year: int
    pages: list[_Page] = Field(min_length=1)


class _Day(BaseModel):
    selected: list[Any]


def anniversaries(body: bytes, today: date) -> list[Find]:
    events = []
    for entry in _Day.model_validate_json(body).selected:
        with suppress(ValidationError):
            events.append(_Event.model_validate(entry))
    # Most of history's dates are battles and treaties, in more words than any list could ban.
    return [_find(event, today) for event in events if is_achievement(event.text)]


def _find(event: _Event, today: date) -> Find:
    page = next((one for one in event.pages if not _PLACE.search(one.description)), event.pages[0])
    year = event.year if event.year > 0 else f"{-event.year} BC"
    happened, about = opening(event.text, 2, 300), opening(page.extract, 1, 250)
    says_more = len(set(folded_words(about)) - set(folded_words(happened))) > 5
    larger = re.sub(r"/\d+px-(?=[^/]*$)", f"/{_WIDTH}px-", page.thumbnail)
    pictures = (larger, page.thumbnail) if page.width > _WIDTH else (page.thumbnail,)
    return Find(
        source="Wikipedia",
        title=f"On this day in {year}",
        text=f"{happened} {about}".strip() if happened and says_more else happened,
        link=web_link(page.link),
        day=today,
        standing=0.8,
        pictures=tuple(dict.fromkeys(filter(None, pictures))),
        background=plain(f"{page.title.replace('_', ' ')}. {page.description}. {about}", 600),
    )
