"""The tool that reads a web page."""

import asyncio
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.fetching.download import UNREACHABLE, Downloader, Page
from annie.core.fetching.guard import Forbidden
from annie.core.wire.fields import Storable, storable
from annie.kernel.approvals.exposure import Exposure, links_in
from annie.kernel.approvals.queries import public_words
from annie.kernel.tools.result import Status, ToolResult, blocked, permanent, transient
from annie.kernel.tools.tool import Tier, Tool, Use
from annie.kernel.tools.web.statuses import HTTP_ERRORS, WEB_CUES, http_failure

MAX_PAGE_CHARACTERS = 20_000
_TEXT_TYPES = ("text/", "json", "xml")


def _with_scheme(url: str) -> str:
    return url.strip() if "://" in url else f"https://{url.strip()}"


Url = Annotated[str, Field(max_length=2000), Storable, AfterValidator(_with_scheme)]


class Address(BaseModel):
    url: Url
    raw: bool = False


def fetch_tool(downloader: Downloader, clock: Clock) -> Tool[Address]:
    async def fetch_webpage(address: Address, _use: Use) -> ToolResult:
        try:
            page = await downloader.get(address.url)
        except Forbidden as reason:
            return blocked("forbidden_address", str(reason))
        except UNREACHABLE:
            return transient("unreachable", "The site does not answer.")
        if page.response.is_success:
            return await asyncio.to_thread(_read, page, address.raw)
        return http_failure(page.response, clock.now())

    return Tool(
        "fetch_webpage",
        "Read the text of a web page.",
        Address,
        fetch_webpage,
        Tier.LOG,
        WEB_CUES,
        address="url",
        creature=Creature.EAGLE,
        calls_a_minute=30,
        error_types=(*HTTP_ERRORS, "forbidden_address", "parse_error", "unreadable"),
        seconds=15,
    )


def _read(page: Page, raw: bool) -> ToolResult:
    import trafilatura  # Slow to import, and many homes never fetch a page.

    headers = page.response.headers
    kind = headers.get("content-type", "text/html").lower()
    if not any(part in kind for part in _TEXT_TYPES):
        return permanent("unreadable", "That address holds a file that is not text.")
    if "html" in kind and not raw:
        text = trafilatura.extract(page.body, page.url, include_links=True, include_comments=False)
        text = text or trafilatura.html2txt(page.body)
    else:
        text = page.body.decode(page.response.encoding or "utf-8", errors="replace")
    if not text.strip():
        return transient("parse_error", "No text could be read from the page.")
    shown = storable(text[:MAX_PAGE_CHARACTERS])
    return ToolResult(
        Status.PARTIAL if page.is_cut or len(text) > MAX_PAGE_CHARACTERS else Status.SUCCESS,
        shown,
        exposure=Exposure(
            untrusted=True, links=links_in([shown, page.url]), words=public_words(shown)
        ),
        cacheable=not any(
            word in headers.get("cache-control", "") for word in ("no-", "max-age=0")
        ),
    )
