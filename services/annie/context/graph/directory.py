"""Finding the entities that a name may mean."""

import operator
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from annie.context.graph.names import (
    Alike,
    ParsedName,
    is_spelt_alike,
    parse_name,
    sounds_of,
    sounds_within,
)
from annie.context.graph.references import Reference, parse_reference
from annie.context.graph.tallies import Standing, Tally
from annie.core.settings import UNNAMED_OWNER
from annie.core.wire.entities import OWNER
from annie.core.wire.findings import EntityType


class Directory:
    """Holds only the entities that sound like the names in hand."""

    def __init__(self, tallies: Iterable[Tally], owner: str) -> None:
        self._tallies = {one.id: replace(one, uses=one.uses.copy()) for one in tallies}
        self._by_sound: dict[str, set[str]] = defaultdict(set)
        for tally in self._tallies.values():
            for name, _, _ in tally.uses:
                self._index(tally.id, name)
        if owner != UNNAMED_OWNER:
            self.add(OWNER, owner, "person", "written")

    def add(self, entity: str, name: str, kind: EntityType, standing: Standing) -> None:
        self._tallies.setdefault(entity, Tally(entity)).uses[name, kind, standing] += 1
        self._index(entity, name)

    def called(self, name: str, kind: EntityType, alike: Alike = operator.eq) -> list[Tally]:
        """Those that go by this name, or by a longer form of it."""
        said = parse_name(name)
        return [
            tally
            for tally in self._sounding_like(sounds_within(name))
            if not _clashes(said, tally)
            and any(
                said.is_same(known, alike)
                or (said.is_short_for(known, alike) and _shortens(kind, tally.type))
                for known in tally.parsed_names()
            )
        ]

    def misheard_as(self, name: str, kind: EntityType) -> list[Tally]:
        return self.called(name, kind, is_spelt_alike)

    def anything_called(self, name: str) -> list[Tally]:
        """For a name that someone asks about, whose type is not known."""
        return self.called(name, "organisation") or self.misheard_as(name, "organisation")

    def completed_by(self, name: str, kind: EntityType) -> list[Tally]:
        """One known only as "Mira" is "Mira Shah", unless there is another Mira."""
        said = parse_name(name)
        alike = self._sounding_like((sound,) for sound in sounds_of(name))
        near = [tally for tally in alike if not _clashes(said, tally)]
        return [
            tally
            for tally in near
            if tally.id != OWNER
            and _shortens(tally.type, kind)
            and (known := tally.parsed_names())
            and all(one.is_short_for(said, is_spelt_alike) for one in known)
            and not any(
                one.is_short_for(full)
                for one in known
                for other in near
                for full in other.parsed_names()
                if other is not tally
            )
        ]

    def referred_to(self, said: Reference) -> list[tuple[Tally, Reference]]:
        return [
            (tally, known)
            for tally in self._sounding_like(sounds_within(said.noun))
            for known in map(parse_reference, sorted(tally.references()))
            if known.noun == said.noun
        ]

    def shortened_to(self, said: Reference) -> list[tuple[Tally, Reference]]:
        """Once it is known, "the passport appointment" is "the appointment"."""
        return [
            (tally, known)
            for tally in self._sounding_like(sounds_within(said.noun))
            for known in map(parse_reference, sorted(tally.references()))
            if known.noun.endswith(f" {said.noun}") and tally.type != "person"
        ]

    def keeper_of(self, reference: Reference) -> str | None:
        """Whose it is, if that is beyond doubt."""
        if reference.whose == "my":
            return OWNER
        called = self.called(reference.whose, "person") if reference.whose else []
        return called[0].id if len(called) == 1 else None

    def _sounding_like(self, choices: Iterable[tuple[str, ...]]) -> list[Tally]:
        """Those that have all the sounds of any one choice."""
        having = (set.intersection(*(self._by_sound[one] for one in some)) for some in choices)
        return [self._tallies[entity] for entity in sorted(set().union(*having))]

    def _index(self, entity: str, name: str) -> None:
        for sound in sounds_of(name):
            self._by_sound[sound].add(entity)


def _clashes(said: ParsedName, tally: Tally) -> bool:
    return bool(said.title) and any(map(said.clashes_with, tally.parsed_names()))


def _shortens(short: EntityType, full: EntityType) -> bool:
    """Paris is not Paris Hilton, nor Hosur the Hosur Road. A parser often mistypes a first name."""
    return (full == "person" and short != "place") or short == full == "organisation"
