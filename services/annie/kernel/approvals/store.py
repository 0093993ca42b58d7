"""Approvals: stored rows, each bound to one task's call of one tool with exact arguments."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any, LiteralString

from asyncpg import Record

from annie.core.audit import Auditor
from annie.core.background import Bell
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.database import Connection, Pool, transaction
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.settings import Settings
from annie.core.wire.approvals import Approval, ApprovalQuery, Card, Decision
from annie.core.wire.messages import Button
from annie.kernel.approvals.policy import LOWERED, Verdict
from annie.kernel.approvals.wording import spoken_question, written_question
from annie.kernel.outbox.store import Outbox
from annie.kernel.queue.job import AwaitingApproval, Job
from annie.kernel.trust.domains import TOOLS, is_lowered

CODE_LENGTH = 6


class ApprovalStore:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        pool: Pool,
        outbox: Outbox,
        decided: Bell,
        audit: Auditor,
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._pool = pool
        self._outbox = outbox
        self._decided = decided
        self._audit = audit

    async def request(
        self, job: Job, tool: str, arguments: Mapping[str, Any], verdict: Verdict
    ) -> Approval:
        """Asks, if this call never was. Raises `AwaitingApproval` until it is settled."""
        approval_id = derived_id(job.task_id, tool, sorted(arguments.items()), *verdict.details)
        expires_at = self._clock.now() + timedelta(hours=self._settings.approval_hours)
        async with transaction(self._pool) as connection:
            row = await connection.fetchrow(
                "INSERT INTO approvals "
                "(id, task_id, tool, arguments, tier, reason, site, details, expires_at) "
                "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING RETURNING *",
                *(approval_id, job.task_id, tool, dict(arguments), int(verdict.tier)),
                *(verdict.reason, verdict.site, verdict.details, expires_at),
            )
            if row:
                text = card(job, self._approval(row))
                buttons = _buttons(approval_id, verdict.site)
                await self._outbox.post(connection, job, "approval", approval_id, text, buttons)
        if row:
            self._outbox.bell.ring()
            self._report(row, "The call of {tool} is tier {tier}, so the owner is asked.")
        approval = await self._get(approval_id)
        if approval.state == "pending":
            raise AwaitingApproval(card(job, approval))
        return approval

    async def decide(self, approval_id: str, decision: Decision) -> Approval:
        await self.expire()
        approves = decision.decision == "approve"
        row = await self._pool.fetchrow(
            "UPDATE approvals SET state = $2, site_allowed = $3, decided_at = $4 "
            "WHERE id = $1 AND state = 'pending' RETURNING *",
            *(approval_id, "approved" if approves else "denied", approves and decision.allow_site),
            self._clock.now(),
        )
        if row is None:
            raise Refused(
                409,
                f"That is already {(await self._get(approval_id)).state}; nothing more was done.",
            )
        self._report(row, "The owner decided on the call of {tool}.")
        if row["site_allowed"]:
            await self._pool.execute(
                "UPDATE approvals SET state = 'approved' "
                "WHERE task_id = $1 AND site = $2 AND state = 'pending'",
                row["task_id"],
                row["site"],
            )
        self._decided.ring()
        return self._approval(row)

    async def send_card(self, approval_id: str) -> Card:
        """It was not settled on the call, so its card waits no longer."""
        approval = await self._get(approval_id)
        await self._outbox.stop_holding("approval", approval_id)
        return Card(state=approval.state, channel=await self._outbox.paired_channel())

    async def expire(self) -> None:
        for row in await self._pool.fetch(
            "UPDATE approvals SET state = 'expired' "
            "WHERE state = 'pending' AND expires_at <= $1 RETURNING *",
            self._clock.now(),
        ):
            self._report(row, "Nobody decided on the call of {tool} in time.")
            self._decided.ring()

    async def must_ask(self, job: Job, tool: str) -> bool:
        """Whether her autonomy with a tool is lowered. Lifting that never overrides a card."""
        if tool not in TOOLS:
            return False
        was_asked = await self._pool.fetchval(
            "SELECT true FROM approvals WHERE task_id = $1 AND tool = $2 AND reason = $3",
            *(job.task_id, tool, LOWERED),
        )
        return was_asked or await is_lowered(self._pool, TOOLS[tool], self._clock.now())

    async def allowed_sites(self, task_id: str) -> set[str]:
        rows = await self._pool.fetch(
            "SELECT site FROM approvals WHERE task_id = $1 AND site_allowed AND site IS NOT NULL",
            task_id,
        )
        return {row["site"] for row in rows}

    async def listed(self, query: ApprovalQuery) -> list[Approval]:
        rows = await self._pool.fetch(
            "SELECT * FROM approvals WHERE state = coalesce($1, state) "
            "ORDER BY state <> 'pending', seq DESC LIMIT $2 OFFSET $3",
            *(query.state, query.limit, query.offset),
        )
        return [self._approval(row) for row in rows]

    async def _get(self, approval_id: str) -> Approval:
        row = await self._pool.fetchrow("SELECT * FROM approvals WHERE id = $1", approval_id)
        if row is None:
            raise Refused(404, "There is no approval with that id.")
        return self._approval(row)

    def _approval(self, row: Record) -> Approval:
        return Approval(
            **dict(row) | {"expires_at": row["expires_at"].astimezone(self._settings.zone)},
            aloud=None if row["details"] else spoken_question(row["tool"], row["arguments"]),
            written=written_question(
                row["tool"], row["arguments"], row["reason"], details=row["details"]
            ),
        )

    def _report(self, row: Record, reasoning: LiteralString) -> None:
        self._audit.glance(Creature.BASILISK, row["task_id"]).finish(
            "approval",
            "recorded",
            reasoning,
            alternatives=["run_unasked"],
            approval=row["id"],
            tool=row["tool"],
            tier=row["tier"],
            state=row["state"],
        )


async def withdraw_approvals(connection: Connection, task_id: str) -> None:
    await connection.execute(
        "UPDATE approvals SET state = 'expired' WHERE task_id = $1 AND state = 'pending'", task_id
    )


def _buttons(approval_id: str, site: str | None) -> list[Button]:
    labels = ["Approve", "Deny", *["Allow site"] * bool(site)]
    return [Button(label=label, says=f"{label.lower()} {approval_id}") for label in labels]


def choices(approval: Approval) -> str:
    code = approval.id[:CODE_LENGTH]
    said = f"Reply “approve {code}” or “deny {code}”."
    if approval.site:
        said += f" “Allow site {code}” opens {approval.site} for the rest of this task."
    return said


def card(job: Job, approval: Approval) -> str:
    question = written_question(
        approval.tool, approval.arguments, approval.reason, job.name, approval.details
    )
    return f"{question}\n{choices(approval)}"
