"""Who may call. Checked before a request's body is read."""

import hmac
from collections.abc import Callable
from contextlib import suppress

from pydantic import SecretStr
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from annie.core.errors import Refused

Exemption = Callable[[str], bool]
"""Whether a path needs no token. It may raise `Refused` to turn the request away itself."""

NO_TOKEN = "Send the header 'Authorization: Bearer TOKEN'; `annie token` prints the token."
_TOKEN_PROTOCOL = "bearer."


def is_secret(offered: str, secret: SecretStr) -> bool:
    expected = secret.get_secret_value().encode()
    return bool(expected) and hmac.compare_digest(offered.encode(errors="replace"), expected)


class RequireToken:
    def __init__(self, app: ASGIApp, token: SecretStr, exempt: Exemption) -> None:
        self._app = app
        self._token = token
        self._exempt = exempt

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            if scope["type"] != "lifespan":
                self._check(scope)
        except Refused as refusal:
            challenge = {"WWW-Authenticate": "Bearer"} if refusal.status == 401 else None
            response = JSONResponse({"detail": str(refusal)}, refusal.status, challenge)
            await response(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _check(self, scope: Scope) -> None:
        if scope["path"] == "/health" or self._exempt(scope["path"]):
            return
        headers = Headers(scope=scope)
        if scope["type"] == "websocket" and _is_foreign(headers):
            raise Refused(403, "Only Annie's own pages may open this socket.")
        if not is_secret(_bearer(headers) or _subprotocol_token(scope), self._token):
            raise Refused(401, NO_TOKEN)


def _is_foreign(headers: Headers) -> bool:
    """Browsers let any site open a socket to any other, but they say which site it is."""
    origin, host = headers.get("origin"), headers.get("host", "")
    return origin is not None and origin.partition("://")[2].lower() != host.lower()


def _bearer(headers: Headers) -> str:
    scheme, _, offered = headers.get("authorization", "").partition(" ")
    return offered.strip() if scheme.lower() == "bearer" else ""


def _subprotocol_token(scope: Scope) -> str:
    """A browser can set no other header of a socket. In hex, since few marks are allowed there."""
    for protocol in scope.get("subprotocols", ()):
        if protocol.startswith(_TOKEN_PROTOCOL):
            with suppress(ValueError):
                return bytes.fromhex(protocol.removeprefix(_TOKEN_PROTOCOL)).decode()
    return ""
