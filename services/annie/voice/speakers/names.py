"""The names that Whisper is told to expect. They are kept at hand, so no turn waits for them."""

from contextlib import suppress

from annie.core.clients import ContextClient
from annie.core.errors import AnnieError
from annie.core.settings import UNNAMED_OWNER
from annie.core.wire.entities import EntityQuery
from annie.core.words import folded_words
from annie.voice.speakers.roster import Roster

_MOST = 12  # Whisper reads each before every clip.
_FRESH_SECONDS = 300


class Names:
    def __init__(self, roster: Roster, context: ContextClient, owner: str) -> None:
        self._roster = roster
        self._context = context
        self._owner = owner
        self._spoken_of: list[str] = []
        self.hints: tuple[str, ...] = ()
        """The likeliest first."""

    @property
    def overheard(self) -> tuple[str, ...]:
        """Without hers: expecting it, Whisper turns "Amy" and "honey" into requests."""
        return tuple(name for name in self.hints if "annie" not in folded_words(name))

    async def step(self) -> None:
        enrolled = [self._owner, *(person.name for person in await self._roster.people())]
        self._gather(enrolled)
        with suppress(AnnieError):  # While context is down, the last names will do.
            query = EntityQuery(type="person", limit=_MOST, unprompted=True)
            people = (await self._context.entities(query)).entities
            self._spoken_of = [person.name for person in people if not person.placeholder]
            self._gather(enrolled)
        await self._roster.changed.wait(_FRESH_SECONDS)

    def _gather(self, enrolled: list[str]) -> None:
        names = dict.fromkeys(["Annie", *enrolled, *self._spoken_of])
        self.hints = tuple(name for name in names if name != UNNAMED_OWNER)[:_MOST]
