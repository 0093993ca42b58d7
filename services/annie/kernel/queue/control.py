"""Job control: adding, listing, moving and cancelling tasks."""

import asyncio
import uuid
from collections.abc import Sequence

from annie.core.audit import Auditor
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.errors import Refused
from annie.core.settings import Settings
from annie.core.wire.chat import ChatRequest, Request
from annie.core.wire.fields import to_utc
from annie.core.wire.tasks import Kind, Priority, QueuePriority, Task, TaskQuery, TaskRequest
from annie.core.words import shortened
from annie.kernel.queue.endings import Endings
from annie.kernel.queue.job import Job
from annie.kernel.queue.policy import DEFAULT_PRIORITY, OWNERS_OWN, Entry, Policy
from annie.kernel.queue.runner import Runner
from annie.kernel.queue.store import TaskStore

_LONGEST_NAME = 60
_RETRY_SECONDS = 30


class JobControl:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        store: TaskStore,
        runner: Runner,
        endings: Endings,
        audit: Auditor,
    ) -> None:
        self._zone = settings.zone
        self._clock = clock
        self._store = store
        self._runner = runner
        self._endings = endings
        self._audit = audit
        caps = {
            "HIGH": settings.queue_high,
            "NORMAL": settings.queue_normal,
            "LOW": settings.queue_low,
            "BACKGROUND": settings.queue_background,
        }
        self.policy = Policy(caps, settings.queue_lift, settings.task_slots)
        self.lock = asyncio.Lock()
        """Held for each change to the queue, so that none acts on a stale view of it."""

    def new_job(
        self,
        request: Request,
        name: str | None,
        priority: Priority,
        kind: Kind = "request",
        session: str | None = None,
    ) -> Job:
        now = self._clock.now()
        return Job(
            task_id=uuid.uuid4().hex,
            name=name or shortened(request.message, _LONGEST_NAME),
            message=request.message,
            priority=priority,
            kind=kind,
            channel=request.channel,
            origin=request.origin,
            session=session,
            created_at=now,
            asked_at=to_utc(request.now, self._zone) if request.now else now,
            said_at=to_utc(request.said_at, self._zone) if request.said_at else now,
            speaker=request.speaker,
            may_be_silent=isinstance(request, ChatRequest) and request.may_be_silent,
        )

    async def entries(self) -> list[Entry]:
        # A copy: a task that finishes during the query must not look as if a crash had left it.
        return await self._store.entries(set(self._runner.runs))

    async def recover(self) -> None:
        """Nobody is on a chat's line any more. A repeat of it resumes it from its journal."""
        for chat in await self._store.unfinished_chats():
            await self._endings.end(chat, "FAILED", error="Annie was restarted.")
        kept = self.policy.order(await self.entries())
        self._audit.emit(
            Creature.CLOCKWORK,
            "task_recover",
            "recovered",
            "Annie started, and found {count} unfinished in the queue.",
            order=kept,
            count=len(kept),
        )

    async def submit(self, request: TaskRequest) -> Task:
        priority = request.priority or DEFAULT_PRIORITY[request.kind]
        job = self.new_job(request, request.name, priority, request.kind)
        async with self.lock:
            if repeated := await self._store.requested(request, is_chat=False):
                return await self._store.get(repeated.task_id)
            if twin := await self._store.twin(job):
                await self._store.link(request.request_id, twin)
                if job.kind in OWNERS_OWN and twin.kind not in OWNERS_OWN:
                    await self._store.adopt(twin, job)
                task = await self._store.get(twin.task_id)
                self._audit.emit(
                    Creature.CLOCKWORK,
                    "task_coalesce",
                    "coalesced",
                    "The same name and message are already in the queue.",
                    task_id=twin.task_id,
                    alternatives=["queue_again"],
                    priority=task.priority,
                )
                return task
            self._check_room(await self.entries(), priority, request.kind)
            await self._store.add(job, request.request_id)
            self._audit.emit(
                Creature.CLOCKWORK,
                "task_enqueue",
                "queued",
                "There is room at {priority} for this {kind}.",
                task_id=job.task_id,
                alternatives=["reject", "coalesce"],
                priority=priority,
                kind=job.kind,
                state="QUEUED",
            )
            self._runner.changed.ring()
            return await self._store.get(job.task_id)

    async def get(self, task_id: str) -> Task:
        return await self._store.get(task_id)

    async def unfinished(self) -> list[Task]:
        """Running first, then in the order they will run."""
        order = self.policy.order(await self.entries())
        places = {task_id: place for place, task_id in enumerate(order)}
        tasks = await self._store.unfinished()
        return sorted(
            tasks, key=lambda task: (task.state != "RUNNING", places.get(task.task_id, -1))
        )

    async def listed(self, query: TaskQuery) -> list[Task]:
        unfinished = {task.task_id: task for task in await self.unfinished()}
        finished = await self._store.finished(query.state, query.offset + query.limit)
        tasks = (unfinished | {task.task_id: task for task in finished}).values()
        return query.cut_from([task for task in tasks if query.state in (None, task.state)])

    async def reprioritise(self, task_id: str, priority: QueuePriority) -> Task:
        async with self.lock:
            job, entries = await self._store.job(task_id), await self.entries()
            entry = next((entry for entry in entries if entry.task_id == task_id), None)
            if entry is None:
                raise Refused(
                    409, "Only a task that is in the queue can be given another priority."
                )
            if not entry.started and priority != entry.priority:
                self._check_room(entries, priority, entry.kind)
            await self._store.reprioritise(task_id, priority)
        self._audit.emit(
            Creature.CLOCKWORK,
            "task_reprioritise",
            "moved",
            "The owner moved it from {was} to {priority}.",
            task_id=task_id,
            was=job.priority,
            priority=priority,
        )
        self._runner.changed.ring()
        return await self._store.get(task_id)

    async def cancel(self, task_id: str) -> Task:
        async with self.lock:
            was = (await self._store.get(task_id)).state
            if was in ("QUEUED", "RUNNING", "SUSPENDED"):
                await self._endings.end(await self._store.job(task_id), "CANCELLED")
                self._runner.abandon(task_id)
                self._audit.emit(
                    Creature.CLOCKWORK,
                    "task_cancel",
                    "cancelled",
                    "The owner cancelled it while it was {was}.",
                    task_id=task_id,
                    was=was,
                    state="CANCELLED",
                )
        return await self._store.get(task_id)

    def _check_room(self, entries: Sequence[Entry], priority: QueuePriority, kind: Kind) -> None:
        if self.policy.has_room(entries, priority, kind):
            return
        cap = self.policy.caps[priority]
        self._audit.emit(
            Creature.CLOCKWORK,
            "task_reject",
            "rejected",
            "{cap} tasks already wait at {priority}.",
            alternatives=["queue", "drop_the_oldest"],
            priority=priority,
            cap=cap,
        )
        raise Refused(
            429,
            f"The queue is full: {cap} {priority} tasks already wait. Try later, or cancel one.",
            retry_after=_RETRY_SECONDS,
        )
