"""Where wonders come from. A source sees the settings and the date, and never any speech."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import date
from functools import partial

from annie.core.fetching.download import Downloader
from annie.core.settings import Settings
from annie.worker.wonder import feeds, nasa, wikipedia
from annie.worker.wonder.finds import Find

# The same for every owner, since a choice of subjects would tell arXiv about this one.
_ARXIV_SUBJECTS = "physics.pop-ph+physics.hist-ph+math.HO+astro-ph.EP+q-bio.PE+physics.bio-ph"

Source = Callable[[Downloader], Awaitable[list[Find]]]
Reader = Callable[[bytes], list[Find]]


def sources(settings: Settings, today: date) -> dict[str, Source]:
    """By names that may be audited: a feed's address can hold a secret."""
    on_this_day = f"{settings.wikipedia_url}/api/rest_v1/feed/onthisday/selected/{today:%m/%d}"
    pages: dict[str, tuple[str, Reader]] = {
        "wikipedia": (on_this_day, partial(wikipedia.anniversaries, today=today)),
        "nasa": (f"{settings.nasa_url}/wp-json/wp/v2/apod-basic?per_page=2", nasa.pictures),
        "arxiv": (f"{settings.arxiv_url}/rss/{_ARXIV_SUBJECTS}", feeds.papers),
    }
    for number, address in enumerate(settings.feeds.split(), 1):
        pages[f"feed {number}"] = address, partial(feeds.articles, address=address)
    return {name: partial(_read, *page) for name, page in pages.items()}


async def _read(address: str, reader: Reader, web: Downloader) -> list[Find]:
    finds = await asyncio.to_thread(reader, await web.whole(address))
    return [find for find in finds if find.title and find.text and find.link]
