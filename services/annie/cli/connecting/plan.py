"""What is to be connected, from the flags, from what is saved, and from the owner's answers."""

import re
from dataclasses import dataclass, fields, replace
from urllib.parse import urlsplit

from annie.cli.asking import ask
from annie.cli.connecting.providers import (
    NAMES,
    Provider,
    provider_at,
    provider_named,
    provider_of,
)
from annie.cli.connecting.servers import ways_to, written
from annie.core.accounts.account import Account, MailAccount
from annie.core.errors import AnnieError, Refused
from annie.core.mail.outgoing import ascii_address

NO_SERVER = "none"

_KINDS = {"mail": "mail", "calendar": "caldav", "caldav": "caldav"}
_KINDS |= {"subscription": "ics", "ics": "ics"}


@dataclass(frozen=True, kw_only=True)
class Plan:
    """All but the secrets. What is not known yet is empty."""

    kind: str = ""
    address: str = ""
    user: str = ""
    provider: str = ""
    imap: str = ""
    smtp: str = ""
    caldav: str = ""
    certificate: str = ""
    client_id: str = ""
    token_url: str = ""
    device_url: str = ""
    authorize_url: str = ""
    scope: str = ""
    wants_password: bool = False

    @property
    def login(self) -> str:
        return self.user or self.address

    def known_provider(self) -> Provider | None:
        """A server that the owner names outweighs the address."""
        if self.provider:
            return provider_named(self.provider)
        if self.imap:
            by_address, host = provider_of(self.address), ways_to(self.imap, "imap")[0].host
            is_its_own = by_address and ways_to(by_address.imap, "imap")[0].host == host
            return by_address if is_its_own else provider_at(host)
        if self.caldav:
            return provider_at(urlsplit(self.caldav).hostname or "")
        return provider_of(self.login)


def over(name: str, before: Plan, flags: Plan) -> Plan:
    """A repair keeps what the flags do not change. It cannot hand her learning to another."""
    given = {one.name: value for one in fields(Plan) if (value := getattr(flags, one.name))}
    if flags.device_url or flags.authorize_url:
        before = replace(before, device_url="", authorize_url="")
    plan = replace(before, **given)
    is_another = plan.address.lower() != before.address.lower() and plan.login != before.login
    if plan.kind != before.kind or (plan.kind == "mail" and is_another):
        raise AnnieError(f"“{name}” is another account. Choose a new name, or remove it first.")
    return plan


def completed(plan: Plan, may_ask: bool) -> Plan:
    if not plan.kind:
        said = "mail" if plan.address else ask("Is it mail, a calendar or a subscription?", "mail")
        plan = replace(plan, kind=_KINDS.get(said.lower().removeprefix("a "), ""))
        needed(plan.kind, "one of mail, calendar and subscription")
    if plan.kind == "mail":
        return _mail(plan, may_ask)
    return _calendar(plan, may_ask) if plan.kind == "caldav" else plan


def _mail(plan: Plan, may_ask: bool) -> Plan:
    address = plan.address or needed(ask("Email address") if may_ask else "", "--address")
    try:
        ascii_address(address)
    except Refused:
        raise AnnieError("Write the address as name@example.org.") from None
    plan, domain = replace(plan, address=address), address.partition("@")[2]
    if not (plan.imap or plan.known_provider()):
        question = f"IMAP server, or one of {NAMES}"
        said = needed(ask(question, f"imap.{domain}") if may_ask else "", "--imap or --provider")
        plan = (
            replace(plan, provider=said)
            if said.lower() in NAMES.split(", ")
            else replace(plan, imap=said)
        )
    if provider := plan.known_provider():
        return replace(plan, imap=plan.imap or provider.imap, smtp=plan.smtp or provider.smtp)
    if not plan.smtp and may_ask:
        guess = re.sub(r"^imap\b", "smtp", ways_to(plan.imap, "imap")[0].host)
        plan = replace(plan, smtp=ask(f"SMTP server, or {NO_SERVER} to only read and draft", guess))
        plan = replace(plan, user=plan.user or ask("User name", address))
    return plan


def _calendar(plan: Plan, may_ask: bool) -> Plan:
    if not plan.login:
        said = ask("User name or email address") if may_ask else ""
        plan = replace(plan, user=needed(said, "--user"))
    if not plan.caldav and (provider := plan.known_provider()):
        if not provider.caldav:
            raise AnnieError(
                "That provider has no CalDAV. Publish the calendar in its settings, and "
                "subscribe to its address with `annie connect --ics`."
            )
        return replace(plan, caldav=provider.caldav.format(address=plan.login))
    url = plan.caldav or needed(ask("CalDAV server") if may_ask else "", "--caldav")
    url = url if "://" in url else f"https://{url}"
    if re.match(r"[^/]*//[^/]*@", url):
        raise AnnieError("Leave the login out of the address: give --user, and I ask for the rest.")
    return replace(plan, caldav=url)


def plan_of(saved: Account) -> Plan:
    plan = Plan(kind=saved.kind, user=saved.user, certificate=saved.certificate or "")
    if consent := saved.consent:
        plan = replace(
            plan,
            client_id=consent.client_id,
            token_url=consent.token_url,
            device_url=consent.device_url or "",
            authorize_url=consent.authorize_url or "",
            scope=consent.scope,
        )
    if isinstance(saved, MailAccount):
        smtp = written(saved.smtp) if saved.smtp else NO_SERVER
        return replace(plan, address=saved.address, imap=written(saved.imap), smtp=smtp)
    return replace(plan, caldav=saved.url.get_secret_value()) if saved.kind == "caldav" else plan


def needed(answer: str, what: str) -> str:
    if not answer:
        raise AnnieError(f"Nothing was saved: I need {what}. See `annie connect --help`.")
    return answer
