"""The tasks table."""

from dataclasses import astuple, fields
from datetime import timedelta
from zoneinfo import ZoneInfo

from asyncpg import Record

from annie.core.clock import Clock
from annie.core.database import Pool
from annie.core.errors import Refused
from annie.core.wire.chat import Answer
from annie.core.wire.tasks import QueuePriority, State, Task, TaskQuery
from annie.kernel.queue.job import Job

_JOB = [field.name for field in fields(Job)]
_LISTED_FOR = timedelta(hours=24)


class TaskStore:
    def __init__(self, pool: Pool, clock: Clock, zone: ZoneInfo) -> None:
        self._pool = pool
        self._clock = clock
        self._zone = zone

    async def add(self, job: Job, state: State, request_id: str | None) -> Job:
        """`job`, or the one that was added first with this request id."""
        places = ", ".join(f"${number}" for number in range(1, len(_JOB) + 3))
        row = await self._pool.fetchrow(
            f"INSERT INTO tasks ({', '.join(_JOB)}, state, request_id) VALUES ({places}) "
            "ON CONFLICT (request_id, (priority = 'REALTIME')) WHERE request_id IS NOT NULL "
            "DO UPDATE SET request_id = tasks.request_id RETURNING *",
            *astuple(job),
            state,
            request_id,
        )
        assert row
        return _job(row)

    async def claim(self) -> Job | None:
        """The next in line. One that was left running by a crash or an outage keeps its place."""
        row = await self._pool.fetchrow(
            "UPDATE tasks SET state = 'RUNNING' WHERE task_id = (SELECT task_id FROM tasks "
            "WHERE finished_at IS NULL AND priority <> 'REALTIME' "
            "ORDER BY priority, seq LIMIT 1 FOR UPDATE) RETURNING *"
        )
        return _job(row) if row else None

    async def reopen(self, task_id: str) -> None:
        await self._pool.execute(
            "UPDATE tasks SET state = 'RUNNING', finished_at = NULL, error = NULL "
            "WHERE task_id = $1",
            task_id,
        )

    async def finish(
        self, task_id: str, state: State, answer: Answer | None = None, error: str | None = None
    ) -> bool:
        """False if it had already finished."""
        finished = await self._pool.fetchval(
            "UPDATE tasks SET state = $2, finished_at = $3, answer = $4, error = $5 "
            "WHERE task_id = $1 AND finished_at IS NULL RETURNING true",
            *(task_id, state, self._clock.now(), answer and answer.model_dump(mode="json"), error),
        )
        return bool(finished)

    async def fail_interrupted_chats(self) -> None:
        await self._pool.execute(
            "UPDATE tasks SET state = 'FAILED', finished_at = $1, error = 'Annie was restarted.' "
            "WHERE finished_at IS NULL AND priority = 'REALTIME'",
            self._clock.now(),
        )

    async def reprioritise(self, task_id: str, priority: QueuePriority) -> bool:
        changed = await self._pool.fetchval(
            "UPDATE tasks SET priority = $2 "
            "WHERE task_id = $1 AND finished_at IS NULL AND priority <> 'REALTIME' RETURNING true",
            task_id,
            priority,
        )
        return bool(changed)

    async def answer(self, task_id: str) -> Answer | None:
        stored = await self._pool.fetchval("SELECT answer FROM tasks WHERE task_id = $1", task_id)
        return Answer.model_validate(stored) if stored else None

    async def get(self, task_id: str) -> Task:
        row = await self._pool.fetchrow("SELECT * FROM tasks WHERE task_id = $1", task_id)
        if row is None:
            raise Refused(404, "There is no task with that id.")
        return self._task(row)

    async def listed(self, query: TaskQuery) -> list[Task]:
        """Unfinished tasks in the order they will run, then finished ones, newest first."""
        rows = await self._pool.fetch(
            "SELECT * FROM tasks WHERE (finished_at IS NULL OR finished_at > $1) "
            "AND state = coalesce($2, state) "
            "ORDER BY finished_at DESC NULLS FIRST, state <> 'RUNNING', priority, seq "
            "LIMIT $3 OFFSET $4",
            *(self._clock.now() - _LISTED_FOR, query.state, query.limit, query.offset),
        )
        return [self._task(row) for row in rows]

    def _task(self, row: Record) -> Task:
        answer = Answer.model_validate(row["answer"]) if row["answer"] else None
        return Task(
            task_id=row["task_id"],
            name=row["name"],
            priority=row["priority"],
            state=row["state"],
            source=row["channel"],
            created_at=row["created_at"].astimezone(self._zone),
            backend=answer.backend if answer else None,
            result=answer.reply if answer else None,
            error=row["error"],
            confidence=answer.confidence if answer else None,
            citations=answer.citations if answer else [],
        )


def _job(row: Record) -> Job:
    return Job(*(row[name] for name in _JOB))
