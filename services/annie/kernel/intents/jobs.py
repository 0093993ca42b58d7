"""Job control in words."""

import re
from functools import partial

from annie.core.wire.tasks import SHORT_ID, Task
from annie.core.words import FUNCTION_WORDS, telling_words
from annie.kernel.approvals.exposure import Exposure
from annie.kernel.intents.registry import Intent
from annie.kernel.queue.control import JobControl
from annie.kernel.queue.job import Job
from annie.kernel.queue.policy import OWNERS_OWN
from annie.kernel.tools.tool import Use
from annie.kernel.tools.toolbox import Tools

_TASK = r"(?P<task>.+?)"
_NOW = r"(?: (?:right )?now| at the moment)?"
_PRIORITY = r"(?P<priority>high|normal|low|background)"
_THAT = re.compile(
    r"|that|it|this|(?:that|this|(?:the|my) (?:last|latest)) (?:one|task|job)|the task"
)
_RUNNING = re.compile(r"(?:the )?(?:current|running) (?:one|task|job)")
_KIND_OF_THING = {"task", "tasks", "job", "one"}


def job_intents(jobs: JobControl, tools: Tools) -> list[Intent]:
    async def use(name: str, job: Job, **arguments: str) -> str | None:
        """The owner's own words name the action, so it needs no approval."""
        if (tool := tools.get(name)) is None:
            return None
        return (await tool.run(tool.arguments(**arguments), Use(job, Exposure(), {}))).data

    async def on_a_task(name: str, said: dict[str, str], job: Job, **fixed: str) -> str | None:
        reference = said.pop("task")
        others = [task for task in await jobs.unfinished() if task.task_id != job.task_id]
        match _meant(others, reference):
            case [task], True:
                return await use(name, job, task_id=task.task_id, **said, **fixed)
            case [], is_about_tasks:
                return "I have no such task in hand." if is_about_tasks else None
            case candidates, _:
                names = " or ".join(f"“{t.name}” ({t.task_id[:SHORT_ID]})" for t in candidates)
                return f"I changed nothing. If you mean the task {names}, say it with that id."
        return None

    move = partial(on_a_task, "reprioritize_task")
    return [
        Intent(
            "status",
            [
                rf"what(?: are you|'re you| you) (?:currently )?(?:working on|doing|up to){_NOW}",
                rf"what(?: is|'s) (?:running|queued|in (?:the|your) queue){_NOW}",
                r"(?:(?:show|list)(?: me)?|what are) (?:(?:your|my|the|all) )?(?:tasks|jobs|queue)",
                r"(?:task )?status|tasks|are you busy",
            ],
            lambda _, job: use("task_status", job),
        ),
        Intent(
            "cancel",
            [rf"(?:cancel|abort|stop)(?: working on)?(?: {_TASK})?"],
            partial(on_a_task, "cancel_task"),
        ),
        Intent(
            "reprioritise",
            [
                rf"(?:make|set|move|change|reprioriti[sz]e|bump|lower|raise) {_TASK} "
                rf"(?:to |a |as )?{_PRIORITY}(?: priority)?",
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


def _meant(tasks: list[Task], reference: str) -> tuple[list[Task], bool]:
    """The tasks that the words could mean, and whether they surely mean a task at all."""
    if _THAT.fullmatch(reference):
        own = [task for task in tasks if task.kind in OWNERS_OWN] or tasks
        return sorted(own, key=lambda task: task.created_at)[-1:], True
    if _RUNNING.fullmatch(reference):
        return [task for task in tasks if task.state == "RUNNING"], True
    said = set(reference.split())
    words = said - FUNCTION_WORDS - _KIND_OF_THING
    if by_id := [t for t in tasks if any(len(w) >= 6 and t.task_id.startswith(w) for w in words)]:
        return by_id, True
    if not words:
        return tasks if said & {*_KIND_OF_THING, "all"} else [], False
    names = [(task, telling_words(task.name)) for task in tasks]
    named = [(task, name) for task, name in names if words <= name]
    # "Cancel the dentist" is not about a task that merely has a dentist in it.
    says_task = bool(said & {"task", "job"}) or any(
        2 * len(words) >= len(name) for _, name in named
    )
    return [task for task, _ in named], says_task
