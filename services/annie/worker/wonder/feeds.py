"""RSS and Atom: the owner's feeds, and arXiv's."""

import html
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any
from urllib.parse import urljoin, urlsplit

import feedparser

from annie.worker.wonder.finds import Find, opening, plain, web_link

_MOST_ENTRIES = 60
_IMAGE = re.compile(r'<img\b[^<>]*?\bsrc="([^"]+)"')
_ANNOUNCEMENT = re.compile(r"(?s)^.{0,100}?Abstract:")


def articles(body: bytes, address: str) -> list[Find]:
    parsed = _parsed(body)
    source = plain(parsed.feed.get("title", ""), 60) or urlsplit(address).hostname or "A feed"
    finds = []
    for entry in parsed.entries[:_MOST_ENTRIES]:
        markups = [entry.get("summary", ""), *(part.value for part in entry.get("content", []))]
        with suppress(ValueError):  # An address that cannot be read costs only its own entry.
            link = entry.get("link") and urljoin(address, entry.link)
            pictures = [urljoin(link or address, one) for one in _pictures(entry, markups)]
            finds.append(
                Find(
                    source=source,
                    title=plain(entry.get("title", "")),
                    text=max(map(opening, markups), key=len),
                    link=web_link(link or ""),
                    day=_day(entry),
                    standing=0.6,
                    pictures=tuple(dict.fromkeys(pictures))[:2],
                )
            )
    return finds


def papers(body: bytes) -> list[Find]:
    return [
        Find(
            source="arXiv (a preprint)",
            title=plain(entry.get("title", "")),
            text=opening(_ANNOUNCEMENT.sub("", entry.get("summary", ""))),
            link=web_link(entry.get("link", "")),
            day=_day(entry),
            standing=0.3,
        )
        for entry in _parsed(body).entries[:_MOST_ENTRIES]
        if not entry.get("arxiv_announce_type", "").startswith("replace")
        and not re.search(r"[$\\]", entry.get("title", ""))
    ]


def _parsed(body: bytes) -> Any:
    # As a stream: given bytes, feedparser would first try them as the name of a file.
    parsed = feedparser.parse(io.BytesIO(body))
    if not parsed.get("version"):
        raise ValueError("not a feed")
    return parsed


def _pictures(entry: Any, markups: list[str]) -> Iterator[str]:
    for media in (*entry.get("media_content", []), *entry.get("enclosures", [])):
        is_image = media.get("medium") == "image" or media.get("type", "").startswith("image/")
        if is_image and (address := media.get("url") or media.get("href")):
            yield address
    yield from (one["url"] for one in entry.get("media_thumbnail", []) if one.get("url"))
    yield from (html.unescape(found[1]) for one in markups if (found := _IMAGE.search(one)))


def _day(entry: Any) -> date | None:
    when = entry.get("published_parsed") or entry.get("updated_parsed")
    return date(*when[:3]) if when else None
