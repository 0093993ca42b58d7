"""`annie tasks`."""

from typing import Annotated, Any

import typer

from annie import Annie, AnnieError, Task
from annie.cli.calling import client
from annie.cli.output import say
from annie.core.wire.tasks import SHORT_ID

tasks = typer.Typer()

TaskId = Annotated[str, typer.Argument(metavar="ID", help="A task's id, or the start of it.")]


@tasks.callback(invoke_without_command=True)
def list_tasks(context: typer.Context) -> None:
    """List unfinished tasks in the order they will run, then the last day's finished ones."""
    if context.invoked_subcommand is None:
        with client() as annie:
            listed = [
                task
                for task in annie.tasks()
                if task.priority != "REALTIME" or task.state == "RUNNING"
            ]
            say("\n".join(map(_line, listed)) or "There are no tasks.")


@tasks.command()
def add(
    message: str,
    priority: Annotated[str, typer.Option(help="high, normal, low or background.")] = "normal",
) -> None:
    """Queue a task."""
    level: Any = priority
    with client() as annie:
        say(f"Queued as {annie.submit(message, priority=level).task_id[:SHORT_ID]}")


@tasks.command()
def show(task_id: TaskId) -> None:
    """Show a task, with its result."""
    with client() as annie:
        task = annie.task(_full_id(annie, task_id))
        say("\n".join(filter(None, [_line(task), task.result or task.error])))


@tasks.command()
def cancel(task_id: TaskId) -> None:
    """Cancel a task."""
    with client() as annie:
        say(_line(annie.cancel(_full_id(annie, task_id))))


@tasks.command()
def priority(task_id: TaskId, priority: str) -> None:
    """Give a task another priority: high, normal, low or background."""
    level: Any = priority
    with client() as annie:
        say(_line(annie.reprioritise(_full_id(annie, task_id), level)))


def _full_id(annie: Annie, start: str) -> str:
    matching = [task.task_id for task in annie.tasks() if task.task_id.startswith(start.lower())]
    if len(matching) > 1:
        raise AnnieError("Several tasks' ids start that way. Give more of it.")
    return matching[0] if matching else start


def _line(task: Task) -> str:
    return f"{task.task_id[:SHORT_ID]}  {task.state:<9}  {task.priority:<10}  {task.name}"
