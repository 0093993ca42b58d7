"""Fetching a message whole, and sending it on. The caller has the owner's approval."""

import asyncio
from collections.abc import Awaitable, Callable

from annie.core.accounts.account import MailAccount
from annie.core.accounts.login import login_of, renewing
from annie.core.accounts.trouble import REFUSALS, AccountTrouble
from annie.core.mail.imap import open_imap
from annie.core.mail.letters import mail_of, parse
from annie.core.wire.mail import KeptMail
from annie.kernel.mail.reading.store import MailStore
from annie.kernel.mail.replies.courier import SWITCHED_OFF, Courier, Outcome
from annie.kernel.mail.rules.wrapping import Forward, forward_of
from annie.kernel.parts import Parts
from annie.kernel.sharing.post import SEND_MESSAGE

MOST_BYTES = 15_000_000
_LATER = Outcome("refused", "I can't fetch it from your mailbox just now.", may_pass=True)


class Carrier:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._accounts = parts.accounts
        self._store = MailStore(parts)
        self._courier = Courier(parts)

    async def outcome_of(self, key: str) -> Outcome | None:
        return await self._courier.outcome_of(key)

    async def carry(
        self,
        mail: KeptMail,
        account: MailAccount,
        forward: Forward,
        is_wanted: Callable[[], Awaitable[object]],
    ) -> tuple[Outcome, bool]:
        """And whether the original went with it. `is_wanted` is asked at the last moment."""
        if self._parts.forbids(SEND_MESSAGE):
            return Outcome("refused", SWITCHED_OFF), False
        try:
            original = await renewing(
                account, self._accounts, lambda: self._original(mail, account)
            )
        except AccountTrouble as trouble:
            return Outcome("refused", str(trouble)) if trouble.cause in REFUSALS else _LATER, False
        if original == b"":
            return _LATER, False
        # A server that will not take the attachment may take the text.
        for attached in dict.fromkeys([original, None]):
            message = await asyncio.to_thread(forward_of, mail, attached, account.address, forward)
            if not await is_wanted():
                return _LATER, False
            outcome = await self._courier.send(forward.key, account, [forward.recipient], message)
            if outcome.state != "refused" or outcome.may_pass:
                break
        return outcome, attached is not None

    async def _original(self, mail: KeptMail, account: MailAccount) -> bytes | None:
        """None if it has left its folder or is too large. Empty until its place is known again."""
        if not (uid := await self._store.uid(mail.id)):
            return None if mail.is_gone else b""
        login = await login_of(account, self._accounts, self._parts.clock)
        async with open_imap(account, login) as imap:
            await imap.examine(mail.box)
            raw = await imap.whole(uid, MOST_BYTES + 1) or b""
        # If the server has renumbered the folder, the UID is another message's.
        head = mail_of(parse(raw[:64_000], only_headers=True), [])
        if any(
            getattr(head, it) != getattr(mail, it)
            for it in ("message_id", "sender", "subject", "date")
        ):
            return b""
        return raw if len(raw) <= MOST_BYTES else None
