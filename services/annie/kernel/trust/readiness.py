"""Whether her drafts have earned a proposal, and to whom it would reach."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

from annie.core.accounts.store import AccountStore
from annie.core.dates.saying import coming
from annie.core.wire.trust import Readiness, Signal
from annie.kernel.parts import Parts
from annie.kernel.sharing.post import SEND_MESSAGE
from annie.kernel.trust.domains import is_lowered
from annie.kernel.trust.ledger import signals_to_date
from annie.kernel.trust.ratings import RATED
from annie.kernel.trust.trials import OPEN, Trials

NEEDED = 20
ACCEPTANCE = 0.8

_LATEST = 30
_DRAFTS = ("draft_sent", "draft_rewritten", "draft_refused")
_NEGLIGIBLE = 0.02
_FEWEST_REPLIES = 3
_MOST_RECIPIENTS = 3
_REGULARS = """
    SELECT drafts.account, mail.sender FROM sendings
    JOIN drafts ON drafts.id = split_part(key, ':', 1) JOIN mail ON mail.id = drafts.answers
    WHERE state = 'sent' AND mail.box = 'inbox' AND drafts.account = ANY($1) AND sendings.at > $2
    GROUP BY 1, 2 HAVING count(*) >= $3 ORDER BY count(*) DESC, 1, 2
"""


@dataclass(frozen=True)
class TrackRecord:
    count: int
    accepted: int
    edits_shrink: bool

    @property
    def shortfall(self) -> str | None:
        if self.count < NEEDED:
            return f"You have judged {self.count} of my drafts, and it takes {NEEDED}."
        if self.accepted / self.count < ACCEPTANCE:
            return f"{self} It takes {ACCEPTANCE:.0%}."
        return None if self.edits_shrink else "Your edits to my drafts are not shrinking."

    def __str__(self) -> str:
        return f"You sent {self.accepted} of my last {self.count} drafts, as they were or nearly."


def track_record(signals: Sequence[Signal]) -> TrackRecord:
    """Of signals that come oldest first. Edits that are next to nothing cannot shrink further."""
    drafts = [one for one in signals if one.kind in _DRAFTS][-_LATEST:]
    edits = [one.edited for one in drafts if one.edited is not None]
    earlier, later = edits[: len(edits) // 2], edits[len(edits) // 2 :]
    shrink = bool(earlier) and (mean(later) < mean(earlier) or mean(later) <= _NEGLIGIBLE)
    return TrackRecord(len(drafts), sum(one.is_good for one in drafts), shrink)


class Proposer:
    def __init__(self, parts: Parts, trials: Trials) -> None:
        self._parts = parts
        self._pool = parts.pool
        self._trials = trials
        self._accounts = AccountStore(parts.settings.home)

    async def step(self) -> None:
        record = await self._record()
        if not (record.shortfall or await self._obstacle(record)):
            await self._trials.propose(*await self._regulars(), str(record))

    async def readiness(self) -> Readiness:
        record = await self._record()
        return Readiness(
            count=record.count,
            needed=NEEDED,
            acceptance=round(record.accepted / record.count, 2) if record.count else None,
            edits_shrink=record.edits_shrink,
            obstacle=await self._obstacle(record),
        )

    async def _record(self) -> TrackRecord:
        """After a mistake with mail, it must be earned anew."""
        now = self._parts.clock.now()
        erred_at = await self._pool.fetchval("SELECT since FROM lowerings WHERE domain = 'mail'")
        since = max(filter(None, [erred_at, now - RATED]))
        return track_record(await signals_to_date(self._pool, since))

    async def _obstacle(self, record: TrackRecord) -> str | None:
        parts, now, trial = self._parts, self._parts.clock.now(), await self._trials.latest()
        if not parts.settings.inner_life:
            return "My inner life is off."
        if trial and trial.state in OPEN:
            return "I take one step at a time."
        if until := await self._trials.silent_until():
            day = coming(until, now, parts.settings.zone, all_day=True)
            return f"I propose nothing before {day}."
        if await is_lowered(self._pool, "mail", now):
            return "I have lowered my autonomy with mail."
        if record.shortfall:
            return record.shortfall
        if parts.forbids(SEND_MESSAGE):
            return "You have switched sending off."
        if not await parts.outbox.paired_channel():
            return "Without Telegram I could not tell you in time to stop a reply."
        if not (await self._regulars())[1]:
            return f"I have not yet sent {_FEWEST_REPLIES} replies to any one person."
        return None

    async def _regulars(self) -> tuple[str, list[str]]:
        """An account, and those whom the owner has most often had her answer from it."""
        senders = [account.name for account in self._accounts.mail() if account.smtp]
        since = self._parts.clock.now() - RATED
        rows = await self._pool.fetch(_REGULARS, senders, since, _FEWEST_REPLIES)
        account = rows[0]["account"] if rows else ""
        theirs = [row["sender"] for row in rows if row["account"] == account]
        return account, theirs[:_MOST_RECIPIENTS]
