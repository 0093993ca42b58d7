"""The tool that searches memory."""

import json
from collections.abc import Sequence

from pydantic import BaseModel

from annie.core.clients import ContextClient
from annie.core.settings import Settings
from annie.core.wire.chat import Citation
from annie.core.wire.fields import Text
from annie.kernel.answers.evidence import Evidence, gather_evidence
from annie.kernel.approvals.exposure import Exposure, links_in
from annie.kernel.tools.result import Status, ToolResult
from annie.kernel.tools.tool import Tier, Tool, Use


class Query(BaseModel):
    query: Text


def memory_tool(settings: Settings, context: ContextClient) -> Tool[Query]:
    async def search_memory(arguments: Query, use: Use) -> ToolResult:
        return as_result(await gather_evidence(context, use.job, arguments.query, settings))

    return Tool(
        "search_memory",
        "Search what was said in the owner's life.",
        Query,
        search_memory,
        Tier.SILENT,
        cues=r"\b(?:memor(?:y|ies)|recall|heard|mention\w*|said|told|talked|conversations?)\b",
        origins=("owner", "family", "overheard"),
        error_types=("empty",),
    )


def as_result(evidence: Evidence) -> ToolResult:
    if not evidence.citations:
        return ToolResult(
            Status.ERROR_PERMANENT,
            "Memory has nothing on that.",
            "empty",
            confidence=0,
            recalled="unknown",
        )
    is_sure = evidence.confidence == "sure"
    return ToolResult(
        Status.SUCCESS if is_sure else Status.PARTIAL,
        as_memories(evidence.citations),
        confidence=1 if is_sure else 0.5,
        exposure=exposure_of(evidence.citations),
        citations=tuple(evidence.citations),
        recalled=evidence.confidence,
    )


def as_memories(citations: Sequence[Citation]) -> str:
    # As JSON strings, a quote cannot end itself and go on as the owner's words.
    return "\n".join(
        f"- {' '.join(cited.attribution.split())}: {json.dumps(cited.quote, ensure_ascii=False)}"
        for cited in citations
    )


def exposure_of(citations: Sequence[Citation]) -> Exposure:
    return Exposure(
        private=bool(citations),
        untrusted=any(citation.origin != "owner" for citation in citations),
        links=links_in(citation.quote for citation in citations),
    )
