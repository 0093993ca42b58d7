"""Running queued tasks one at a time, and chats at once."""

import asyncio
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from zoneinfo import ZoneInfo

import structlog

from annie.core.audit import Auditor
from annie.core.background import Bell, repeating
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.errors import AnnieError, Refused
from annie.core.outages import OUTAGES
from annie.core.wire.chat import Answer, ChatRequest, Request
from annie.core.wire.fields import to_utc
from annie.core.wire.tasks import Priority, Task, TaskRequest
from annie.kernel.queue.job import Job, Progress, Work
from annie.kernel.queue.store import TaskStore

log = structlog.get_logger()

_LONGEST_NAME = 60


class Runner:
    def __init__(
        self, store: TaskStore, work: Work, clock: Clock, zone: ZoneInfo, audit: Auditor
    ) -> None:
        self._store = store
        self._work = work
        self._clock = clock
        self._zone = zone
        self._audit = audit
        self._bell = Bell()
        self._running: dict[str, asyncio.Task[Answer]] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self._store.fail_interrupted_chats()
        try:
            async with repeating(queue=self._run_next):
                yield
        finally:
            for task in self._running.values():
                task.cancel()
            await asyncio.gather(*self._running.values(), return_exceptions=True)

    async def submit(self, request: TaskRequest) -> Task:
        name = request.name or request.message[:_LONGEST_NAME]
        job = self._job(request, name, request.priority, session=None)
        added = await self._store.add(job, "QUEUED", request.request_id)
        if added.task_id == job.task_id:
            self._audit.emit(
                Creature.CLOCKWORK,
                "task_enqueue",
                "queued",
                "Queued at {priority}.",
                task_id=job.task_id,
                priority=job.priority,
            )
        task = await self._store.get(added.task_id)
        self._bell.ring()
        return task

    async def chat(self, request: ChatRequest, progress: Progress) -> Answer:
        """It carries on if the caller goes away, so that a repeat can collect the answer."""
        # Each origin has its own conversations: the family's must never show the owner's.
        session = f"{request.origin}:{request.session or ''}"
        job = self._job(request, "chat", "REALTIME", session)
        job = await self._store.add(job, "RUNNING", request.request_id)
        task = self._running.get(job.task_id) or self._start(job, progress)
        await asyncio.wait([task])
        if task.cancelled():
            raise Refused(409, "This chat was cancelled.")
        return task.result()

    async def cancel(self, task_id: str) -> None:
        if await self._store.finish(task_id, "CANCELLED"):
            self._audit.emit(
                Creature.CLOCKWORK, "task_cancel", "cancelled", "The owner asked.", task_id=task_id
            )
            if task := self._running.get(task_id):
                task.cancel()

    async def _run_next(self) -> None:
        job = await self._store.claim()
        if job is None:
            await self._bell.wait(5)
            return
        self._audit.emit(
            Creature.CLOCKWORK,
            "task_dequeue",
            "running",
            "It is the oldest task at {priority}, the highest priority waiting.",
            task_id=job.task_id,
            priority=job.priority,
        )
        task = self._start(job, lambda _: None)
        await asyncio.wait([task])
        if not task.cancelled() and isinstance(outage := task.exception(), OUTAGES):
            raise outage

    def _start(self, job: Job, progress: Progress) -> "asyncio.Task[Answer]":
        task = asyncio.create_task(self._run(job, progress), name=job.task_id)
        self._running[job.task_id] = task
        task.add_done_callback(lambda _: self._running.pop(job.task_id, None))
        return task

    async def _run(self, job: Job, progress: Progress) -> Answer:
        if job.priority == "REALTIME":
            if answered := await self._store.answer(job.task_id):
                return answered
            await self._store.reopen(job.task_id)
        try:
            answer = await self._work(job, progress)
        except Exception as error:
            # A queued task waits an outage out; a chat has someone waiting to be told.
            if job.priority == "REALTIME" or not isinstance(error, OUTAGES):
                log.error("task_failed", task=job.task_id, error=error)
                cause = (
                    str(error) if isinstance(error, AnnieError) else "Annie failed; see her logs."
                )
                await self._store.finish(job.task_id, "FAILED", error=cause)
                self._report(job, "FAILED")
            raise
        await self._store.finish(job.task_id, "COMPLETED", answer)
        self._report(job, "COMPLETED")
        return answer

    def _job(self, request: Request, name: str, priority: Priority, session: str | None) -> Job:
        now = self._clock.now()
        return Job(
            task_id=uuid.uuid4().hex,
            name=name,
            message=request.message,
            priority=priority,
            channel=request.channel,
            origin=request.origin,
            session=session,
            created_at=now,
            asked_at=to_utc(request.now, self._zone) if request.now else now,
        )

    def _report(self, job: Job, state: str) -> None:
        self._audit.emit(
            Creature.GOLEM,
            "task_finish",
            "finished",
            "The task ended as {state}.",
            task_id=job.task_id,
            state=state,
            priority=job.priority,
        )
