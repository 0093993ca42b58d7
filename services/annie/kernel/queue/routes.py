from typing import Annotated

from fastapi import APIRouter, Path, Query

from annie.core.web import create_router
from annie.core.wire.fields import Id
from annie.core.wire.tasks import Reprioritise, Task, TaskQuery, TaskRequest, Tasks
from annie.kernel.queue.control import JobControl

TaskId = Annotated[Id, Path()]


def task_routes(jobs: JobControl) -> APIRouter:
    router = create_router()

    @router.post("/v1/tasks", status_code=202)
    async def submit_task(request: TaskRequest) -> Task:
        """Queue a task, or return its unfinished twin. 429 if that priority's queue is full."""
        return await jobs.submit(request)

    @router.get("/v1/tasks")
    async def list_tasks(query: Annotated[TaskQuery, Query()]) -> Tasks:
        """List unfinished tasks in the order they will run, then the last day's finished ones."""
        return Tasks(tasks=await jobs.listed(query))

    @router.get("/v1/tasks/{task_id}")
    async def get_task(task_id: TaskId) -> Task:
        """One task, with its result once it has one."""
        return await jobs.get(task_id)

    @router.patch("/v1/tasks/{task_id}")
    async def reprioritise_task(task_id: TaskId, change: Reprioritise) -> Task:
        """Give an unfinished task another priority."""
        return await jobs.reprioritise(task_id, change.priority)

    @router.delete("/v1/tasks/{task_id}")
    async def cancel_task(task_id: TaskId) -> Task:
        """Cancel a task. One that has finished stays as it is."""
        return await jobs.cancel(task_id)

    return router
