"""Which mail is current, across accounts."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import get_args

from annie.core.wire.triage import Pile
from annie.kernel.mail.triage.piles import CURRENT, Piles, Placed
from annie.kernel.mail.triage.sorter import Sorter
from annie.kernel.parts import Parts

_NEW = timedelta(days=1)
_LATELY = timedelta(days=3)
_UNSORTED = "Memory does not answer, so the newest mail is not sorted yet."


@dataclass(frozen=True)
class Desk:
    """The current mail. Each pile is in order, with one message of a thread."""

    piles: dict[Pile, list[Placed]]
    told: set[str]
    archived: list[Placed]
    """In the last day."""
    caveats: list[str]
    names_accounts: bool

    def untold(self) -> list[Placed]:
        mattering = [*self.piles["needs_you"], *self.piles["worth_knowing"]]
        return [one for one in mattering if one.sorted.id not in self.told]


class Digest:
    def __init__(self, parts: Parts, sorter: Sorter) -> None:
        self._parts = parts
        self._sorter = sorter
        self._piles = Piles(parts)
        self._accounts = parts.accounts

    async def desk(self, now: datetime, account: str | None = None) -> Desk:
        is_sorted = await self._sorter.catch_up()
        current = await self._piles.since(now - CURRENT, account)
        # What she lists joins the conversation, so a digest that the gate dropped told nothing.
        rows = await self._parts.pool.fetch(
            "SELECT DISTINCT unnest(items) FROM turns WHERE at > $1", now - CURRENT
        )
        told = {row[0] for row in rows}
        piles: dict[Pile, dict[str, Placed]] = {pile: {} for pile in get_args(Pile)}
        for one in current:
            if _is_current(one, now, one.sorted.id in told):
                piles[one.sorted.pile].setdefault(one.thread, one)
        for thread in piles["needs_you"]:
            piles["worth_knowing"].pop(thread, None)
        return Desk(
            {
                pile: sorted(its.values(), key=lambda one: -one.weight)
                for pile, its in piles.items()
            },
            told,
            [o for o in current if o.sorted.pile == "archive" and now - o.sorted.arrived_at < _NEW],
            [*await self._unread(account), *[_UNSORTED] * (not is_sorted)],
            names_accounts=account is None and len(self._accounts.mail()) > 1,
        )

    async def _unread(self, account: str | None) -> list[str]:
        """So that "nothing new" is never said of an account that she cannot see."""
        rows = await self._parts.pool.fetch(
            "SELECT name, name IN (SELECT account FROM account_troubles WHERE NOT is_sending), "
            "name IN (SELECT account FROM mail_folders WHERE box = 'inbox' "
            "AND read_at IS NOT NULL) FROM unnest($1::text[]) AS name",
            [one.name for one in self._accounts.mail() if account in (None, one.name)],
        )
        return [
            f"I can't read “{name}” just now; `annie accounts` says why."
            if is_troubled
            else f"I haven't finished reading “{name}” yet."
            for name, is_troubled, is_read in rows
            if is_troubled or not is_read
        ]


def _is_current(one: Placed, now: datetime, is_told: bool) -> bool:
    age = now - one.sorted.arrived_at
    if one.sorted.pile == "worth_knowing":
        return not one.is_seen and age < (_NEW if is_told else _LATELY)
    # What the owner read before she came has most likely been seen to.
    is_waiting = one.sorted.pile == "needs_you" and not (one.is_backlog and one.is_seen)
    return is_waiting or age < _LATELY
