"""The accounts that the kernel knows of, and how each is doing."""

from datetime import datetime, timedelta

from annie.core.accounts.account import Account, MailAccount
from annie.core.accounts.trouble import REFUSALS, AccountTrouble, Cause
from annie.core.creatures import Creature
from annie.core.database import Connection, transaction
from annie.kernel.accounts import notices
from annie.kernel.parts import Parts

BRIEF_OUTAGE = timedelta(minutes=15)
"""What may pass by itself is not reported until it has lasted this long."""


class Ledger:
    def __init__(self, parts: Parts) -> None:
        self._pool = parts.pool
        self._clock = parts.clock
        self._outbox = parts.outbox
        self._audit = parts.audit
        self._store = parts.accounts

    async def follow_file(self) -> None:
        """A row for each account in the file. Only a removal, never an absence, deletes one."""
        async with transaction(self._pool) as connection:
            await connection.execute("SELECT pg_advisory_xact_lock(hashtext('accounts'))")
            contents, revisions = self._store.contents(), {}
            for name, revision, removal in await connection.fetch(
                "SELECT name, revision, removal FROM accounts"
            ):
                if contents.removals.get(name.casefold(), removal) == removal:
                    revisions[name] = revision
                else:
                    await connection.execute("DELETE FROM accounts WHERE name = $1", name)
                    await notices.close(connection, name, [])
                    self._audit.emit(
                        Creature.PELICAN, "account_removed", "removed", "The owner removed it."
                    )
            for account in contents.accounts:
                if revisions.get(account.name) != account.revision:
                    await _enter(connection, account, contents.removals)

    async def succeeded(self, account: Account, is_sending: bool) -> None:
        async with transaction(self._pool) as connection:
            if not await _is_current(connection, account):
                return
            if not is_sending:
                await connection.execute(
                    "UPDATE accounts SET heard_at = $2 WHERE name = $1",
                    *(account.name, self._clock.now()),
                )
            if await connection.fetchval(
                "DELETE FROM account_troubles WHERE account = $1 AND is_sending = $2 "
                "RETURNING true",
                *(account.name, is_sending),
            ):
                others = await connection.fetch(
                    "SELECT cause FROM account_troubles WHERE account = $1", account.name
                )
                await notices.close(connection, account.name, [row["cause"] for row in others])
                self._audit.emit(Creature.PELICAN, "account_mended", "resumed", "It works again.")

    async def failed(self, account: Account, is_sending: bool, cause: Cause) -> None:
        now = self._clock.now()
        cause = "consent" if account.consent and cause == "password" else cause
        async with transaction(self._pool) as connection:
            if not await _is_current(connection, account):
                return
            since = await connection.fetchval(
                "INSERT INTO account_troubles VALUES ($1, $2, $3, $4, $4) "
                "ON CONFLICT (account, is_sending) DO UPDATE SET cause = $3, tried_at = $4, "
                "since = CASE WHEN account_troubles.cause = ANY($5) AND NOT $3 = ANY($5) THEN $4 "
                "ELSE account_troubles.since END RETURNING since",
                *(account.name, is_sending, cause, now, REFUSALS),
            )
            if cause in ("down", "protocol") and now - since < BRIEF_OUTAGE:
                return
            text = advice(account.name, is_sending, cause)
            if await notices.tell(connection, self._outbox, account.name, cause, text):
                self._audit.emit(
                    Creature.PELICAN,
                    "account_failed",
                    "reported",
                    "An account is in trouble ({cause}), and the owner is told once.",
                    cause=cause,
                )
        self._outbox.bell.ring()

    async def is_sending_broken(self, account: Account) -> bool:
        return bool(
            await self._pool.fetchval(
                "SELECT true FROM account_troubles WHERE account = $1 AND is_sending", account.name
            )
        )

    async def last_refused(self, account: Account, is_sending: bool) -> datetime | None:
        refused_at: datetime | None = await self._pool.fetchval(
            "SELECT tried_at FROM account_troubles JOIN accounts ON name = account "
            "WHERE name = $1 AND revision = $2 AND is_sending = $3 AND cause = ANY($4)",
            *(account.name, account.revision, is_sending, REFUSALS),
        )
        return refused_at


def advice(name: str, is_sending: bool, cause: Cause) -> str:
    return "I cannot send mail. " * is_sending + str(AccountTrouble(name, cause))


async def _enter(connection: Connection, account: Account, removals: dict[str, str]) -> None:
    """Connecting it anew wipes its slate."""
    address = account.address if isinstance(account, MailAccount) else None
    await connection.execute(
        "INSERT INTO accounts (name, kind, address, revision, removal) VALUES ($1, $2, $3, $4, $5) "
        "ON CONFLICT (name) DO UPDATE SET kind = $2, address = $3, revision = $4",
        *(account.name, account.kind, address, account.revision),
        removals.get(account.name.casefold()),
    )
    await connection.execute("DELETE FROM account_troubles WHERE account = $1", account.name)
    await notices.close(connection, account.name, [])


async def _is_current(connection: Connection, account: Account) -> bool:
    """What befell an earlier connection says nothing of this one. It also locks the row."""
    revision = await connection.fetchval(
        "SELECT revision FROM accounts WHERE name = $1 FOR NO KEY UPDATE", account.name
    )
    return bool(revision == account.revision)
