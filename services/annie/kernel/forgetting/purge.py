"""Destroying the kernel's copies of what is forgotten."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from annie.core.database import Pool, transaction
from annie.core.ids import derived_id, segment_of
from annie.core.wire.chat import Answer
from annie.core.wire.forgetting import Purge
from annie.kernel.conversation.turns import asked_between
from annie.kernel.forgetting.forgotten import Forgotten
from annie.kernel.mail.reading.erasing import purge_mail, tasks_that_read
from annie.kernel.mail.replies.forgetting import forget_drafts
from annie.kernel.mail.triage.forgetting import purge_triage
from annie.kernel.occasions.forgetting import forget_occasions
from annie.kernel.queue.control import JobControl
from annie.kernel.queue.runner import Runner
from annie.kernel.skills.keeper import SkillKeeper
from annie.kernel.supervision.journal import drop_histories

Forgets = Callable[[Sequence[Purge]], Awaitable[set[str]]]
"""Destroys what a capability keeps in its own way, and returns the tasks that copied it."""

GONE = "(forgotten)"
_SCANNED_AT_ONCE = 2000
_CHAT_PATIENCE_SECONDS = 2
# What each table holds that may be a copy, and the tasks that each row belongs to.
_PLACES = {
    "tasks": ("jsonb_build_array(name, message, speaker, answer, chat_answer, error)", "task_id"),
    "steps": ("jsonb_build_array(value, notice)", "task_id"),
    "approvals": ("jsonb_build_array(arguments, details)", "task_id"),
    "site_visits": ("to_jsonb(site)", "task_id"),
    "turns": ("jsonb_build_object('text', text, 'cited', cited)", "task_id"),
    "outbox": ("jsonb_build_array(text, manner)", "NULL"),
    "reminders": ("to_jsonb(text)", "NULL"),
    "rules": ("to_jsonb(text)", "NULL"),
    "drafts": ("letter", "NULL"),
    "draft_edits": ("jsonb_build_array(lesson, recipient)", "task_id"),
    "mail_rules": ("jsonb_build_array(senders, about, recipient)", "task_id"),
}
_OF_A_TASK = ("steps", "approvals", "pictures", "site_visits", "mail_rules", "forget_offers")
# An order to forget may itself name what is forgotten. One that awaits its answer is another's.
_ANSWERED_OFFERS = """
    SELECT task_id FROM forget_offers offer WHERE is_confirmed OR EXISTS (
        SELECT FROM turns own JOIN turns later USING (session, role)
        WHERE own.task_id = offer.task_id AND role = 'assistant' AND later.seq > own.seq)
