"""The tool that searches all five kinds of memory. Only two of them can reach a citation."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel

from annie.core.clients import ContextClient
from annie.core.dates.saying import when
from annie.core.settings import Settings
from annie.core.wire.chat import Inner
from annie.core.wire.thoughts import (
    IMPRESSION_KINDS,
    MEMORY_KINDS,
    Asked,
    Impression,
    ImpressionKind,
    MemoryKind,
    RecallQuery,
)
from annie.core.words import shortened
from annie.kernel.answers.evidence import gather_evidence
from annie.kernel.approvals.exposure import PRIVATE_AND_UNTRUSTED
from annie.kernel.queue.job import Job
from annie.kernel.tools.memory import as_result
from annie.kernel.tools.result import Status, ToolResult, permanent
from annie.kernel.tools.tool import Tier, Tool, Use

_OF_A_KIND = 3
_LONGEST = 400
_MARKS: dict[ImpressionKind, str] = {
    "thoughts": "Your own thought",
    "perceptions": "Something you read or noticed",
    "open_loops": "Still open, as you understood it",
}
_NOT_EVIDENCE = "Not evidence. Never say that any of this happened, or that anyone said it:"
_NAMES: dict[ImpressionKind, str] = {
    "thoughts": "my own thoughts",
    "perceptions": "what I have read or noticed",
    "open_loops": "my list of what is still open",
}
_CUES = (
    r"\b(?:your (?:own )?(?:thoughts?|mind)|open loops?|loose ends?"
    r"|you(?:['’]ve)?(?: ever| been| also)? (?:thought|thinking|wonder(?:ed|ing)|noticed|reading)"
    r"|(?:have|did) you (?:ever )?(?:read|notice|wonder|think))\b"
)


class Sought(BaseModel):
    query: Asked
    kind: Literal[MemoryKind, "all"] = "all"


def recall_tool(settings: Settings, context: ContextClient) -> Tool[Sought]:
    async def recall(sought: Sought, use: Use) -> ToolResult:
        kinds = [kind for kind in MEMORY_KINDS if sought.kind in (kind, "all")]
        query = RecallQuery(q=sought.query, kinds=kinds, limit=_OF_A_KIND, now=use.job.asked_at)
        heard = permanent("empty", "Memory has nothing on that.")
        if not set(kinds).issubset(IMPRESSION_KINDS):
            evidence = await gather_evidence(context, use.job, sought.query, settings)
            heard = as_result(evidence)
            if evidence.statement and "knowledge" in kinds:
                facts = json.dumps(evidence.statement, ensure_ascii=False)
                heard = replace(heard, data=f"{heard.data}\nFacts drawn from them: {facts}")
        # Anyone near the pendant, and any program, may be taken for the owner.
        impressions = [] if use.job.is_overheard else await context.impressions(query)
        await context.note_told([one.id for one in impressions if one.kind == "thoughts"])
        return with_impressions(heard, impressions, use.job, settings)

    return Tool(
        "recall",
        "Search your own thoughts, what you read, open loops, or what was said and is known.",
        Sought,
        recall,
        Tier.SILENT,
        cues=_CUES,
        origins=("owner",) if settings.inner_life else (),
        error_types=("empty",),
    )


def with_impressions(
    heard: ToolResult, impressions: Sequence[Impression], job: Job, settings: Settings
) -> ToolResult:
    """The citations and the confidence stay those of what was heard."""
    if not impressions:
        return heard
    lines = [
        f"- {_MARKS[one.kind]}, {when(one.at, job.asked_at, settings.zone)}: "
        + json.dumps(shortened(one.text, _LONGEST), ensure_ascii=False)
        for one in impressions
    ]
    drawn_on = [name for kind, name in _NAMES.items() if any(i.kind == kind for i in impressions)]
    return replace(
        heard,
        status=heard.status if heard.worked else Status.SUCCESS,
        error_type=None,
        data="\n".join([*[f"Memories:\n{heard.data}"] * heard.worked, _NOT_EVIDENCE, *lines]),
        exposure=heard.exposure | PRIVATE_AND_UNTRUSTED,
        footnote=f"(This draws on {' and '.join(drawn_on)}, which is no record of what happened.)",
        inner=Inner(cited=sorted({segment for one in impressions for segment in one.segments})),
    )
