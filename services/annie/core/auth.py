"""Who may call. Checked before a request's body is read."""

import hmac
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from pydantic import SecretStr
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from annie.core.addresses import WebService, own_names
from annie.core.errors import Refused
from annie.core.settings import Settings

Exemption = Callable[[str], bool]
"""Whether a path needs no token. It may raise `Refused` to turn the request away itself."""

NO_TOKEN = "Send the header 'Authorization: Bearer TOKEN'; `annie token` prints the token."
OTHER_NAME = "Annie does not answer to that name. Add it to ANNIE_ALLOWED_HOSTS."
SIGNED_IN = "annie.signed_in"
"""The key that the kernel sets in the scope of a request with a good cookie."""

_TOKEN_PROTOCOL = "bearer."


def is_secret(offered: str, secret: SecretStr) -> bool:
    expected = secret.get_secret_value().encode()
    return bool(expected) and hmac.compare_digest(offered.encode(errors="replace"), expected)


class RequireToken:
    def __init__(
        self, app: ASGIApp, settings: Settings, service: WebService, exempt: Exemption
    ) -> None:
        self._app = app
        self._token = settings.token
        self._exempt = exempt
        self._names = own_names(settings, service)
        self._takes_any_name = not settings.allowed_hosts  # A monitor may come through a proxy.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            if scope["type"] != "lifespan":
                self._check(scope)
        except Refused as refusal:
            await response_to(refusal)(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _check(self, scope: Scope) -> None:
        if scope["path"] == "/health":
            if not (self._is_own(host_of(scope)) or is_secret(offered_token(scope), self._token)):
                raise Refused(403, OTHER_NAME)
            return
        if self._exempt(scope["path"]):
            return
        if scope["type"] == "websocket" and is_foreign(Headers(scope=scope)):
            raise Refused(403, "Only Annie's own pages may open this socket.")
        if not (scope.get(SIGNED_IN) or is_secret(offered_token(scope), self._token)):
            raise Refused(401, NO_TOKEN)

    def _is_own(self, host: str) -> bool:
        """A site that pointed its name at this machine could watch when there is speech."""
        with suppress(ValueError):
            return bool(ip_address(host))  # No site can take over an address.
        return self._takes_any_name or host in self._names


def host_of(scope: Scope) -> str:
    try:
        return urlsplit(f"//{Headers(scope=scope).get('host', '')}").hostname or ""
    except ValueError:
        return ""


def response_to(refusal: Refused) -> JSONResponse:
    headers = {"WWW-Authenticate": "Bearer"} if refusal.status == 401 else {}
    if refusal.retry_after:
        headers["Retry-After"] = str(refusal.retry_after)
    return JSONResponse({"detail": str(refusal)}, refusal.status, headers)


def is_foreign(headers: Headers, *other_hosts: str) -> bool:
    """Browsers let any site open a socket to any other, but they say which site it is."""
    ours = {host.lower() for host in (headers.get("host"), *other_hosts) if host}
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2].lower() not in ours


def offered_token(scope: Scope) -> str:
    scheme, _, offered = Headers(scope=scope).get("authorization", "").partition(" ")
    return offered.strip() if scheme.lower() == "bearer" else _subprotocol_token(scope)


def _subprotocol_token(scope: Scope) -> str:
    """A browser can set no other header of a socket. In hex, since few marks are allowed there."""
    for protocol in scope.get("subprotocols", ()):
        if protocol.startswith(_TOKEN_PROTOCOL):
            with suppress(ValueError):
                return bytes.fromhex(protocol.removeprefix(_TOKEN_PROTOCOL)).decode()
    return ""
