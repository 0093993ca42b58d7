"""Backfill from Omi's Developer API, which also has what its webhooks never sent."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import datetime
from typing import Any

import httpx

from annie.core.settings import Settings
from annie.core.wire.fields import to_utc
from annie.importers.omi import omi_conversation
from annie.importers.reading import Hints, Item, Unreadable
from annie.kernel.imports.importer import Importer

Sleep = Callable[[float], Awaitable[None]]

_PAGE = 25
_SECONDS_BETWEEN_CALLS = 0.65  # Omi allows 100 a minute.
_ATTEMPTS = 5
_RATE_WINDOW_SECONDS = 60
_LONGEST_WAIT_SECONDS = 300


async def backfill(
    importer: Importer,
    settings: Settings,
    hints: Hints,
    since: datetime | None = None,
    sleep: Sleep = asyncio.sleep,
) -> None:
    with importer.accounting("Developer API") as tally:
        tally.format = "omi"
        if settings.omi_api_key is None:
            raise Unreadable(
                "ANNIE_OMI_API_KEY is not set. Make a key in the Omi app's developer settings."
            )
        # The end is fixed, so that a conversation that finishes meanwhile shifts no page.
        window = {"end_date": hints.now.isoformat()}
        if since:
            window["start_date"] = to_utc(since, hints.zone).isoformat()
        async with httpx.AsyncClient(
            base_url=settings.omi_api_url,
            headers={"Authorization": f"Bearer {settings.omi_api_key.get_secret_value()}"},
            params=window | {"include_transcript": "true", "limit": str(_PAGE)},
            timeout=60,
        ) as http:
            await importer.take_batches(tally, _pages(http, hints, sleep))


async def _pages(http: httpx.AsyncClient, hints: Hints, sleep: Sleep) -> AsyncIterator[list[Item]]:
    offset, before = 0, None
    # Only an empty page is the end: Omi may give fewer than were asked for.
    while page := await _page(http, offset, sleep):
        if page == before:
            raise Unreadable("Each page of the reply is the same. Check ANNIE_OMI_API_URL.")
        before = page
        yield [omi_conversation(entry, n, hints, {}) for n, entry in enumerate(page, offset + 1)]
        offset += len(page)
        await sleep(_SECONDS_BETWEEN_CALLS)


async def _page(http: httpx.AsyncClient, offset: int, sleep: Sleep) -> list[Any]:
    for attempt in range(1, _ATTEMPTS + 1):
        cause, wait = "Omi does not answer", 2**attempt
        try:
            response = await http.get("/v1/dev/user/conversations", params={"offset": offset})
        except httpx.RequestError:
            pass
        else:
            if response.status_code == 429:
                asked = response.headers.get("retry-after", "")
                cause = "Omi's limit on requests is used up"
                wait = int(asked) if asked.isdecimal() else _RATE_WINDOW_SECONDS
            elif not response.is_server_error:
                return _conversations(response)
        if attempt == _ATTEMPTS or wait > _LONGEST_WAIT_SECONDS:
            break
        await sleep(wait)
    raise Unreadable(f"{cause}. Run this again later; nothing will be stored twice.")


def _conversations(response: httpx.Response) -> list[Any]:
    if response.status_code in (401, 403):
        raise Unreadable("Omi refused ANNIE_OMI_API_KEY. It must be allowed to read conversations.")
    try:
        page = response.json() if response.is_success else None
    except ValueError:
        page = None
    if not isinstance(page, list):
        raise Unreadable(
            f"The reply (HTTP {response.status_code}) is not a list of conversations. "
            "Check ANNIE_OMI_API_URL."
        )
    return page
