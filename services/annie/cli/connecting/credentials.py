"""Asking for what lets her in: a password, a consent, or a subscription's address."""

import re
from dataclasses import replace

from pydantic import SecretStr

from annie.cli.asking import ask, ask_secret, is_attended
from annie.cli.connecting.consent import obtain
from annie.cli.connecting.plan import Plan, needed
from annie.cli.connecting.providers import OAuth
from annie.cli.output import say
from annie.core.accounts.account import Account, CalendarAccount, Consent
from annie.core.accounts.encryption import safe_url
from annie.core.accounts.login import trusting
from annie.core.accounts.tokens import TokenClient
from annie.core.clock import Clock
from annie.core.errors import AnnieError

_KEEP = " (Enter keeps the saved one)"


def takes_consent(plan: Plan) -> bool:
    if plan.wants_password or plan.kind == "ics":
        return False
    if plan.client_id or plan.token_url or plan.device_url or plan.authorize_url:
        return True
    if (provider := plan.known_provider()) is None:
        return False
    return not provider.password_advice or (plan.kind == "caldav" and bool(provider.calendar_scope))


def ask_password(plan: Plan, kept: SecretStr | None) -> SecretStr:
    if (provider := plan.known_provider()) and provider.password_advice:
        say(provider.password_advice)
    typed = ask_secret(f"Password for {plan.login}{_KEEP * bool(kept)}")
    return kept if kept and not typed else SecretStr(needed(typed, "a password"))


def ask_subscription(saved: Account | None) -> SecretStr:
    kept = saved.url if isinstance(saved, CalendarAccount) else None
    typed = ask_secret(f"The subscription's address, which is not shown{_KEEP * bool(kept)}")
    if kept and not typed:
        return kept
    url = needed(typed.strip(), "the subscription's address")
    try:
        return SecretStr(safe_url(url))
    except ValueError:  # Published links often say http, though the server speaks https too.
        return SecretStr(re.sub("(?i)^http:", "https:", url))


def ask_consent(name: str, plan: Plan, kept: Consent | None, clock: Clock) -> Consent:
    oauth, provider = _oauth(plan), plan.known_provider()
    if not plan.client_id and provider:
        say(provider.client_advice)
    client_id = plan.client_id or needed(ask("Client id"), "your own OAuth client's id")
    secret = kept.client_secret if kept and kept.client_id == client_id else None
    if not (provider and provider.oauth and provider.oauth.device_url):  # Microsoft's has none.
        hint = _KEEP if secret else " (Enter if it has none)" * is_attended()
        typed = ask_secret(f"Client secret{hint}").strip()
        secret = SecretStr(typed) if typed else secret
    client = TokenClient(name, client_id, secret, trusting(plan.certificate))
    tokens = obtain(client, oauth, plan.login, clock)
    if not tokens.refresh_token:
        raise AnnieError(
            "The server gave no refresh token, so the sign-in would not last. "
            "Add offline_access to --scope."
        )
    return Consent(
        token_url=oauth.token_url,
        client_id=client_id,
        client_secret=secret,
        refresh_token=tokens.refresh_token,
        access_token=tokens.access_token,
        good_until=tokens.good_until(clock.now()),
        scope=oauth.scope,
        device_url=oauth.device_url or None,
        authorize_url=oauth.authorize_url or None,
    )


def _oauth(plan: Plan) -> OAuth:
    provider = plan.known_provider()
    usual = (provider and provider.oauth) or OAuth()
    if provider and plan.kind == "caldav":
        usual = replace(usual, scope=provider.calendar_scope)
    flow = plan if plan.device_url or plan.authorize_url else usual
    oauth = OAuth(
        needed(plan.token_url or usual.token_url, "--token-url"),
        flow.device_url,
        flow.authorize_url,
        plan.scope or usual.scope,
    )
    needed(oauth.device_url or oauth.authorize_url, "--device-url or --authorize-url")
    for field in ("token_url", "device_url", "authorize_url"):
        try:
            if url := getattr(oauth, field):
                safe_url(url)
        except ValueError as error:
            raise AnnieError(f"--{field.replace('_', '-')}: {error}.") from None
    return oauth
