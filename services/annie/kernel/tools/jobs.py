"""The tools that control the queue."""

from typing import Annotated, Any

from pydantic import BaseModel

from annie.core.errors import Refused
from annie.core.wire.fields import Name
from annie.core.wire.tasks import AnyCase, QueuePriority, Task
from annie.core.words import FUNCTION_WORDS, folded_words
from annie.kernel.approvals.exposure import Exposure
from annie.kernel.queue.control import JobControl
from annie.kernel.queue.policy import OWNERS_OWN
from annie.kernel.tools.result import Status, ToolResult, done, permanent
from annie.kernel.tools.tool import Tier, Tool, Use

SHORT_ID = 8
_CUES = r"\b(?:tasks?|jobs?|queue|priority|cancel)\b"
_VAGUE = FUNCTION_WORDS | {"task", "job", "one", "last", "latest", "current"}
_DOING = {"RUNNING": "running", "QUEUED": "waiting", "SUSPENDED": "paused"}


class Named(BaseModel):
    task_id: Name = ""


class Moved(Named):
    priority: Annotated[QueuePriority, AnyCase]


def job_tools(jobs: JobControl) -> list[Tool[Any]]:
    control = _Control(jobs)
    return [
        Tool(
            "task_status",
            "List unfinished tasks, or show one.",
            Named,
            control.status,
            Tier.SILENT,
            _CUES,
            error_types=("not_found",),
        ),
        Tool(
            "reprioritize_task",
            "Give a task another priority.",
            Moved,
            control.move,
            Tier.TELL,
            _CUES,
            has_effects=True,
            alters=True,
            error_types=("not_found", "refused"),
        ),
        Tool(
            "cancel_task",
            "Cancel a task.",
            Named,
            control.cancel,
            Tier.TELL,
            _CUES,
            has_effects=True,
            alters=True,
            error_types=("not_found",),
        ),
    ]


class _Control:
    def __init__(self, jobs: JobControl) -> None:
        self._jobs = jobs

    async def status(self, named: Named, use: Use) -> ToolResult:
        tasks = await self._others(use)
        if named.task_id:
            try:
                tasks = _matching(tasks, named.task_id) or [await self._jobs.get(named.task_id)]
            except Refused as refusal:
                return permanent("not_found", str(refusal))
        lines = [
            f"“{task.name}” is {_DOING.get(task.state, task.state.lower())} "
            f"({task.priority}, {task.task_id[:SHORT_ID]})."
            for task in tasks
        ]
        text = "\n".join(lines) or "I'm not working on anything."
        return ToolResult(Status.SUCCESS, text, exposure=Exposure(private=bool(lines)))

    async def move(self, moved: Moved, use: Use) -> ToolResult:
        task = await self._one(moved.task_id, use)
        if isinstance(task, ToolResult):
            return task
        try:
            await self._jobs.reprioritise(task.task_id, moved.priority)
        except Refused as refusal:
            return permanent("refused", str(refusal))
        return done(f"I moved “{task.name}” to {moved.priority}.")

    async def cancel(self, named: Named, use: Use) -> ToolResult:
        task = await self._one(named.task_id, use)
        if isinstance(task, ToolResult):
            return task
        await self._jobs.cancel(task.task_id)
        return done(f"I cancelled “{task.name}”.")

    async def _one(self, reference: str, use: Use) -> Task | ToolResult:
        match _matching(await self._others(use), reference):
            case [task]:
                return task
            case []:
                return permanent("not_found", "I have no such task in hand.")
            case several:
                names = " or ".join(
                    f"“{task.name}” ({task.task_id[:SHORT_ID]})" for task in several
                )
                return permanent("refused", f"Which one: {names}?")

    async def _others(self, use: Use) -> list[Task]:
        return [task for task in await self._jobs.unfinished() if task.task_id != use.job.task_id]


def _matching(tasks: list[Task], reference: str) -> list[Task]:
    """By the start of an id, or words of a name. "That" is the one the owner asked for last."""
    words = set(folded_words(reference)) - _VAGUE
    if not words:
        own = [task for task in tasks if task.kind in OWNERS_OWN] or tasks
        return [max(reversed(own), key=lambda task: task.created_at)] if own else []
    by_id = [
        task for task in tasks if any(len(w) >= 4 and task.task_id.startswith(w) for w in words)
    ]
    return by_id or [task for task in tasks if words <= set(folded_words(task.name))]
