"""Reading a feed's file."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import urljoin, urlsplit

from annie.core.feed_files import parsed
from annie.core.fetching.guard import Forbidden, checked_url
from annie.core.ids import derived_id
from annie.core.wire.fields import Wire, storable
from annie.core.wire.perceptions import LONGEST_LINK, LONGEST_NAME, LONGEST_TEXT
from annie.core.words import clipped
from annie.importers.passages import tidy
from annie.worker.wonder.finds import opening

MOST_ENTRIES = 60
_IMAGE = re.compile(r'<img\b[^<>]*?\bsrc="([^"]+)"')
_BREAK = re.compile(r"</?(?:p|br|hr|div|li|d[dt]|tr|h\d|pre|blockquote|figcaption)\b[^<>]*>")
_CELL = re.compile(r"</t[dh]>")
_TAG = re.compile(r"</?[a-zA-Z!][^<>]*>")
# Hours ahead of UTC. feedparser knows only North America's names, and takes these for UTC.
_ZONES = {
    name: hours
    for hours, names in {
        -10: "HST", -9: "AKST", -8: "AKDT", -3: "BRT ART", 1: "BST CET MEZ WEST WAT",
        2: "CEST MESZ EET SAST CAT", 3: "EEST MSK EAT IDT", 5: "PKT", 5.5: "IST", 7: "ICT WIB",
        8: "SGT HKT AWST PHT", 9: "JST KST", 9.5: "ACST", 10: "AEST", 10.5: "ACDT", 11: "AEDT",
        12: "NZST", 13: "NZDT",
    }.items()
    for name in names.split()
}  # fmt: skip
_ZONE_NAME = re.compile(r"\s\d\d?:\d\d(?::\d\d)? ([A-Z]+)$")
_UNDATED = datetime.max.replace(tzinfo=UTC)


class Entry(Wire):
    id: str
    """The same in any feed that carries it, and whatever that feed calls it."""
    guid: str | None
    """A hash of its feed's own name for it, which outlasts an edit."""
    title: str
    text: str
    link: str
    at: datetime | None
    summary: str
    pictures: list[str]


class Feed(Wire):
    title: str
    entries: list[Entry]
    """The newest first."""


def read_feed(body: bytes, address: str, content_type: str = "") -> Feed:
    document = parsed(body, content_type)
    guids = Counter(one.get("id") for one in document.entries)
    newest = sorted(document.entries, key=lambda one: time_of(one) or _UNDATED, reverse=True)
    entries = (_entry(one, address, guids[one.get("id")] == 1) for one in newest[:MOST_ENTRIES])
    title = one_line(_readable(_as_html(document.feed.get("title_detail"))))
    return Feed(
        title=title or urlsplit(address).hostname or "A feed",
        entries=[entry for entry in entries if entry.title],
    )


def time_of(entry: Any) -> datetime | None:
    field = "published" if entry.get("published_parsed") else "updated"
    when = entry.get(f"{field}_parsed")
    if not when or when[0] <= 1970:  # Generators write the year 1 or 1970 for no date.
        return None
    zone = _ZONE_NAME.search(entry[field])
    ahead = timedelta(hours=_ZONES.get(zone[1], 0) if zone else 0)
    return datetime(*when[:6]).replace(tzinfo=UTC) - ahead  # noqa: DTZ001


def one_line(text: str) -> str:
    return excerpt(" ".join(text.split()), LONGEST_NAME)


def excerpt(text: str, longest: int) -> str:
    return clipped(tidy(storable(text)), longest)


def _entry(entry: Any, address: str, has_own_guid: bool) -> Entry:
    parts = [entry.get("summary_detail"), *entry.get("content", [])[:2]]
    markups = [storable(_as_html(part)) for part in parts if part]
    text = excerpt(max(map(_readable, markups), key=len, default=""), LONGEST_TEXT)
    title = one_line(_readable(_as_html(entry.get("title_detail"))) or text)
    written = entry.get("link") or ""
    is_only_a_name = entry.get("guidislink") and "://" not in written
    link = "" if is_only_a_name else _link(written, address)
    pictures = (_resolved(one, link or address) for one in _pictures(entry, markups))
    at = time_of(entry)
    return Entry(
        id=derived_id(link, title, at and at.date()),
        guid=derived_id(entry.id) if has_own_guid and entry.get("id") else None,
        title=title,
        text=text,
        link=link,
        at=at,
        summary=max(map(opening, markups), key=len, default=""),
        pictures=[*dict.fromkeys(filter(None, pictures))][:2],
    )


def _as_html(part: Any) -> str:
    if not part:
        return ""
    value: str = part.value
    return value if "html" in part.type else html.escape(value).replace("\n", "<br>")


def _readable(markup: str) -> str:
    """feedparser has already taken out scripts, styles and unknown tags."""
    lines = _CELL.sub(" ", _BREAK.sub("\n", " ".join(markup.split())))
    return tidy(html.unescape(_TAG.sub("", lines)))


def _link(written: str, address: str) -> str:
    """Empty unless the owner could safely tap it."""
    try:
        return _resolved(str(checked_url(_resolved(written, address), ())), address)
    except Forbidden:
        return ""


def _resolved(written: str, base: str) -> str:
    """Never the base itself: a feed's address may be a secret."""
    with suppress(ValueError):
        address = urlsplit(urljoin(base, "%20".join(storable(written).split()))).geturl()
        is_web = address.startswith(("http://", "https://")) and urlsplit(address).hostname
        if is_web and address.partition("#")[0] != base and len(address) <= LONGEST_LINK:
            return address
    return ""


def _pictures(entry: Any, markups: list[str]) -> Iterator[str]:
    for media in (*entry.get("media_content", []), *entry.get("enclosures", [])):
        is_image = media.get("medium") == "image" or media.get("type", "").startswith("image/")
        if is_image and (address := media.get("url") or media.get("href")):
            yield address
    yield from (one["url"] for one in entry.get("media_thumbnail", []) if one.get("url"))
    yield from (html.unescape(found[1]) for one in markups if (found := _IMAGE.search(one)))
