"""The people whose voices are enrolled, or who are marked as children.

Voiceprints are biometric, so they are kept in the spool's file, where what is deleted is
overwritten.
"""

from collections.abc import Set
from dataclasses import dataclass

import numpy as np

from annie.core.background import Bell
from annie.core.fingerprints import prints_of_name
from annie.core.voices import short_name
from annie.core.words import folded_text
from annie.voice.speakers.model import Voiceprint
from annie.voice.spool.store import Database, Spool

_OWNER_KEY = ""


@dataclass(frozen=True, eq=False)
class Person:
    name: str
    is_owner: bool = False
    is_child: bool = False
    model: str | None = None
    """The digest of the model that made the voiceprint, which means nothing to any other."""
    voiceprint: Voiceprint | None = None
    seconds: float = 0
    whisper: Voiceprint | None = None


class Roster:
    def __init__(self, spool: Spool, owner: str) -> None:
        self._spool = spool
        self._owner = owner
        self.changed = Bell()

    async def people(self) -> list[Person]:
        """The owner first."""
        return await self._spool.transact(self._read)

    async def called(self, name: str) -> Person:
        """As enrolled, or else someone new. "me" and the owner's first name mean the owner."""
        key = _key(name)
        is_owner = key in map(_key, ("me", self._owner, short_name(self._owner)))
        for person in await self.people():
            if person.is_owner if is_owner else _key(person.name) == key:
                return person
        return Person(self._owner if is_owner else name, is_owner)

    async def save(self, person: Person) -> None:
        voice, whisper = (
            None if one is None else one.tobytes() for one in (person.voiceprint, person.whisper)
        )
        row = (person.name, person.is_child, person.model, voice, person.seconds, whisper)
        await self._change("REPLACE INTO people VALUES (?, ?, ?, ?, ?, ?, ?)", person, *row)

    async def remove(self, person: Person) -> bool:
        return await self._change("DELETE FROM people WHERE key = ?", person)

    async def forget(self, prints: Set[int]) -> None:
        """Remove those whose names are among the fingerprints of an order to forget."""
        for person in await self.people():
            if not (person.is_owner or prints.isdisjoint(prints_of_name(person.name))):
                await self.remove(person)

    async def _change(self, statement: str, person: Person, *values: object) -> bool:
        key = _OWNER_KEY if person.is_owner else _key(person.name)
        rows = await self._spool.transact(lambda db: db.execute(statement, (key, *values)).rowcount)
        self.changed.ring()
        return rows > 0

    def _read(self, database: Database) -> list[Person]:
        return [
            Person(
                self._owner if row["key"] == _OWNER_KEY else row["name"],
                row["key"] == _OWNER_KEY,
                bool(row["is_child"]),
                row["model"],
                _voiceprint(row["voiceprint"]),
                row["seconds"],
                _voiceprint(row["whisper"]),
            )
            for row in database.execute("SELECT * FROM people ORDER BY key")
        ]


def _voiceprint(stored: bytes | None) -> Voiceprint | None:
    return np.frombuffer(stored, np.float32) if stored else None


def _key(name: str) -> str:
    return folded_text(name) or "?"  # Never the owner's key.
