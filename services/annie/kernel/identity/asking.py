"""Putting a proposal to the owner, as a task that waits for approval, and acting on the answer."""

import asyncio
from datetime import datetime, time, timedelta

from annie.core.creatures import Creature
from annie.core.errors import Refused
from annie.core.wire.identity import ProposalState
from annie.core.wire.tasks import TaskRequest
from annie.kernel.approvals.policy import Verdict
from annie.kernel.identity import proposals
from annie.kernel.identity.document import NAME
from annie.kernel.identity.keeper import IdentityKeeper
from annie.kernel.identity.proposals import Proposal
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.outbox.gate import rule_on
from annie.kernel.outbox.store import ANYWHERE
from annie.kernel.parts import Parts
from annie.kernel.queue.job import Job
from annie.kernel.supervision.journal import open_journal
from annie.kernel.tools.tool import Tier

CHANGE_IDENTITY = "change_identity"
"""Only a name on the card. There is no such tool for a model to call."""

_EVENING = time(17)
_WAITS_FOR = timedelta(days=2)
_LOOKS_EVERY = timedelta(minutes=1)
_OUTCOMES = {
    "applied": f"{NAME} is changed. Its history has the version before, should you want it back.",
    "stale": f"{NAME} was edited after I asked, so I changed nothing.",
}


class Asker:
    def __init__(self, parts: Parts, keeper: IdentityKeeper) -> None:
        self._parts, self._pool, self._keeper = parts, parts.pool, keeper
        self._lock = asyncio.Lock()
        self._looked_at: datetime | None = None

    def intent(self) -> Intent:
        phrase = r"ask about identity proposal (?P<id>[0-9a-f]{24})"
        return Intent("identity_proposal", [phrase], self._ask, resumes=True)

    async def step(self) -> None:
        async with self._lock:
            if not (proposal := await proposals.still_open(self._pool)):
                return
            if state := await self._outcome(proposal):
                await self._close(proposal, state)
            elif proposal.state == "waiting" and await self._is_a_good_moment(proposal):
                await self._submit(proposal)

    async def _ask(self, said: dict[str, str], job: Job) -> Reply | None:
        await self.step()
        proposal = await proposals.with_id(self._pool, said["id"])
        if proposal is None or job.is_live:
            return None
        if proposal.state in ("waiting", "pending") and proposal.task_id in (None, job.task_id):
            await self._note_task(proposal, job.task_id)
            verdict = Verdict(Tier.ASK, proposal.reason)
            change = {"text": proposal.diff(context=0)}
            await self._parts.approvals.request(job, CHANGE_IDENTITY, change, verdict)
            await self.step()  # It was decided in this very moment.
            proposal = await proposals.with_id(self._pool, proposal.id) or proposal
        if proposal.decision == "approved" and proposal.task_id == job.task_id:
            journal = await open_journal(self._pool, job.task_id)
            await journal.complete(CHANGE_IDENTITY, proposal.state, _OUTCOMES.get(proposal.state))
            return Reply("")
        return Reply("Nothing was changed.")

    async def _outcome(self, proposal: Proposal) -> ProposalState | None:
        """None while it is open. An approved one is applied here."""
        held = await self._keeper.refresh()
        if proposal.decision == "denied":
            return "refused"
        if await self._pool.fetchval(
            "SELECT true FROM identity_versions WHERE proposal = $1", proposal.id
        ):
            return "applied"
        if held.version != proposal.base or not (after := proposal.after):
            return "stale"
        if proposal.decision == "approved":
            try:
                await self._keeper.change(proposal.base, after, "annie", "proposal", proposal.id)
            except Refused:
                return "stale"
            return "applied"
        if proposal.state == "waiting":
            return "expired" if self._now(proposal) - proposal.at > _WAITS_FOR else None
        is_under_way = await self._pool.fetchval(
            "SELECT true FROM tasks WHERE task_id = $1 AND finished_at IS NULL", proposal.task_id
        )
        return None if is_under_way and proposal.decision != "expired" else "expired"

    async def _is_a_good_moment(self, proposal: Proposal) -> bool:
        """A card passes the gate at any hour, so the gate is asked before there is one."""
        now = self._now(proposal)
        if not self._parts.settings.inner_life or now.time() < _EVENING:
            return False
        if self._looked_at and abs(now - self._looked_at) < _LOOKS_EVERY:
            return False
        ruling = rule_on("reflection", await self._parts.moments.at(now, []))
        self._looked_at = None if ruling.decision == "now" else now
        return ruling.decision == "now"

    async def _submit(self, proposal: Proposal) -> None:
        request = TaskRequest(
            message=f"Ask about identity proposal {proposal.id}",
            name=f"a change to {NAME}",
            kind="routine",
            request_id=f"identity-{proposal.id}",
            channel=await self._parts.outbox.paired_channel() or ANYWHERE,
        )
        await self._note_task(proposal, (await self._parts.jobs.submit(request)).task_id)

    async def _note_task(self, proposal: Proposal, task_id: str) -> None:
        await self._pool.execute(
            "UPDATE identity_proposals SET state = 'pending', task_id = $2, day = $3 "
            "WHERE id = $1 AND state = 'waiting'",
            *(proposal.id, task_id, self._now(proposal).date()),
        )

    async def _close(self, proposal: Proposal, state: ProposalState) -> None:
        if proposal.decision == "pending" and proposal.task_id:
            await self._parts.jobs.cancel(proposal.task_id)  # That withdraws its card.
        await self._pool.execute(
            "UPDATE identity_proposals SET state = $2 WHERE id = $1", proposal.id, state
        )
        self._parts.audit.emit(
            Creature.PHOENIX,
            "identity_proposal",
            "closed",
            "Her proposal for version {version} is {state}.",
            task_id=proposal.task_id,
            proposal=proposal.id,
            version=proposal.base,
            state=state,
        )

    def _now(self, proposal: Proposal) -> datetime:
        return (self._parts.clock.now() + proposal.shift).astimezone(self._parts.settings.zone)
