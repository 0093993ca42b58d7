"""An entity as its mentions add up: what it is called, and what it is."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from asyncpg import Record

from annie.context.graph.names import ParsedName, parse_name
from annie.core.wire.findings import EntityType
from annie.core.words import fold

Standing = Literal["owner", "unnamed", "heard", "written", "chosen"]
"""A written name is a speaker's label, or one that the owner typed. The owner chose the last."""

PLACEHOLDER_MENTIONS = 4
_WEIGHTS: dict[Standing, int] = {"written": 10, "chosen": 10**9}


@dataclass
class Tally:
    id: str
    uses: Counter[tuple[str, EntityType, Standing]] = field(default_factory=Counter)
    claims: int = 0

    @property
    def mentions(self) -> int:
        return self.uses.total()

    @property
    def is_named(self) -> bool:
        return any(standing != "unnamed" for _, _, standing in self.uses)

    @property
    def is_written(self) -> bool:
        return any(standing in _WEIGHTS for _, _, standing in self.uses)

    @property
    def is_shadow(self) -> bool:
        return not (self.is_named or self.claims or self.mentions >= PLACEHOLDER_MENTIONS)

    @property
    def type(self) -> EntityType:
        votes: Counter[EntityType] = Counter()
        for (_, kind, standing), uses in self.uses.items():
            votes[kind] += uses * _WEIGHTS.get(standing, 1)
        return max(sorted(votes), key=lambda kind: (votes[kind], kind == "person"))

    def parsed_names(self) -> set[ParsedName]:
        return {parse_name(name) for name, _, held in self.uses if name and held != "unnamed"}

    def references(self) -> set[str]:
        return {name for name, _, standing in self.uses if standing == "unnamed"}

    def names(self) -> list[str]:
        """The one to go by first: the chosen, the fullest, the written, the commonest."""
        heard: Counter[str] = Counter()
        for (name, _, _), uses in self.uses.items():
            heard[name] += uses

        def rank(use: tuple[str, EntityType, Standing]) -> tuple[object, ...]:
            name, _, standing = use
            words = 0 if standing == "unnamed" else fullness(name)
            is_written = standing == "written"
            return standing != "chosen", -words, not is_written, -heard[name], name

        distinct: dict[str, str] = {}
        for name, _, _ in sorted(self.uses, key=rank):
            distinct.setdefault(fold(name), name)
        return [name for name in distinct.values() if name]


def fullness(name: str) -> int:
    return min(len(parse_name(name).words), 2)


def tallied(rows: Iterable[Record], roots: dict[str, str] | None = None) -> dict[str, Tally]:
    """From rows of `names`. `roots` adds each placeholder to the entity that it proved to be."""
    by_entity: dict[str, list[Record]] = defaultdict(list)
    for row in rows:
        by_entity[(roots or {}).get(row["entity"], row["entity"])].append(row)
    tallies = {entity: Tally(entity) for entity in by_entity}
    for entity, tally in tallies.items():
        for row in by_entity[entity]:
            tally.uses[row["name"], row["type"], row["standing"]] += row["uses"]
            tally.claims += row["claims"]
    return tallies
