"""Job control in words."""

from functools import partial

from annie.kernel.approvals.exposure import Exposure
from annie.kernel.intents.registry import Intent
from annie.kernel.queue.job import Job
from annie.kernel.tools.tool import Use
from annie.kernel.tools.toolbox import Tools

_TASK = r"(?P<task_id>.+?)"
_NOW = r"(?: (?:right )?now| at the moment)?"
_PRIORITY = r"(?P<priority>high|normal|low|background)"
_UNMISTAKABLE = ("", "that", "it", "this")


def job_intents(tools: Tools) -> list[Intent]:
    async def use(name: str, said: dict[str, str], job: Job, **fixed: str) -> str | None:
        """The owner's own words name the action, so it needs no approval."""
        if (tool := tools.get(name)) is None:
            return None
        result = await tool.run(tool.arguments(**said | fixed), Use(job, Exposure(), {}))
        # "Cancel the dentist" is about something else, unless a task has that name.
        about_tasks = said.get("task_id", "") in _UNMISTAKABLE or "task" in job.message.lower()
        return result.data if about_tasks or result.error_type != "not_found" else None

    move = partial(use, "reprioritize_task")
    return [
        Intent(
            "status",
            [
                rf"what(?: are you|'re you| you) (?:currently )?(?:working on|doing|up to|busy "
                rf"with){_NOW}",
                rf"what(?: is|'s) (?:running|queued|in (?:the|your) queue){_NOW}",
                r"(?:(?:show|list)(?: me)?|what are) (?:(?:your|my|the|all) )?(?:tasks|jobs|queue)",
                r"(?:task )?status|tasks|are you busy",
            ],
            partial(use, "task_status"),
        ),
        Intent(
            "cancel",
            [
                rf"(?:cancel|abort|stop)(?: working on)?(?: {_TASK})?",
                r"never ?mind (?P<task_id>that task)",
            ],
            partial(use, "cancel_task"),
        ),
        Intent(
            "reprioritise",
            [
                rf"(?:make|set|move|change|reprioriti[sz]e|bump|lower|raise) {_TASK} (?:to |a "
                rf"|as )?{_PRIORITY}(?: priority)?",
                rf"(?:do|run|put) {_TASK} in the (?P<priority>background)",
            ],
            move,
        ),
        Intent(
            "hurry",
            [
                rf"make {_TASK} (?:urgent|a priority)",
                rf"(?:prioriti[sz]e|bump|hurry)(?: up)? {_TASK}",
                rf"do {_TASK} first",
            ],
            partial(move, priority="HIGH"),
        ),
        Intent(
            "defer",
            [rf"deprioriti[sz]e {_TASK}", rf"{_TASK} can wait"],
            partial(move, priority="LOW"),
        ),
    ]
