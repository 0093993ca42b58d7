import asyncio
from typing import Annotated

from fastapi import APIRouter, Query

from annie.context.graph.lookup import Graph
from annie.context.questions.answers import known_of
from annie.context.search.searcher import Searcher
from annie.core.web import create_router
from annie.core.wire.entities import Seen
from annie.core.wire.search import SearchQuery, SearchResults


def search_routes(searcher: Searcher, graph: Graph) -> APIRouter:
    router = create_router()

    async def answer(query: SearchQuery) -> SearchResults:
        view = graph.view(Seen(scope=query.scope, now=query.now))
        found, known = await asyncio.gather(searcher.search(query), known_of(view, query))
        return found.model_copy(
            update={"facts": known.facts, "answer": known.checked_against(found.results)}
        )

    @router.get("/v1/search")
    async def search(query: Annotated[SearchQuery, Query()]) -> SearchResults:
        """Find segments by their words and meaning, best first, and the facts that answer."""
        return await answer(query)

    @router.post("/v1/search")
    async def search_by_body(query: SearchQuery) -> SearchResults:
        """The same search, for a question that should not be in a URL."""
        return await answer(query)

    return router
