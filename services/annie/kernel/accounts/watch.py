"""What every use of an account goes through, so that its trouble is known and told once."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from functools import partial

from annie.core.accounts.account import Account, MailAccount
from annie.core.accounts.login import login_of, renewing
from annie.core.accounts.trouble import AccountTrouble
from annie.core.background import Step
from annie.core.mail import smtp
from annie.core.outages import OUTAGES
from annie.kernel.accounts.ledger import Ledger
from annie.kernel.accounts.polling import Polled, Poller
from annie.kernel.parts import Parts

_LONGEST_POLL_SECONDS = 1800
_SENDING_EVERY = timedelta(minutes=5)
_FORESEEN: tuple[type[Exception], ...] = (AccountTrouble, *OUTAGES)


class Watch:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._store = parts.accounts
        self._ledger = Ledger(parts)

    @asynccontextmanager
    async def using(self, account: Account, *, sending: bool = False) -> AsyncIterator[None]:
        """Inside, the account has its row. `sending` is for SMTP, which can fail on its own."""
        await self._ledger.follow_file()
        try:
            yield
        except AccountTrouble as trouble:
            with suppress(*OUTAGES):
                await self._ledger.failed(account, sending, trouble.cause)
            raise
        with suppress(*OUTAGES):  # What was done must not look as if it had failed.
            await self._ledger.succeeded(account, sending)

    def polling(
        self,
        name: str,
        accounts: Callable[[], Sequence[Polled]],
        every: timedelta,
        poll: Callable[[Polled], Awaitable[object]],
    ) -> Step:
        """`poll` is already inside `using`. If it returns True, it is called again at once."""

        async def poll_once(account: Polled) -> object:
            limit = asyncio.timeout(_LONGEST_POLL_SECONDS)
            try:
                async with limit:
                    return await renewing(account, self._store, lambda: poll(account))
            except _FORESEEN:
                if limit.expired():
                    raise AccountTrouble(account.name, "down") from None
                raise
            except Exception:  # Whatever the fault, an account must not fall silent unnoticed.
                await self._ledger.failed(account, False, "protocol")
                raise

        async def poll_all(account: Polled) -> None:
            has_more = True
            while has_more:
                async with self.using(account):
                    has_more = await poll_once(account) is True

        return self._poller(name, accounts, every, poll_all, is_sending=False)

    def retrying_sending(self) -> Step:
        """Signs in to an outgoing server that failed, so that its recovery is noticed."""

        async def sign_in(account: MailAccount) -> None:
            await smtp.check(account, await login_of(account, self._store, self._parts.clock))

        async def retry(account: MailAccount) -> None:
            if account.smtp and await self._ledger.is_sending_broken(account):
                async with self.using(account, sending=True):
                    await renewing(account, self._store, lambda: sign_in(account))

        return self._poller("sending", self._store.mail, _SENDING_EVERY, retry, is_sending=True)

    async def check(self, names: Sequence[str], seconds: float = 60) -> None:
        """Poll these accounts now. One that takes longer than `seconds` goes on by itself."""
        await self._ledger.follow_file()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._parts.pollers.check(names)

    def _poller(
        self,
        name: str,
        accounts: Callable[[], Sequence[Polled]],
        every: timedelta,
        poll: Callable[[Polled], Awaitable[None]],
        *,
        is_sending: bool,
    ) -> Step:
        parts, last_refused = self._parts, partial(self._ledger.last_refused, is_sending=is_sending)
        poller = Poller(name, parts.clock, parts.look_seconds, accounts, every, poll, last_refused)
        parts.pollers.add(poller)
        return poller.run
