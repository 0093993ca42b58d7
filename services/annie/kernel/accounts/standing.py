"""How the accounts stand, for the owner to see."""

from asyncpg import Record

from annie.core.accounts.store import Contents
from annie.core.accounts.trouble import absence
from annie.core.database import transaction
from annie.core.wire.accounts import Accounts, AccountStatus
from annie.kernel.accounts import notices
from annie.kernel.accounts.ledger import Ledger, advice
from annie.kernel.parts import Parts


class Standing:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._store = parts.accounts
        self._ledger = Ledger(parts)
        self._followed: Contents | None = None

    async def listed(self) -> Accounts:
        await self._ledger.follow_file()
        contents = self._store.contents()
        connected = {account.name for account in contents.accounts}
        rows = await self._parts.pool.fetch(
            "SELECT DISTINCT ON (name) name, kind, address, heard_at, cause, is_sending "
            "FROM accounts LEFT JOIN account_troubles ON account = name ORDER BY name, is_sending"
        )
        return Accounts(
            accounts=[self._status(row, row["name"] in connected) for row in rows],
            problems=list(contents.problems),
        )

    async def step(self) -> None:
        """When the file has changed: act on removals, and tell of what cannot be used."""
        if (contents := self._store.contents()) == self._followed:
            return
        found, outbox = await self.listed(), self._parts.outbox
        absent = [one for one in found.accounts if one.state == "disconnected"]
        async with transaction(self._parts.pool) as connection:
            await notices.close(connection, None, [*found.problems, *(one.name for one in absent)])
            for problem in found.problems:
                await notices.tell(connection, outbox, None, problem, problem)
            for one in [] if found.problems else absent:  # A damaged file explains them all.
                await notices.tell(connection, outbox, None, one.name, absence(one.name))
        self._followed = contents

    def _status(self, row: Record, is_connected: bool) -> AccountStatus:
        name, cause, heard_at = row["name"], row["cause"], row["heard_at"]
        status = AccountStatus(
            name=name,
            kind=row["kind"],
            address=row["address"],
            state="trouble" if cause else "ok" if heard_at else "new",
            cause=cause,
            advice=cause and advice(name, row["is_sending"], cause),
            heard_at=heard_at and heard_at.astimezone(self._parts.settings.zone),
        )
        absent = {"state": "disconnected", "cause": None, "advice": absence(name)}
        return status if is_connected else status.model_copy(update=absent)
