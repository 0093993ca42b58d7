from collections.abc import Sequence

from fastapi import APIRouter

from annie.core.clients import ContextClient
from annie.core.web import create_router
from annie.core.wire.forgetting import Purge
from annie.core.wire.thoughts import Recalled, RecallQuery
from annie.kernel.parts import Ability, Parts
from annie.kernel.thoughts.intents import thought_intent
from annie.kernel.thoughts.tool import recall_tool


def thought_ability(parts: Parts) -> Ability:
    async def forget_briefs(_purges: Sequence[Purge]) -> set[str]:
        """One copies the conversation, and so her thoughts in it, without their segments."""
        await parts.pool.execute(
            "DELETE FROM steps USING tasks WHERE step = 'brief' AND steps.task_id = tasks.task_id "
            "AND finished_at IS NOT NULL"
        )
        return set()

    return Ability(
        tools=[recall_tool(parts.settings, parts.context)],
        intents=[thought_intent(parts.settings, parts.context)],
        routes=[_recall_routes(parts.context)],
        forgets=[forget_briefs],
    )


def _recall_routes(context: ContextClient) -> APIRouter:
    router = create_router()

    @router.post("/v1/recall")
    async def recall(query: RecallQuery) -> Recalled:
        """Search any of the five kinds of memory. Only episodes and knowledge are evidence."""
        return await context.recall(query)

    return router
