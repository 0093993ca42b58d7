"""The tool that searches the web: through SearXNG if the owner has one, else public engines."""

import asyncio
from typing import Annotated

import httpx
from pydantic import BaseModel, Field

from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.wire.fields import Storable, storable
from annie.kernel.approvals.exposure import Exposure, link_key
from annie.kernel.approvals.queries import owners_words, public_words, vetted
from annie.kernel.tools.result import Status, ToolResult, permanent, transient
from annie.kernel.tools.tool import Concern, Tier, Tool, Use
from annie.kernel.tools.web.statuses import HTTP_ERRORS, WEB_CUES, http_failure

Hit = tuple[str, str, str]

_HITS = 5
_LONGEST_SNIPPET = 300
_COULD_LEAK = (
    "I chose these words after reading both your memory and other people's words, so they could "
    "carry something private"
)


class WebQuery(BaseModel):
    query: Annotated[str, Field(min_length=1, max_length=400), Storable]


def search_tool(searxng_url: str | None, clock: Clock) -> Tool[WebQuery]:
    async def search_web(arguments: WebQuery, use: Use) -> ToolResult:
        query = _unasked(arguments, use) or arguments.query  # Then the owner has approved it.
        if searxng_url:
            hits = await _searxng(searxng_url, query, clock)
        else:
            hits = await asyncio.to_thread(_public_engines, query)
        if isinstance(hits, ToolResult):
            return hits
        if not hits:
            return permanent("empty", "The search found nothing.")
        shown = [
            "\n".join(
                " ".join(part.split()) or "-" for part in (title, url, snippet[:_LONGEST_SNIPPET])
            )
            for title, url, snippet in hits[:_HITS]
        ]
        links = frozenset(link_key(storable(url)) for _, url, _ in hits[:_HITS])
        text = storable("\n\n".join(shown))
        is_whole = query == arguments.query
        return ToolResult(
            Status.SUCCESS,
            text,
            alternatives=() if is_whole else (f"For privacy, the search was only for: {query}",),
            exposure=Exposure(
                untrusted=True, links=links, words=owners_words(query) | public_words(text)
            ),
            cacheable=is_whole,
        )

    return Tool(
        "search_web",
        "Search the web, for titles, addresses and snippets.",
        WebQuery,
        search_web,
        Tier.LOG,
        WEB_CUES,
        concern=_concern,
        creature=Creature.EAGLE,
        calls_a_minute=15,
        error_types=(*HTTP_ERRORS, "empty"),
    )


def _unasked(asked: WebQuery, use: Use) -> str | None:
    """What may be sent without the owner's word."""
    return vetted(asked.query, use.exposure.words) if use.exposure.could_leak else asked.query


async def _concern(asked: WebQuery, use: Use) -> Concern | None:
    return None if _unasked(asked, use) else Concern(_COULD_LEAK)


def hits_in(result: ToolResult) -> list[Hit]:
    """A search's result, read back."""
    rows = (shown.split("\n") for shown in result.data.split("\n\n"))
    return [(title, url, snippet) for title, url, snippet in rows]


async def _searxng(url: str, query: str, clock: Clock) -> list[Hit] | ToolResult:
    try:
        async with httpx.AsyncClient(timeout=None, trust_env=False) as http:
            response = await http.get(f"{url}/search", params={"q": query, "format": "json"})
        if not response.is_success:
            return http_failure(response, clock.now())
        results = response.json()["results"]
        return [
            (str(hit.get("title")), str(hit["url"]), str(hit.get("content") or ""))
            for hit in results
        ]
    except (httpx.HTTPError, ValueError, LookupError, TypeError):
        return transient("unreachable", "The SearXNG server does not answer with results.")


def _public_engines(query: str) -> list[Hit] | ToolResult:
    from ddgs import DDGS  # Slow to import, and many homes never search.
    from ddgs.exceptions import DDGSException, RatelimitException, TimeoutException

    try:
        return [
            (hit["title"], hit["href"], hit["body"])
            for hit in DDGS().text(query, max_results=_HITS)
        ]
    except RatelimitException:
        return transient("http_429", "The search engines say there were too many requests.")
    except TimeoutException:
        return transient("timeout", "The search engines took too long.")
    except DDGSException as error:
        if "no results" in str(error).lower():
            return []
        return transient("unreachable", "The search engines do not answer.")
