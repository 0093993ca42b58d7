"""Trying the saved accounts, for `annie accounts test` and `annie doctor`."""

import asyncio
from functools import partial

from annie.cli.connecting.listing import accounts_of
from annie.cli.connecting.trying import Trial, reading, sending
from annie.cli.doctor.report import Checks, raising
from annie.core.accounts.account import Account, MailAccount
from annie.core.accounts.login import login_of, renewing
from annie.core.accounts.store import AccountStore
from annie.core.accounts.trouble import AccountTrouble
from annie.core.clock import SystemClock
from annie.core.errors import AnnieError
from annie.core.settings import Settings


def account_checks(settings: Settings) -> Checks:
    store = AccountStore(settings.home)
    contents, known = store.contents(), accounts_of(settings)
    for problem in contents.problems:
        yield "accounts", raising(AnnieError(problem))
    for account in contents.accounts:
        yield f"account {account.name}", partial(_check, account, store)
    for one in known.accounts if known and not contents.problems else []:
        if one.state == "disconnected" and one.advice:
            yield f"account {one.name}", raising(AnnieError(one.advice))


def _check(account: Account, store: AccountStore) -> str:
    def run(trial: Trial) -> str:
        async def attempt() -> str:
            return await trial(account, await login_of(account, store, SystemClock()))

        return asyncio.run(renewing(account, store, attempt))

    found = run(reading)
    if not (isinstance(account, MailAccount) and account.smtp):
        return found
    try:
        return f"{found}, and {run(sending)}"
    except AccountTrouble as trouble:
        raise AnnieError(f"Reading works, but sending does not. {trouble}") from None
