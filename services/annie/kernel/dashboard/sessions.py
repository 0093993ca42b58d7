"""One-time links, and the sessions of the browsers that followed one."""

import asyncio
import hmac
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Literal, Self

from annie.core.auth import is_secret
from annie.core.clock import Clock
from annie.core.database import Pool
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.settings import Settings

LINK_LASTS = timedelta(minutes=15)
SESSION_LASTS = timedelta(days=90)

_Kind = Literal["link", "session"]


class Sessions:
    """Sessions are also held in memory, so that the page can say that Postgres is down."""

    def __init__(self, settings: Settings, clock: Clock, pool: Pool) -> None:
        self._token = settings.token
        self._clock = clock
        self._pool = pool
        self._expiries: dict[bytes, datetime] = {}
        self._lasting: dict[asyncio.Timeout, bytes] = {}
        # Browsers share cookies between ports, so homes on one machine need names of their own.
        self.cookie = f"annie_{derived_id(settings.home.resolve())[:12]}"

    @classmethod
    async def load(cls, settings: Settings, clock: Clock, pool: Pool) -> Self:
        sessions = cls(settings, clock, pool)
        rows = await pool.fetch("SELECT digest, expires_at FROM sign_ins WHERE kind = 'session'")
        sessions._expiries = {row["digest"]: row["expires_at"] for row in rows}
        return sessions

    async def new_link(self) -> tuple[str, datetime]:
        return await self._issue("link", LINK_LASTS)

    async def sign_in(self, code: str) -> str:
        """Spends the code, and returns the cookie's value."""
        is_good = is_secret(code, self._token) or await self._pool.fetchval(
            "DELETE FROM sign_ins WHERE digest = $1 AND kind = 'link' RETURNING expires_at > $2",
            *(self._digest(code), self._clock.now()),
        )
        if not is_good:
            raise Refused(
                401,
                "That link is used up or has expired, or that is not this Annie's token. "
                "`annie open` makes a new link, and `annie token` prints the token.",
            )
        secret, expires_at = await self._issue("session", SESSION_LASTS)
        self._expiries[self._digest(secret)] = expires_at
        return secret

    def is_live(self, secret: str) -> bool:
        expires_at = self._expiries.get(self._digest(secret))
        return expires_at is not None and expires_at > self._clock.now()

    async def sign_out(self, secret: str, *, everywhere: bool) -> None:
        digest = self._digest(secret)
        await self._pool.execute("DELETE FROM sign_ins WHERE digest = $1 OR $2", digest, everywhere)
        self._expiries.pop(digest, None)
        if everywhere:
            self._expiries.clear()
        for ending, held_by in list(self._lasting.items()):
            if held_by not in self._expiries:
                self._lasting.pop(ending)
                ending.reschedule(0)

    @contextmanager
    def ending_with(self, secret: str, ending: asyncio.Timeout) -> Iterator[None]:
        """Meanwhile, signing that browser out makes `ending` expire."""
        if self.is_live(secret):
            self._lasting[ending] = self._digest(secret)
        else:
            ending.reschedule(0)
        try:
            yield
        finally:
            self._lasting.pop(ending, None)

    async def _issue(self, kind: _Kind, lasts: timedelta) -> tuple[str, datetime]:
        secret, now = secrets.token_urlsafe(18), self._clock.now()
        await self._pool.execute("DELETE FROM sign_ins WHERE expires_at <= $1", now)
        await self._pool.execute(
            "INSERT INTO sign_ins VALUES ($1, $2, $3)", self._digest(secret), kind, now + lasts
        )
        return secret, now + lasts

    def _digest(self, secret: str) -> bytes:
        """Keyed by the token, so that a new token signs everyone out."""
        key = self._token.get_secret_value().encode()
        return hmac.digest(key, secret.encode(errors="replace"), "sha256")
