"""Who may call. Checked before a request's body is read."""

import hmac
from collections.abc import Callable

from pydantic import SecretStr
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from annie.core.errors import Refused

Exemption = Callable[[str], bool]
"""Whether a path needs no token. It may raise `Refused` to turn the request away itself."""

NO_TOKEN = "Send the header 'Authorization: Bearer TOKEN'; `annie token` prints the token."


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
        scheme, _, offered = Headers(scope=scope).get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not is_secret(offered.strip(), self._token):
            raise Refused(401, NO_TOKEN)
