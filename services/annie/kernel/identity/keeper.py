"""Following the file, and the only code that writes it."""

import asyncio
from dataclasses import replace

from annie.core.background import to_the_end
from annie.core.creatures import Creature
from annie.core.errors import Refused, aside
from annie.core.ids import derived_id
from annie.core.wire.identity import Author, Route
from annie.core.wire.messages import Notice
from annie.kernel.identity import document, history
from annie.kernel.identity.document import DEFAULT, NAME, TOO_LONG, Found
from annie.kernel.identity.history import Version
from annie.kernel.parts import Parts

_PATIENCE = 3
"""Looks. An editor may empty or remove a file for a moment while it saves."""
_GONE = (
    f"{NAME} was gone, so I wrote it afresh with my default text. "
    "You can restore your own from its history, on the dashboard."
)


class IdentityKeeper:
    def __init__(self, parts: Parts) -> None:
        self._pool, self._clock, self._audit = parts.pool, parts.clock, parts.audit
        self._outbox, self._path = parts.outbox, parts.settings.home / NAME
        self._lock = asyncio.Lock()
        self._held: Version | None = None
        self._found = Found()
        self._bad_looks = 0
        self._complaint: str | None = None
        self.text = document.for_prompts(DEFAULT)
        """What prompts open with, as last read."""

    @property
    def problem(self) -> str | None:
        if self._found.text:
            return None
        return f"{NAME} cannot be used: {self._found.problem or 'it is gone'}."

    async def refresh(self) -> Version:
        """The version that holds, after a look at the file."""
        async with self._lock:
            return await self._follow()

    async def step(self) -> None:
        async with self._lock:
            held = await self._follow()
            if self._found.text and self._complaint:
                await self._withdraw_complaint()
            self._bad_looks = 0 if self._found.text else self._bad_looks + 1
            if self._bad_looks == _PATIENCE:
                self._bad_looks -= 1  # So that it is tried again if it fails.
                await self._mend(held)
                self._bad_looks += 1

    async def change(
        self, base: int, text: str, author: Author, route: Route, proposal: str | None = None
    ) -> Version:
        """Raises `Refused` unless `base` is the version that holds."""
        text = document.normalised(text)
        if problem := document.problem_in(text):
            raise Refused(413 if problem == TOO_LONG else 422, f"text: {problem}.")
        async with self._lock:
            held = await self._follow()
            if held.version != base or (proposal and self.problem):
                raise Refused(
                    409, f"{NAME} has changed: version {held.version} holds now. Read it again."
                )
            if text == self._found.text:
                return held
            return await self._write(text, author, route, proposal)

    async def _follow(self) -> Version:
        self._found = found = document.read(self._path)
        if self._held is None:
            await history.settle_unwritten(self._pool, found.text)
            self._held = await history.latest(self._pool)
        if found.text and not (self._held and self._held.text == found.text):
            await self._keep(self._next(found.text, "owner", "file"))
        elif self._held is None and found.problem:
            await self._keep(self._next(DEFAULT, "default", "made"))
        elif self._held is None:
            await self._write(DEFAULT, "default", "made")
        assert self._held
        self.text = document.for_prompts(self._held.text)
        return self._held

    async def _mend(self, held: Version) -> None:
        if self._found.problem:
            words = f"{self.problem} I keep to its last good version until it is mended."
            self._audit.emit(
                Creature.PHOENIX,
                "identity_unusable",
                "kept_last",
                "The file cannot be used, so version {version} holds.",
                version=held.version,
            )
        else:
            await self._write(DEFAULT, "default", "made")
            words = _GONE if held.text != DEFAULT else ""
        if words:
            key = derived_id(NAME, held.version, words)
            await self._outbox.take_notice(Notice(kind="notice", key=key, text=words))
            self._complaint = key if self.problem else None

    async def _withdraw_complaint(self) -> None:
        """If the gate still holds it, it is no longer true."""
        await self._pool.execute(
            "UPDATE outbox SET expires_at = $2 WHERE id = $1 AND state = 'waiting'",
            *(derived_id("notice", self._complaint), self._clock.now()),
        )
        self._complaint = None

    def _next(self, text: str, author: Author, route: Route) -> Version:
        number = self._held.version + 1 if self._held else 1
        return Version(number, self._clock.now(), author, route, text)

    async def _write(
        self, text: str, author: Author, route: Route, proposal: str | None = None
    ) -> Version:
        version = replace(self._next(text, author, route), proposal=proposal, is_written=False)
        await to_the_end(self._keep(version))
        return version

    async def _keep(self, version: Version) -> None:
        self._held = None  # If this is cut short, the next look starts from the table.
        await history.add(self._pool, version)
        if not version.is_written:
            try:
                await asyncio.to_thread(document.write, self._path, version.text, self._found)
            except OSError as error:
                raise Refused(409, f"{NAME} cannot be written{aside(error)}.") from error
            self._found = Found(version.text, newline=self._found.newline)
            await history.settle_unwritten(self._pool, version.text)
        self._held, self.text = version, document.for_prompts(version.text)
        self._audit.emit(
            Creature.PHOENIX,
            "identity_changed",
            "recorded",
            "Version {version} holds now; its author is {author}, and it came by {route}.",
            version=version.version,
            author=version.author,
            route=version.route,
        )