"""


class Purger:
    def __init__(
        self,
        pool: Pool,
        jobs: JobControl,
        runner: Runner,
        skills: SkillKeeper,
        others: Sequence[Forgets],
    ) -> None:
        self._pool = pool
        self._jobs = jobs
        self._runner = runner
        self._skills = skills
        self._others = others

    async def purge(self, entries: list[tuple[str, Purge]]) -> None:
        purges = [purge for _, purge in entries]
        sought = Forgotten.by(purges)
        # A routine under way may have read the words already, so it starts again.
        await self._pool.execute(
            "UPDATE runs SET state = 'due', attempts = attempts - 1 WHERE state = 'running'"
        )
        # A quick chat may hold a quote that it has yet to write down. A slow one has a journal.
        if chats := [run.task for run in self._runner.runs.values() if run.job.is_live]:
            await asyncio.wait(chats, timeout=_CHAT_PATIENCE_SECONDS)
        found = {table: await self._copies(table, sought) for table in _PLACES}
        tasks = {task for rows in found.values() for task in rows.values() if task}
        for forgets in self._others:
            tasks |= await forgets(purges)
        for span in sought.spans:
            # A question or a command never becomes a segment, but it too was said in the span.
            tasks.update(await asked_between(self._pool, *span))
        tasks.update(row[0] for row in await self._pool.fetch(_ANSWERED_OFFERS))
        reminders = await self._reminders(tasks, list(found["reminders"]))
        mail = await purge_mail(self._pool, sought.is_in if sought.prints else None)
        tasks |= await self._chats_about([*reminders, *mail])
        tasks |= await tasks_that_read(self._pool, mail)
        tasks |= await forget_occasions(self._pool, tasks, list(found["outbox"]), sought.spans)
        tasks |= await forget_drafts(self._pool, tasks, list(found["drafts"]))
        for task in await self._jobs.unfinished():
            if task.task_id in tasks:
                await self._jobs.cancel(task.task_id)
        await self._skills.forget(tasks, sought.is_in)
        await purge_triage(self._pool, sought.is_in)
        rows = {table: list(its) for table, its in found.items()}
        await self._destroy(list(tasks), [*reminders, *mail], rows)

    async def _reminders(self, tasks: set[str], copies: list[int]) -> list[str]:
        """Those that were asked for in what is forgotten, and those that copy it."""
        # One that went off long ago has left the table, and an old one has no `asked_in`.
        own = [derived_id("reminder", task) for task in tasks]
        rows = await self._pool.fetch(
            "SELECT id FROM reminders WHERE asked_in && $1 OR seq = ANY($2)", list(tasks), copies
        )
        return [*own, *(row["id"] for row in rows)]

    async def _chats_about(self, reminders: list[str]) -> set[str]:
        """Those that set, listed, moved or cancelled them."""
        rows = await self._pool.fetch(
            "SELECT task_id FROM turns WHERE items && $1 AND task_id IS NOT NULL "
            "UNION SELECT unnest(asked_in) FROM reminders WHERE id = ANY($1)",
            reminders,
        )
        return {row["task_id"] for row in rows}

    async def _copies(self, table: str, sought: Forgotten) -> dict[int, str | None]:
        """The `seq` and the task of each row that holds a copy."""
        content, task = _PLACES[table]

        def holding(rows: list[Any]) -> dict[int, str | None]:
            return {
                seq: task_id
                for seq, task_id, held in rows
                if sought.is_in(held) or (task_id and segment_of(task_id) in sought.segments)
            }

        found: dict[int, str | None] = {}
        after = 0
        while rows := await self._pool.fetch(
            f"SELECT seq, {task}, {content} FROM {table} WHERE seq > $1 ORDER BY seq LIMIT $2",
            *(after, _SCANNED_AT_ONCE),
        ):
            found |= await asyncio.to_thread(holding, rows)
            after = rows[-1]["seq"]
        return found

    async def _destroy(
        self, tasks: list[str], items: list[str], rows: dict[str, list[int]]
    ) -> None:
        """`items` are the reminders and the mail that go."""
        blank = Answer(reply=GONE, confidence=None, citations=[], task_id="")
        async with transaction(self._pool) as connection:
            # The task itself stays, so that a retry of its request is not run again.
            await connection.execute(
                "UPDATE tasks SET name = $2, message = $2, speaker = NULL, chat_answer = NULL, "
                "error = CASE WHEN error IS NOT NULL THEN $2 END, "
                "answer = $3::jsonb || jsonb_build_object('task_id', task_id) "
                "WHERE task_id = ANY($1)",
                *(tasks, GONE, blank.model_dump(mode="json")),
            )
            for table in _OF_A_TASK:
                await connection.execute(f"DELETE FROM {table} WHERE task_id = ANY($1)", tasks)
            await drop_histories(connection)
            await connection.execute("DELETE FROM rules WHERE seq = ANY($1)", rows["rules"])
            await connection.execute("DELETE FROM reminders WHERE id = ANY($1)", items)
            await connection.execute(
                """
                WITH messages AS (DELETE FROM outbox WHERE task_ids && $1 OR seq = ANY($2)
                                  OR manner->'items' ?| $4 RETURNING text),
                gone AS (DELETE FROM turns WHERE task_id = ANY($1) OR seq = ANY($3)
                         OR text IN (SELECT text FROM messages) RETURNING session, seq)
                UPDATE summaries SET text = '' WHERE session IN (SELECT session FROM gone)
                """,
                *(tasks, rows["outbox"], rows["turns"], items),
            )
