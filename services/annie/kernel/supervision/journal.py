"""A task's steps. To resume, the loop runs again from the top and is handed what it did before."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from annie.core.database import UNSYNCED, Connection, Pool

Value = TypeVar("Value")

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Journal:
    def __init__(self, pool: Pool, task_id: str, steps: dict[str, Any], prefix: str = "") -> None:
        self._pool = pool
        self._task_id = task_id
        self._steps = steps
        self._prefix = prefix

    def part(self, name: str) -> "Journal":
        """For a piece of the task that numbers its own steps."""
        return Journal(self._pool, self._task_id, self._steps, f"{self._prefix}{name}/")

    def recall(self, step: str, shape: type[Value]) -> Value | None:
        stored = self._steps.get(self._prefix + step)
        recalled: Value | None = None if stored is None else _adapter(shape).validate_python(stored)
        return recalled

    def has_steps(self) -> bool:
        return any(step.startswith(self._prefix) for step in self._steps)

    def was_interrupted(self, step: str) -> bool:
        return self._steps.get(self._prefix + step, True) is None

    async def begin(self, step: str, notice: str | None) -> None:
        """Before an effect. Unless `complete` follows, the owner gets `notice`."""
        await self._write(step, None, notice)

    async def complete(self, step: str, value: object, notice: str | None) -> None:
        """After an effect."""
        await self._write(step, _plain(value), notice)

    async def record(self, step: str, value: object) -> None:
        """A step that is safe to take again."""
        await self._write(step, _plain(value), None, UNSYNCED)

    async def _write(self, step: str, value: object, notice: str | None, ending: str = "") -> None:
        step = self._prefix + step
        await self._pool.execute(
            "INSERT INTO steps (task_id, step, value, notice) VALUES ($1, $2, $3, $4) "
            "ON CONFLICT (task_id, step) DO UPDATE SET value = $3, notice = $4 " + ending,
            *(self._task_id, step, value, notice),
        )
        self._steps[step] = value


def _plain(value: object) -> object:
    return _adapter(type(value)).dump_python(value, mode="json")


async def open_journal(pool: Pool, task_id: str) -> Journal:
    rows = await pool.fetch("SELECT step, value FROM steps WHERE task_id = $1", task_id)
    return Journal(pool, task_id, {row["step"]: row["value"] for row in rows})


async def notices_of(connection: Connection, task_id: str) -> list[str]:
    rows = await connection.fetch(
        "SELECT notice FROM steps WHERE task_id = $1 AND notice IS NOT NULL ORDER BY seq", task_id
    )
    return [row["notice"] for row in rows]


async def drop_histories(connection: Connection) -> None:
    """A brief copies the conversation before it, with nothing to tell what each turn rests on."""
    await connection.execute(
        """
        DELETE FROM steps USING tasks
        WHERE step = 'brief' AND steps.task_id = tasks.task_id AND finished_at IS NOT NULL;
        -- A task that may resume keeps its request, and what it has been exposed to.
        UPDATE steps SET value = value || jsonb_build_object(
            'messages', jsonb_build_array(value->'messages'->-1), 'owner_said', '[]'::jsonb
        ) WHERE step = 'brief' AND jsonb_array_length(value->'messages') > 1
        """
    )
