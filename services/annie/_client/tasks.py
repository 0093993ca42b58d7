from urllib.parse import quote

from annie._client.connection import Connection
from annie.core.clients import (
    fields,
)
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.tasks import QueuePriority, Reprioritise, Task, TaskRequest, Tasks


class Work(Connection):
    def submit(
        self, message: str, *, name: str | None = None, priority: QueuePriority = "NORMAL"
    ) -> Task:
        """Queue a task and return at once."""
        request = TaskRequest(message=message, name=name, priority=priority)
        return self._call(Task, "kernel", "POST", "/v1/tasks", json=fields(request))

    def task(self, task_id: str) -> Task:
        """A task as it stands now."""
        return self._call(Task, "kernel", "GET", _task_path(task_id))

    def tasks(self) -> list[Task]:
        """Unfinished tasks in the order they will run, then the last day's finished ones."""
        return self._call(Tasks, "kernel", "GET", "/v1/tasks", params={"limit": MAX_PAGE}).tasks

    def reprioritise(self, task_id: str, priority: QueuePriority) -> Task:
        """Give an unfinished task another priority."""
        change = fields(Reprioritise(priority=priority))
        return self._call(Task, "kernel", "PATCH", _task_path(task_id), json=change)

    def cancel(self, task_id: str) -> Task:
        """Cancel a task. One that has finished stays as it is."""
        return self._call(Task, "kernel", "DELETE", _task_path(task_id))


def _task_path(task_id: str) -> str:
    return f"/v1/tasks/{quote(task_id, safe='')}"
