"""Every turn of every chat, as it was said. None of it is evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from annie.core.database import Connection, Pool
from annie.core.wire.chat import Answer
from annie.core.wire.fields import Origin
from annie.kernel.approvals.exposure import Exposure
from annie.kernel.queue.job import Job


@dataclass(frozen=True)
class NewTurn:
    session: str
    role: Literal["user", "assistant"]
    text: str
    at: datetime
    exposure: Exposure
    task_id: str | None = None
    cited: Sequence[str] = ()
    shown: bool = True
    items: Sequence[str] = ()
    reports_on: Sequence[str] = ()
    is_inner: bool = False
    """It voices her own thoughts, so no summary draws on it and memory refuses it."""


@dataclass(frozen=True)
class LastReply:
    task_id: str | None
    cited: list[str]
    items: list[str]
    text: str


async def last_reply(pool: Pool, session: str | None) -> LastReply | None:
    """What "that" refers to."""
    row = await pool.fetchrow(
        "SELECT task_id, cited, items, text FROM turns WHERE session = $1 "
        "AND role = 'assistant' ORDER BY seq DESC LIMIT 1",
        session,
    )
    return LastReply(*row) if row else None


async def last_exchange(pool: Pool, session: str | None) -> tuple[str, str]:
    """The last message and her reply to it; empty if she has spoken since."""
    rows = await pool.fetch(
        "SELECT role, text FROM turns WHERE session = $1 ORDER BY seq DESC LIMIT 2", session
    )
    is_exchange = [row["role"] for row in rows] == ["assistant", "user"]
    return (rows[1]["text"], rows[0]["text"]) if is_exchange else ("", "")


async def last_list(pool: Pool, session: str | None, since: datetime) -> list[str]:
    """What "the second" counts in: the items of the last numbered list."""
    items: list[str] | None = await pool.fetchval(
        "SELECT items FROM turns WHERE session = $1 AND at > $2 AND items <> '{}' "
        "AND strpos(text, E'\\n1. ') > 0 ORDER BY seq DESC LIMIT 1",
        *(session, since),
    )
    return items or []


async def asked_between(pool: Pool, since: datetime, until: datetime) -> list[str]:
    """The tasks of the messages that were sent to her in a span."""
    rows = await pool.fetch(
        "SELECT task_id FROM turns WHERE role = 'user' AND task_id IS NOT NULL "
        "AND at >= $1 AND at < $2",
        *(since, until),
    )
    return [row["task_id"] for row in rows]


def session_key(origin: Origin, session: str | None) -> str:
    """Each origin has its own conversations: the family's must never show the owner's."""
    return f"{origin}:{session or ''}"


async def add_turn(database: Pool | Connection, turn: NewTurn) -> None:
    await database.execute(
        "INSERT INTO turns (session, role, text, at, task_id, cited, private, untrusted, shown, "
        "items, reports_on, is_inner) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, "
        "$12 OR EXISTS (SELECT FROM tasks WHERE task_id = ANY($11) AND answer->'inner' <> 'null')) "
        "ON CONFLICT DO NOTHING",
        *(turn.session, turn.role, turn.text, turn.at, turn.task_id, turn.cited),
        *(turn.exposure.private, turn.exposure.untrusted, turn.shown, turn.items, turn.reports_on),
        turn.is_inner,
    )


async def add_exchange(
    connection: Connection,
    job: Job,
    states: bool,
    answer: Answer,
    exposure: Exposure,
    now: datetime,
    items: Sequence[str] = (),
) -> None:
    """A message that `states` something is as private as the memory that it became."""
    assert job.session
    # Shown the quoted answers as its own, a small model copies their form and invents quotes.
    shown = bool(answer.backend or not answer.citations) and not answer.silent
    asked = NewTurn(
        job.session, "user", job.message, job.created_at, Exposure(states), job.task_id, (), shown
    )
    await add_turn(connection, asked)
    if answer.reply:
        await add_turn(
            connection,
            NewTurn(
                job.session,
                "assistant",
                answer.reply,
                now,
                exposure,
                job.task_id,
                answer.drawn_from(),
                shown,
                items,
                is_inner=answer.inner is not None,
            ),
        )


async def note_exposure(connection: Connection, task_id: str, exposure: Exposure) -> None:
    """For a queued task, whose answer joins the conversation later, through the outbox."""
    await connection.execute(
        "UPDATE tasks SET private = $2, untrusted = $3 WHERE task_id = $1",
        task_id,
        exposure.private,
        exposure.untrusted,
    )
