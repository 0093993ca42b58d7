"""`annie connect`: an account is saved only once it has passed its test."""

import re
from dataclasses import replace
from itertools import count
from typing import Any

from pydantic import ValidationError

from annie.cli.asking import ask, is_attended
from annie.cli.connecting.credentials import (
    ask_consent,
    ask_password,
    ask_subscription,
    takes_consent,
)
from annie.cli.connecting.plan import NO_SERVER, Plan, completed, over
from annie.cli.connecting.restored import recalled, stop_awaiting
from annie.cli.connecting.servers import ways_to
from annie.cli.connecting.trying import first_that_works, reading, sending, tried
from annie.cli.output import say
from annie.core.accounts.account import NAME, Account, CalendarAccount, MailAccount
from annie.core.accounts.encryption import is_loopback
from annie.core.accounts.login import freshened, held_login, trusting
from annie.core.accounts.store import AccountStore
from annie.core.accounts.trouble import AccountTrouble, Cause
from annie.core.clock import Clock
from annie.core.errors import AnnieError, cause_of
from annie.core.settings import Settings

_PASSWORD_TRIES = 3
_CHECK: dict[Cause, str] = {
    "password": "Check it, and the user name. Many providers want an app password.",
    "consent": "Check that you signed in as that user, and that the provider lets apps in.",
    "down": "Check its name and port, and the network.",
    "certificate": "Check its name. If it signs its own, give --certificate with its PEM file.",
    "protocol": "Check its address, and that it offers encryption.",
}


class Connector:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._settings = settings
        self._store = AccountStore(settings.home)
        self._clock = clock

    def connect(self, name: str, flags: Plan) -> None:
        self._store.require_writable()
        # A script that gives flags is asked for secrets only.
        may_ask = is_attended() or not (flags.kind or flags.address)
        if not name and may_ask:
            name = ask("A name for the account, such as work or family", self._free_name(flags))
        name = name.strip() or self._free_name(flags)
        if not re.fullmatch(NAME, name):
            raise AnnieError("A name is up to 40 letters, digits, spaces and hyphens.")
        if known := recalled(name, self._settings):
            name, flags = known[0], over(*known, flags)
        try:
            plan = completed(flags, may_ask)
            account = self._passed(self._drafted(name, plan), plan)
        except ValidationError as error:
            fault = error.errors()[0]
            what = {"url": "The address", "host": "The host", "port": "The port"}
            field = what.get(str(next(reversed(fault["loc"]), "")), "The server")
            raise AnnieError(f"{field} cannot be used: {cause_of(fault)}.") from None
        self._store.save(account)
        stop_awaiting(self._settings.home, name)
        say(f"Connected “{name}”. Only you can read its credentials, in {self._store.file}.")
        for other in self._store.all():
            if other.name != name and _source(other) == _source(account):
                say(f"“{other.name}” is the same account, so she reads it twice.", "yellow")

    def _free_name(self, flags: Plan) -> str:
        stem = "calendar" if flags.kind in ("caldav", "ics") else "mail"
        names = (stem if number == 1 else f"{stem}{number}" for number in count(1))
        return next(name for name in names if not self._store.named(name))

    def _drafted(self, name: str, plan: Plan) -> Account:
        """With no credentials yet, so that a slip is found before any is asked for."""
        try:
            trusting(plan.certificate)
        except OSError:
            raise AnnieError(f"{plan.certificate} is not a certificate in PEM form.") from None
        common: dict[str, Any] = {"name": name, "certificate": plan.certificate or None}
        if plan.kind == "mail":
            smtp = None if plan.smtp.lower() in ("", NO_SERVER) else ways_to(plan.smtp, "smtp")[0]
            imap = ways_to(plan.imap, "imap")[0]
            return MailAccount(address=plan.address, user=plan.user, imap=imap, smtp=smtp, **common)
        url = plan.caldav or ask_subscription(self._store.named(name))
        fields = {"kind": plan.kind, "url": url, "user": plan.login}
        return CalendarAccount.model_validate(fields | common)

    def _passed(self, account: Account, plan: Plan) -> Account:
        saved = self._store.named(account.name) or account
        if takes_consent(plan):
            consent = ask_consent(account.name, plan, saved.consent, self._clock)
            account = account.model_copy(update={"consent": consent})
        has_password = account.consent is None and bool(plan.login)
        for tries in count(1):
            if has_password:
                password = ask_password(plan, saved.password)
                account = account.model_copy(update={"password": password})
            try:
                account = self._readable(account, plan)
                break
            except AccountTrouble as trouble:
                is_a_slip = has_password and trouble.cause == "password" and is_attended()
                if not is_a_slip or tries == _PASSWORD_TRIES:
                    raise AnnieError(f"Nothing was saved. {_told(account, trouble)}") from None
                say(f"  ✗ {_told(account, trouble)}", "red")
        return self._sendable(account, plan) if isinstance(account, MailAccount) else account

    def _readable(self, account: Account, plan: Plan) -> Account:
        if isinstance(account, MailAccount):
            account, found = first_that_works(reading, account, "imap", ways_to(plan.imap, "imap"))
        else:
            found = tried(reading, account)
        say(f"  ✓ Reading works: {found}.", "green")
        return account

    def _sendable(self, account: MailAccount, plan: Plan) -> MailAccount:
        if account.smtp is None:
            say("With no outgoing server, she can draft mail here but not send it.")
            return account
        ways = ways_to(plan.smtp, "smtp")
        try:
            account = freshened(account, self._clock.now())  # The owner may have taken a while.
            account, found = first_that_works(sending, account, "smtp", ways)
        except AccountTrouble as trouble:
            told = _told(account, trouble, is_sending=True)
            if not is_attended():
                raise AnnieError(f"Nothing was saved. {told} Or give --smtp none.") from None
            say(f"  ✗ {told}", "red")
            plan = replace(plan, smtp=ask(f"Another SMTP server, or {NO_SERVER}", plan.smtp))
            smtp = None if plan.smtp.lower() == NO_SERVER else ways_to(plan.smtp, "smtp")[0]
            return self._sendable(account.model_copy(update={"smtp": smtp}), plan)
        say(f"  ✓ Sending works: {found}.", "green")
        return account


def _source(account: Account) -> tuple[object, str]:
    place = account.imap.host if isinstance(account, MailAccount) else account.url
    return place, held_login(account).user.casefold()


def _told(account: Account, trouble: AccountTrouble, *, is_sending: bool = False) -> str:
    who = "The calendar's server"
    advice = _CHECK[trouble.cause]
    if isinstance(account, MailAccount):
        server = account.smtp if is_sending and account.smtp else account.imap
        who = f"The {'SMTP' if is_sending else 'IMAP'} server {server.host}"
        if trouble.cause == "certificate" and is_loopback(server.host):
            advice += " On this machine, none://HOST:PORT needs no certificate."
    elif account.kind == "ics" and not account.password and trouble.cause == "password":
        return f"{who} asks for a login. Check the address, or give --user."
    return f"{who} {trouble.finding}. {advice}"
