from fastapi import APIRouter

from annie.core.clients import ContextClient
from annie.core.web import create_router
from annie.core.wire.thoughts import Recalled, RecallQuery
from annie.kernel.parts import Ability, Parts
from annie.kernel.thoughts.intents import thought_intent
from annie.kernel.thoughts.tool import recall_tool


def thought_ability(parts: Parts) -> Ability:
    return Ability(
        tools=[recall_tool(parts.settings, parts.context)],
        intents=[thought_intent(parts.settings, parts.context)],
        routes=[_recall_routes(parts.context)],
    )


def _recall_routes(context: ContextClient) -> APIRouter:
    router = create_router()

    @router.post("/v1/recall")
    async def recall(query: RecallQuery) -> Recalled:
        """Search any of the five kinds of memory. Only episodes and knowledge are evidence."""
        return await context.recall(query)

    return router
