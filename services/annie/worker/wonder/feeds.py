"""RSS and Atom: the owner's feeds, and arXiv's."""

import html
import re

from annie.core.feed_files import parsed
from annie.core.wire.perceptions import Perception
from annie.worker.feeds.entries import MOST_ENTRIES, time_of
from annie.worker.wonder.finds import Find, opening, plain, web_link

_ANNOUNCEMENT = re.compile(r"(?s)^.{0,100}?Abstract:")


def articles(entries: list[Perception]) -> list[Find]:
    return [
        Find(
            source=plain(html.escape(entry.source), 60),
            title=plain(html.escape(entry.title)),
            text=entry.summary,
            link=web_link(entry.link),
            day=entry.at.date(),
            standing=0.6,
            pictures=tuple(entry.pictures),
        )
        for entry in entries
    ]


def papers(body: bytes) -> list[Find]:
    return [
        Find(
            source="arXiv (a preprint)",
            title=plain(entry.get("title", "")),
            text=opening(_ANNOUNCEMENT.sub("", entry.get("summary", ""))),
            link=web_link(entry.get("link") or ""),
            day=at.date() if (at := time_of(entry)) else None,
            standing=0.3,
        )
        for entry in parsed(body).entries[:MOST_ENTRIES]
        if not entry.get("arxiv_announce_type", "").startswith("replace")
        and not re.search(r"[$\\]", entry.get("title", ""))
    ]
