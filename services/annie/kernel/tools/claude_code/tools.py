"""One tool for each power: to read, to edit and to push. Each is approved by itself."""

import asyncio
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field

from annie.core.audit import Auditor
from annie.core.creatures import Creature
from annie.core.errors import Refused
from annie.core.settings import Settings
from annie.core.wire.fields import Storable, Text, storable
from annie.core.words import barred
from annie.kernel.approvals.exposure import PRIVATE_AND_UNTRUSTED
from annie.kernel.approvals.policy import OTHERS_WORDS
from annie.kernel.models.routing import CLAUDE_CODE, CLAUDE_PREFIX, SPOKEN
from annie.kernel.models.usage import BUDGET_SPENT, Meter
from annie.kernel.queue.job import UnderWay
from annie.kernel.tools.claude_code.cli import Access, Outcome, run_claude
from annie.kernel.tools.claude_code.folders import Folders
from annie.kernel.tools.claude_code.git import plan_push, push
from annie.kernel.tools.claude_code.orders import CUES, EDIT, PUSH, READ, Orders
from annie.kernel.tools.result import ToolResult, blocked, done
from annie.kernel.tools.tool import Concern, Tier, Tool, Use

_LONGEST_REPORT = 6000
_LEAST_DOLLARS = 0.01
_POWERS = {
    "read": "read its files and git history, and change nothing",
    "edit": "read, write, move and delete its files, commit and switch branch, but not push",
}


class Place(BaseModel):
    folder: Annotated[str, Field(max_length=1000), Storable] = ""


class Errand(Place):
    task: Annotated[Text, Field(max_length=3000)]


def claude_code_tools(
    settings: Settings, meter: Meter, backends: Collection[str], audit: Auditor
) -> list[Tool[Any]]:
    if not settings.code_paths:
        return []
    djinn = _Djinn(settings, meter)
    names = " or ".join(path.name for path in settings.code_paths)
    read = Tool(
        READ,
        f"Have Claude Code answer from the files or git history of a folder ({names}).",
        Errand,
        partial(djinn.run, "read"),
        Tier.LOG,
        CUES,
        concern=partial(djinn.concern, "read"),
        error_types=("claude_code_failed", "refused"),
        seconds=settings.hard_deadline,
        resumes=True,
        creature=Creature.DJINN,
    )
    edit = replace(
        read,
        name=EDIT,
        description="Have Claude Code change files in a folder, or commit.",
        run=partial(djinn.run, "edit"),
        tier=Tier.ASK,
        concern=partial(djinn.concern, "edit"),
        has_effects=True,
        resumes=False,
        stops_at_once=True,
    )
    pushing = Tool(
        PUSH,
        "Push a folder's commits, after any edit has finished.",
        Place,
        djinn.push,
        Tier.ASK,
        r"\bpush\b",
        has_effects=True,
        concern=djinn.push_concern,
        error_types=("refused",),
        seconds=120,
        stops_at_once=True,
        creature=Creature.DJINN,
    )
    orders = Orders(settings, backends, audit)
    return [
        replace(tool, ordered=partial(orders.arguments, tool.name), is_meant=orders.is_one)
        for tool in (read, edit, pushing)
    ]


class _Djinn:
    def __init__(self, settings: Settings, meter: Meter) -> None:
        self._settings = settings
        self._meter = meter
        self._folders = Folders(settings)
        self._one_at_a_time = asyncio.Lock()

    async def concern(self, access: Access, errand: Errand, use: Use) -> Concern | None:
        if use.job.channel in SPOKEN:
            raise Refused(403, "What is said aloud never goes to the cloud. Ask me in writing.")
        # What is run is the folder that the card showed, wherever a link points by then.
        folder = use.scratch[f"{CLAUDE_CODE} {errand.folder}"] = self._folders.resolved(
            errand.folder
        )
        limits = f"{self._settings.code_turns} turns and ${self._settings.code_budget:.2f}"
        details = (
            f"Folder: {folder}",
            f"Powers: {_POWERS[access]}",
            f"The task and what it reads go to Anthropic. It stops at {limits}.",
        )
        reason = "it changes your files" if access == "edit" else self._doubt(use)
        return Concern(reason, details) if reason else None

    async def run(self, access: Access, errand: Errand, use: Use) -> ToolResult:
        if use.job.is_live:
            raise UnderWay("I've passed that to Claude Code, and will report when it is done.")
        folder = use.scratch[f"{CLAUDE_CODE} {errand.folder}"]
        async with self._one_at_a_time:
            dollars = min(self._settings.code_budget, await self._meter.dollars_left())
            if dollars < _LEAST_DOLLARS:
                return blocked("refused", BUDGET_SPENT)
            # The most that it can cost is counted first, since a run that is killed never says.
            day = await self._meter.reserve(CLAUDE_CODE, dollars)
            outcome = await run_claude(self._settings, folder, access, errand.task, dollars)
            if outcome.cost is not None:
                tokens = outcome.input_tokens, outcome.output_tokens
                await self._meter.settle(day, CLAUDE_CODE, *tokens, outcome.cost - dollars)
        report = _report(outcome, folder, access)
        result = blocked("claude_code_failed", report) if outcome.fault else done(report)
        return replace(result, exposure=PRIVATE_AND_UNTRUSTED)

    async def push_concern(self, place: Place, use: Use) -> Concern:
        plan = use.scratch[f"{PUSH} {place.folder}"] = await plan_push(
            self._folders.resolved(place.folder)
        )
        return Concern("a push goes to others, and can't be taken back", plan.lines())

    async def push(self, place: Place, use: Use) -> ToolResult:
        plan = use.scratch[f"{PUSH} {place.folder}"]
        try:
            await push(plan)
        except Refused as refusal:  # In the remote's words.
            return replace(blocked("refused", str(refusal)), exposure=PRIVATE_AND_UNTRUSTED)
        return done(f"I pushed {plan.branch} to {plan.address}.")

    def _doubt(self, use: Use) -> str | None:
        """Why even reading needs the owner's word."""
        if use.exposure.untrusted or use.job.is_overheard:
            return OTHERS_WORDS
        if use.job.kind != "request":
            return "you did not ask for this just now"
        is_named = CLAUDE_PREFIX.match(use.job.message) and not use.exposure.private
        if not (self._settings.allow_cloud or is_named):
            return "it sends words to the cloud, and ANNIE_ALLOW_CLOUD is off"
        return None


def _report(outcome: Outcome, folder: Path, access: Access) -> str:
    """Its words stand behind a bar, so that none can pose as Annie's."""
    heading = f"Claude Code, in {folder}:"
    if outcome.fault:
        partly = " Some files may have changed." * (access == "edit" and outcome.cost != 0)
        heading = f"Claude Code did not finish in {folder}. {outcome.fault}{partly}"
    words = outcome.words[:_LONGEST_REPORT] + " …" * (len(outcome.words) > _LONGEST_REPORT)
    denied = f"It was refused {outcome.denials} of its steps." * bool(outcome.denials)
    lines = [heading, *barred(storable(words)), denied]
    return "\n".join(filter(None, lines))
