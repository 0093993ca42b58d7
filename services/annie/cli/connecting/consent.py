"""OAuth 2 consent, given in a browser on some other device."""

import asyncio
import base64
import hashlib
import secrets
from datetime import timedelta
from urllib.parse import parse_qsl

import httpx
from pydantic import AliasChoices, BaseModel, Field

from annie.cli.asking import ask
from annie.cli.connecting.plan import needed
from annie.cli.connecting.providers import OAuth
from annie.cli.output import say
from annie.core.accounts.tokens import Declined, TokenClient, Tokens, error_word
from annie.core.accounts.trouble import AccountTrouble
from annie.core.clock import Clock
from annie.core.errors import AnnieError

REDIRECT = "http://127.0.0.1:7859/"
"""Nothing listens there. The browser shows an error, and its address holds the code."""

_DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code"
_SLOWER_SECONDS = 5
_TOO_LATE = "The code ran out before it was used. Run the command again."
_DENIED = "The sign-in was declined."
_MEANINGS = {
    "access_denied": _DENIED,
    "authorization_declined": _DENIED,
    "expired_token": _TOO_LATE,
    "invalid_grant": "The code is wrong, used or too old. Run the command again.",
    "invalid_scope": "The server does not grant that scope. Check --scope.",
}


class _DeviceCode(BaseModel):
    device_code: str
    user_code: str
    verification_uri: str = Field(
        validation_alias=AliasChoices("verification_uri", "verification_url")
    )
    expires_in: float = Field(gt=0, le=1e6)
    interval: float = Field(5, ge=0, le=1e3)


def obtain(client: TokenClient, oauth: OAuth, user: str, clock: Clock) -> Tokens:
    try:
        if oauth.device_url:
            return _by_device_code(client, oauth, clock)
        return _by_redirect(client, oauth, user)
    except Declined as no:
        raise AnnieError(_meaning(no.code)) from None
    except AccountTrouble as trouble:
        raise AnnieError(f"The sign-in server {trouble.finding}.") from None


def _by_device_code(client: TokenClient, oauth: OAuth, clock: Clock) -> Tokens:
    """RFC 8628."""
    code = client.ask(oauth.device_url, {"scope": oauth.scope}, _DeviceCode)
    say(f"On any device, open {code.verification_uri} and enter the code {code.user_code}")
    deadline, pause = clock.now() + timedelta(seconds=code.expires_in), max(code.interval, 1)
    form = {"grant_type": _DEVICE_GRANT, "device_code": code.device_code}
    while clock.now() < deadline:
        asyncio.run(clock.sleep(pause))
        try:
            return client.ask(oauth.token_url, form, Tokens)
        except Declined as no:
            if no.code not in ("authorization_pending", "slow_down"):
                raise
            pause += _SLOWER_SECONDS * (no.code == "slow_down")
        except AccountTrouble as trouble:
            if trouble.cause != "down":
                raise
            pause += _SLOWER_SECONDS
    raise AnnieError(_TOO_LATE)


def _by_redirect(client: TokenClient, oauth: OAuth, user: str) -> Tokens:
    """An authorisation code with PKCE (RFC 7636)."""
    state, verifier = secrets.token_urlsafe(16), secrets.token_urlsafe(48)
    challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest())
    query = {
        "response_type": "code",
        "client_id": client.client_id,
        "redirect_uri": REDIRECT,
        "scope": oauth.scope,
        "state": state,
        "code_challenge": challenge.decode().rstrip("="),
        "code_challenge_method": "S256",
        "login_hint": user,
        # Without these two, Google gives no refresh token.
        "access_type": "offline",
        "prompt": "consent",
    }
    say("On any device, open this address and sign in:")
    say(str(httpx.URL(oauth.authorize_url).copy_merge_params(query)))
    say(f"The browser then fails to load {REDIRECT}… That is as it should be.")
    answer = _pasted_answer(state)
    if "code" not in answer:
        raise AnnieError(_meaning(error_word(answer["error"])))
    form = {"code": answer["code"], "code_verifier": verifier, "redirect_uri": REDIRECT}
    return client.ask(oauth.token_url, {"grant_type": "authorization_code", **form}, Tokens)


def _pasted_answer(state: str) -> dict[str, str]:
    while True:
        pasted = needed(ask("The whole address of that page"), "the address of the last page")
        answer = dict(parse_qsl(pasted.strip("\"'<>").partition("#")[0].partition("?")[2]))
        if answer.get("state") == state and answer.keys() & {"code", "error"}:
            return answer
        say(f"That is not the answer to this sign-in, which begins with {REDIRECT}", "red")


def _meaning(code: str) -> str:
    refused = f"The sign-in server said no ({code}). Check the client's id, secret and settings."
    return _MEANINGS.get(code, refused)
