"""What stands between other web pages and a browser that is signed in."""

import asyncio
from contextlib import ExitStack

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from annie.core.addresses import LOOPBACK, own_names
from annie.core.auth import (
    OTHER_NAME,
    SIGNED_IN,
    host_of,
    is_foreign,
    is_secret,
    offered_token,
    response_to,
)
from annie.core.errors import Refused
from annie.core.settings import Settings
from annie.kernel.dashboard.sessions import Sessions

_LAST_MESSAGES: dict[str, Message] = {
    "http": {"type": "http.response.body"},
    "websocket": {
        "type": "websocket.close",
        "code": WS_1008_POLICY_VIOLATION,
        "reason": "This browser was signed out.",
    },
}


class Door:
    def __init__(self, app: ASGIApp, settings: Settings, sessions: Sessions) -> None:
        self._app = app
        self._settings = settings
        self._sessions = sessions
        self._hosts = own_names(settings, "kernel")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            if scope["type"] != "lifespan" and scope["path"] != "/health":
                self._admit(HTTPConnection(scope))
        except Refused as refusal:
            await response_to(refusal)(scope, receive, send)
        else:
            await (self._until_signed_out if scope.get(SIGNED_IN) else self._app)(
                scope, receive, send
            )

    async def _until_signed_out(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A feed or a call has no end of its own, so it ends with its browser's session."""
        secret = HTTPConnection(scope).cookies[self._sessions.cookie]
        ending, watching = asyncio.timeout(None), ExitStack()

        async def send_and_watch(message: Message) -> None:
            await send(message)
            if _begins_a_stream(message):
                watching.enter_context(self._sessions.ending_with(secret, ending))
            elif message["type"] == "websocket.close" or _ends_a_body(message):
                watching.close()

        try:
            async with ending:
                with watching:
                    await self._app(scope, receive, send_and_watch)
        except TimeoutError:
            if not ending.expired():
                raise
            await send(_LAST_MESSAGES[scope["type"]])

    def _admit(self, connection: HTTPConnection) -> None:
        # Any site can point a name of its own at this machine, and then counts as the same origin.
        if host_of(connection.scope) not in self._hosts and not self._is_remote_program(connection):
            raise Refused(403, OTHER_NAME)
        if is_foreign(connection.headers):
            raise Refused(
                403, "Only Annie's own pages may call her. A proxy must keep the Host header."
            )
        secret = connection.cookies.get(self._sessions.cookie)
        # SameSite takes another port for the same site. This header does not.
        is_ours = connection.headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        if secret and is_ours:
            connection.scope[SIGNED_IN] = self._sessions.is_live(secret)

    def _is_remote_program(self, connection: HTTPConnection) -> bool:
        """Until names are listed, the token works by any name on a kernel that was opened up."""
        is_opened = self._settings.host not in LOOPBACK or "x-forwarded-for" in connection.headers
        has_token = is_secret(offered_token(connection.scope), self._settings.token)
        return is_opened and has_token and not self._settings.allowed_hosts


def _begins_a_stream(message: Message) -> bool:
    kind = Headers(raw=list(message.get("headers", ()))).get("content-type", "")
    return message["type"] == "websocket.accept" or kind.startswith("text/event-stream")


def _ends_a_body(message: Message) -> bool:
    return message["type"] == "http.response.body" and not message.get("more_body")
