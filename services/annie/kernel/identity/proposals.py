"""The table of proposals, and when she may make one."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo

from annie.core.creatures import Creature
from annie.core.database import Pool
from annie.core.ids import derived_id
from annie.core.wire.fields import Page
from annie.core.wire.identity import IdentityProposal, ProposalState
from annie.kernel.identity import history
from annie.kernel.identity.amending import amended
from annie.kernel.identity.document import diff
from annie.kernel.parts import Parts

_AGAIN_AFTER = timedelta(days=14)
_SELECT = """
    SELECT mine.*, versions.text AS before, approvals.id AS approval_id, approvals.state AS decision
    FROM identity_proposals mine JOIN identity_versions versions ON version = base
    LEFT JOIN approvals USING (task_id)
"""


@dataclass(frozen=True)
class Proposal:
    id: str
    day: date
    at: datetime
    shift: timedelta
    base: int
    line: str
    reason: str
    state: ProposalState
    task_id: str | None
    before: str | None
    """The text of `base`, unless that was erased."""
    approval_id: str | None
    decision: str | None

    @property
    def after(self) -> str | None:
        return amended(self.before, self.line) if self.before else None

    def diff(self, context: int = 2) -> str:
        after = self.after
        return diff(self.before, after, context) if self.before and after else f"+- {self.line}"

    def shown(self, zone: tzinfo) -> IdentityProposal:
        fields = vars(self) | {"at": self.at.astimezone(zone), "diff": self.diff()}
        return IdentityProposal(**fields)


async def propose(parts: Parts, line: str, reason: str, now: datetime) -> bool:
    """One a day and one at a time, never one that was refused, and none again for two weeks."""
    held, day = await history.latest(parts.pool), now.astimezone(parts.settings.zone).date()
    if held is None or amended(held.text, line) is None:
        return False
    # One that was applied, and is no longer in the file, was taken out by the owner.
    proposal_id = await parts.pool.fetchval(
        """
        INSERT INTO identity_proposals SELECT $1, $2, $3, $4, $5, $6, $7, 'waiting'
        WHERE NOT EXISTS (SELECT FROM identity_proposals WHERE day = $2
            OR line = $6 AND (state IN ('refused', 'applied') OR state = 'expired' AND at > $8))
        ON CONFLICT DO NOTHING RETURNING id
        """,
        *(derived_id("identity", day, line), day, now, now - parts.clock.now(), held.version),
        *(line, reason, now - _AGAIN_AFTER),
    )
    if proposal_id:
        parts.audit.emit(
            Creature.PHOENIX,
            "identity_proposal",
            "waiting",
            "A lesson keeps recurring, so she drafts a change to version {version}.",
            alternatives=["keep_the_lesson_only"],
            proposal=proposal_id,
            version=held.version,
        )
    return bool(proposal_id)


async def still_open(pool: Pool) -> Proposal | None:
    return next(iter(await _fetch(pool, "WHERE mine.state IN ('waiting', 'pending')")), None)


async def with_id(pool: Pool, proposal_id: str) -> Proposal | None:
    return next(iter(await _fetch(pool, "WHERE mine.id = $1", proposal_id)), None)


async def listed(pool: Pool, page: Page) -> list[Proposal]:
    return await _fetch(pool, "ORDER BY mine.at DESC LIMIT $1 OFFSET $2", page.limit, page.offset)


async def _fetch(pool: Pool, clauses: str, *values: object) -> list[Proposal]:
    return [Proposal(**row) for row in await pool.fetch(f"{_SELECT} {clauses}", *values)]
