from typing import Annotated

from fastapi import APIRouter, Query

from annie.context.search.searcher import Searcher
from annie.core.web import create_router
from annie.core.wire.search import SearchQuery, SearchResults


def search_routes(searcher: Searcher) -> APIRouter:
    router = create_router()

    @router.get("/v1/search")
    async def search(query: Annotated[SearchQuery, Query()]) -> SearchResults:
        """Find segments by their words and meaning, best first."""
        return await searcher.search(query)

    @router.post("/v1/search")
    async def search_by_body(query: SearchQuery) -> SearchResults:
        """The same search, for a question that should not be in a URL."""
        return await searcher.search(query)

    return router
