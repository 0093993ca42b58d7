"""Making each account's Drafts and Sent folders follow the tables. Any step may be taken twice."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TypeVar

from annie.core.accounts.account import MailAccount
from annie.core.accounts.login import login_of, renewing
from annie.core.accounts.trouble import AccountTrouble
from annie.core.creatures import Creature
from annie.core.mail.imap import Imap, open_imap
from annie.core.mail.letters import parse
from annie.core.mail.outgoing import compose, message_id_for
from annie.kernel.accounts.ledger import Ledger
from annie.kernel.mail.replies.letter import Draft
from annie.kernel.mail.replies.store import letter_of
from annie.kernel.parts import Parts

Result = TypeVar("Result")

_CHAT_SECONDS = 8
_AFTER_FAILURE = timedelta(minutes=5)
_ANSWERED = """
    SELECT uid, message_id FROM drafts JOIN mail ON mail.id = answers
    WHERE drafts.id = split_part($1, ':', 1) AND mail.account = drafts.account AND box = 'inbox'
      AND uid IS NOT NULL AND message_id IS NOT NULL
"""


class Filer:
    """It reports no trouble: reading the account meets the same, and says so once."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._pool = parts.pool
        self._accounts = parts.accounts
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._failed_at: dict[str, datetime] = {}

    async def step(self) -> None:
        if not (accounts := self._accounts.mail()):
            return
        rows = await self._pool.fetch(
            "SELECT account FROM drafts WHERE filed < version UNION SELECT account FROM sent_copies"
        )
        now = self._parts.clock.now()
        resting = {name for name, at in self._failed_at.items() if abs(now - at) < _AFTER_FAILURE}
        due = {row["account"] for row in rows} - resting
        await asyncio.gather(*(self._file(one) for one in accounts if one.name in due))

    async def file_now(self, account: MailAccount) -> bool:
        """For a chat, which waits only so long. What is left is done by `step`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_CHAT_SECONDS):
                return await self._file(account)
        return False

    async def has_left(self, account: MailAccount, draft: Draft) -> bool:
        """Whether another program has sent, changed or deleted the copy in Drafts."""
        filed_id = message_id_for(_key(draft.id, draft.filed), account.address)
        with suppress(TimeoutError):
            async with asyncio.timeout(_CHAT_SECONDS):
                if draft.filed == draft.version:
                    return await self._with(account, lambda i: i.holds("drafts", filed_id)) is False
        return False

    async def _file(self, account: MailAccount) -> bool:
        async def file_all(imap: Imap) -> bool:
            await self._file_sent(account, imap)
            await self._file_drafts(account, imap)
            return True

        async with self._locks[account.name]:
            with self._parts.audit.working(Creature.PELICAN):
                is_filed = await self._with(account, file_all)
        if not is_filed:
            self._failed_at[account.name] = self._parts.clock.now()
        return bool(is_filed)

    async def _with(
        self, account: MailAccount, work: Callable[[Imap], Awaitable[Result]]
    ) -> Result | None:
        """None if the server fails, or has refused the password: more tries could lock it."""

        async def connected() -> Result:
            login = await login_of(account, self._accounts, self._parts.clock)
            async with open_imap(account, login) as imap:
                return await work(imap)

        with suppress(AccountTrouble):
            if not await Ledger(self._parts).last_refused(account, is_sending=False):
                return await renewing(account, self._accounts, connected)
        return None

    async def _file_sent(self, account: MailAccount, imap: Imap) -> None:
        for key, content in await self._pool.fetch(
            "SELECT key, content FROM sent_copies WHERE account = $1 ORDER BY seq", account.name
        ):
            message_id = parse(content, only_headers=True)["Message-ID"]
            # Some servers file what they send by themselves.
            if not (message_id and await imap.holds("sent", message_id.strip())):
                await imap.append("sent", content, self._parts.clock.now())
            if original := await self._pool.fetchrow(_ANSWERED, key):
                with suppress(AccountTrouble):  # An inbox may be read-only.
                    await imap.mark_answered(*original)
            await self._pool.execute("DELETE FROM sent_copies WHERE key = $1", key)

    async def _file_drafts(self, account: MailAccount, imap: Imap) -> None:
        for draft_id, letter, version, filed in await self._pool.fetch(
            "SELECT id, letter, version, filed FROM drafts WHERE account = $1 AND filed < version "
            "ORDER BY seq",
            account.name,
        ):
            key, now = _key(draft_id, version), self._parts.clock.now()
            if letter and not await imap.holds("drafts", message_id_for(key, account.address)):
                message = compose(letter_of(letter).outgoing(), key, now)
                await imap.append("drafts", message.as_bytes(), now)
            # A crash may have left any version since the last that is on record.
            for earlier in range(max(filed, 1), version):
                await imap.delete_draft(message_id_for(_key(draft_id, earlier), account.address))
            await self._pool.execute(
                "UPDATE drafts SET filed = $2 WHERE id = $1", draft_id, version
            )


def _key(draft_id: str, version: int) -> str:
    return f"{draft_id} draft {version}"
