"""Sending a message at most once for each key, whatever crashes in between."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from annie.core.accounts.account import MailAccount
from annie.core.accounts.login import login_of, renewing
from annie.core.accounts.trouble import AccountTrouble
from annie.core.creatures import Creature
from annie.core.errors import Refused
from annie.core.mail import smtp
from annie.kernel.accounts.watch import Watch
from annie.kernel.parts import Parts

WHY_ASKED = "it goes to someone else, and can't be taken back"
SWITCHED_OFF = "You have switched sending off, in ANNIE_TOOL_TIERS."


@dataclass(frozen=True)
class Outcome:
    state: Literal["sent", "refused", "unknown"]
    """Only after `refused` can the same key be sent again."""
    reason: str = ""
    """Why it was refused, in sentences for the owner."""
    may_pass: bool = False
    """The server was down or busy."""


class _AlreadyTaken(Exception):
    pass


class Courier:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._pool = parts.pool
        self._accounts = parts.accounts

    async def outcome_of(self, key: str) -> Outcome | None:
        state = await self._pool.fetchval("SELECT state FROM sendings WHERE key = $1", key)
        return Outcome("sent" if state == "sent" else "unknown") if state else None

    async def send(
        self,
        key: str,
        account: MailAccount,
        recipients: Sequence[str],
        message: bytes,
        *,
        task_id: str | None = None,
    ) -> Outcome:
        """The caller has the owner's approval. A copy goes to Sent."""
        if earlier := await self.outcome_of(key):
            return earlier
        with self._parts.audit.working(Creature.PELICAN, task_id) as work:
            outcome = await self._attempt(key, account, recipients, message)
            if outcome.state == "sent":
                await self._note_sent(key, account, message)
            work.finish(
                "mail_sent",
                "sent" if outcome.state == "sent" else "not_repeated",
                "A message for {recipients} ended as {state}.",
                failed=outcome.state != "sent",
                recipients=len(recipients),
                state=outcome.state,
            )
        return outcome

    async def _attempt(
        self, key: str, account: MailAccount, recipients: Sequence[str], message: bytes
    ) -> Outcome:
        is_taken = False

        async def take() -> None:
            nonlocal is_taken
            is_taken = await self._pool.fetchval(
                "INSERT INTO sendings VALUES ($1, 'sending', $2) ON CONFLICT DO NOTHING "
                "RETURNING true",
                *(key, self._parts.clock.now()),
            )
            if not is_taken:
                raise _AlreadyTaken

        async def hand_over() -> None:
            login = await login_of(account, self._accounts, self._parts.clock)
            await smtp.send(account, login, recipients, message, take)

        try:
            async with Watch(self._parts).using(account, sending=True):
                await renewing(account, self._accounts, hand_over)
        except (smtp.OutcomeUnknown, _AlreadyTaken):
            return Outcome("unknown")
        except AccountTrouble as trouble:
            if trouble.cause == "down":
                down = f"The outgoing server of “{account.name}” does not answer."
                return Outcome("refused", down, may_pass=True)
            return Outcome("refused", str(trouble))
        except Refused as refusal:
            return Outcome("refused", str(refusal))
        except smtp.NotSent as refusal:
            if is_taken:
                await self._pool.execute("DELETE FROM sendings WHERE key = $1", key)
            return Outcome("refused", str(refusal), refusal.may_pass)
        return Outcome("sent")

    async def _note_sent(self, key: str, account: MailAccount, message: bytes) -> None:
        await self._pool.execute(
            "WITH went AS (UPDATE sendings SET state = 'sent' WHERE key = $1) "
            "INSERT INTO sent_copies (key, account, content) "
            "SELECT $1, name, $3 FROM accounts WHERE name = $2",
            *(key, account.name, message),
        )
