"""The tasks table."""

from collections.abc import Collection
from dataclasses import astuple, fields
from datetime import timedelta
from zoneinfo import ZoneInfo

from asyncpg import Record

from annie.core.clock import Clock
from annie.core.database import Connection, Pool, transaction
from annie.core.errors import Refused
from annie.core.wire.chat import Answer, Request
from annie.core.wire.fields import Origin
from annie.core.wire.tasks import QueuePriority, State, Task
from annie.kernel.queue.job import Job
from annie.kernel.queue.policy import LEVELS, Entry

_JOB = [field.name for field in fields(Job)]
_LISTED_FOR = timedelta(hours=24)
_KEPT_FOR = timedelta(days=7)  # So that a late retry of a request still finds its result.


class TaskStore:
    def __init__(self, pool: Pool, clock: Clock, zone: ZoneInfo) -> None:
        self._pool = pool
        self._clock = clock
        self._zone = zone

    async def add(self, job: Job, request_id: str | None) -> None:
        places = ", ".join(f"${number}" for number in range(1, len(_JOB) + 3))
        async with transaction(self._pool) as connection:
            await connection.execute(
                f"INSERT INTO tasks ({', '.join(_JOB)}, state, since) VALUES ({places})",
                *(*astuple(job), "RUNNING" if job.is_live else "QUEUED", job.created_at),
            )
            await self.link(request_id, job, connection)

    async def link(
        self, request_id: str | None, job: Job, connection: Connection | None = None
    ) -> None:
        if request_id:
            await (connection or self._pool).execute(
                "INSERT INTO requests VALUES ($1, $2, $3)",
                f"{job.origin}:{request_id}",
                job.is_live,
                job.task_id,
            )

    async def requested(self, request: Request, *, is_chat: bool) -> Job | None:
        if request.request_id is None:
            return None
        return await self.of_request(request.origin, request.request_id, is_chat=is_chat)

    async def of_request(self, origin: Origin, request_id: str, *, is_chat: bool) -> Job | None:
        return await self._job(
            "task_id = (SELECT task_id FROM requests WHERE request_id = $1 AND is_chat = $2)",
            f"{origin}:{request_id}",  # One origin never gets another's answer.
            is_chat,
        )

    async def twin(self, job: Job) -> Job | None:
        return await self._job(
            "finished_at IS NULL AND priority <> 'REALTIME' AND (name, message, origin) = ($1, "
            "$2, $3)",
            *(job.name, job.message, job.origin),
        )

    async def adopt(self, twin: Job, job: Job) -> None:
        """`twin` becomes the task that the owner asked for, and reports as `job` would have."""
        await self._pool.execute(
            "UPDATE tasks SET kind = $2, channel = $3, priority = $4 WHERE task_id = $1",
            *(
                twin.task_id,
                job.kind,
                job.channel,
                min(twin.priority, job.priority, key=LEVELS.index),
            ),
        )

    async def job(self, task_id: str) -> Job:
        if job := await self._job("task_id = $1", task_id):
            return job
        raise Refused(404, "There is no task with that id.")

    async def entries(self, running: Collection[str]) -> list[Entry]:
        """One that a crash left marked as running is not in `running`, and waits to resume."""
        rows = await self._pool.fetch(
            "SELECT task_id, seq, priority, kind, state, since, waited, "
            "EXISTS (SELECT FROM approvals "
            "WHERE approvals.task_id = tasks.task_id AND approvals.state = 'pending') AS blocked "
            "FROM tasks WHERE finished_at IS NULL AND priority <> 'REALTIME'"
        )
        now = self._clock.now()
        return [
            Entry(
                row["task_id"],
                row["seq"],
                row["priority"],
                row["kind"],
                waited=row["waited"]
                + (row["state"] != "RUNNING") * max((now - row["since"]).total_seconds(), 0),
                started=row["state"] != "QUEUED",
                running=row["task_id"] in running,
                blocked=row["blocked"],
            )
            for row in rows
        ]

    async def mark_running(self, task_id: str, waited: float) -> float:
        """Returns the seconds that it has run before."""
        ran: float = await self._pool.fetchval(
            "UPDATE tasks SET state = 'RUNNING', since = $2, waited = $3, finished_at = NULL, "
            "error = NULL WHERE task_id = $1 RETURNING ran",
            *(task_id, self._clock.now(), waited),
        )
        return ran

    async def note_ran(self, task_id: str, seconds: float) -> None:
        await self._pool.execute("UPDATE tasks SET ran = $2 WHERE task_id = $1", task_id, seconds)

    async def suspend(self, task_id: str, ran: float, chat_answer: Answer | None = None) -> None:
        """A chat that is suspended goes on as a HIGH task."""
        await self._pool.execute(
            "UPDATE tasks SET state = 'SUSPENDED', since = $2, ran = $3, "
            "priority = CASE priority WHEN 'REALTIME' THEN 'HIGH' ELSE priority END, "
            "chat_answer = coalesce($4, chat_answer) WHERE task_id = $1 AND finished_at IS NULL",
            *(task_id, self._clock.now(), ran, chat_answer and chat_answer.model_dump(mode="json")),
        )

    async def finish(
        self,
        connection: Connection,
        task_id: str,
        state: State,
        answer: Answer | None,
        error: str | None,
    ) -> bool:
        """False if it had already finished."""
        finished = await connection.fetchval(
            "UPDATE tasks SET state = $2, finished_at = $3, answer = $4, error = $5 "
            "WHERE task_id = $1 AND finished_at IS NULL RETURNING true",
            *(task_id, state, self._clock.now(), answer and answer.model_dump(mode="json"), error),
        )
        return bool(finished)

    async def reprioritise(self, task_id: str, priority: QueuePriority) -> None:
        """The owner's choice replaces any lift."""
        await self._pool.execute(
            "UPDATE tasks SET priority = $2, waited = 0, since = $3 WHERE task_id = $1",
            *(task_id, priority, self._clock.now()),
        )

    async def unfinished_chats(self) -> list[Job]:
        rows = await self._pool.fetch(
            "SELECT * FROM tasks WHERE finished_at IS NULL AND priority = 'REALTIME'"
        )
        return [_job(row) for row in rows]

    async def chat_answer(self, task_id: str) -> Answer | None:
        stored = await self._pool.fetchval(
            "SELECT coalesce(chat_answer, answer) FROM tasks WHERE task_id = $1", task_id
        )
        return Answer.model_validate(stored) if stored else None

    async def get(self, task_id: str) -> Task:
        if tasks := await self._tasks("task_id = $1", task_id):
            return tasks[0]
        raise Refused(404, "There is no task with that id.")

    async def unfinished(self) -> list[Task]:
        return await self._tasks("finished_at IS NULL ORDER BY seq")

    async def finished(self, state: State | None, limit: int) -> list[Task]:
        return await self._tasks(
            "finished_at > $1 AND state = coalesce($2, state) ORDER BY finished_at DESC, seq "
            "DESC LIMIT $3",
            *(self._clock.now() - _LISTED_FOR, state, limit),
        )

    async def purge(self) -> None:
        await self._pool.execute(
            "DELETE FROM tasks WHERE finished_at < $1", self._clock.now() - _KEPT_FOR
        )

    async def _job(self, condition: str, *values: object) -> Job | None:
        row = await self._pool.fetchrow(f"SELECT * FROM tasks WHERE {condition}", *values)
        return _job(row) if row else None

    async def _tasks(self, condition: str, *values: object) -> list[Task]:
        rows = await self._pool.fetch(f"SELECT * FROM tasks WHERE {condition}", *values)
        return [_task(row, self._zone) for row in rows]


async def rename_task(pool: Pool, job: Job, name: str) -> None:
    """Its card and its report carry the task's name, which might otherwise be "2"."""
    await pool.execute("UPDATE tasks SET name = $2 WHERE task_id = $1", job.task_id, name)


def _job(row: Record) -> Job:
    return Job(*(row[name] for name in _JOB))


def _task(row: Record, zone: ZoneInfo) -> Task:
    answer = Answer.model_validate(row["answer"]) if row["answer"] else None
    return Task(
        **{
            name: row[name]
            for name in ("task_id", "name", "priority", "state", "kind", "origin", "error")
        },
        source=row["channel"],
        created_at=row["created_at"].astimezone(zone),
        backend=answer.backend if answer else None,
        result=answer.reply if answer else None,
        confidence=answer.confidence if answer else None,
        citations=answer.citations if answer else [],
        pictures=answer.pictures if answer else [],
        is_inner=bool(answer and answer.inner),
    )
