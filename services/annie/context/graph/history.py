"""Working facts out from claims, in the order that they were said."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import lru_cache

from annie.context.graph.ties import MUTUAL, OPPOSITES
from annie.core.relations import RELATIONS
from annie.core.wire.entities import FactState
from annie.core.wire.fields import Origin
from annie.core.wire.findings import BELIEVED
from annie.core.words import folded_text, folded_words

PROFILE = "profile"
"""The source of segments whose facts never fade."""
FADED = 0.3

_HALF_LIFE = timedelta(days=30)
_FILLERS = frozenset(("a", "an", "the", "my", "our", "his", "her", "their", "of", "on", "at"))
_ENDING = re.compile(r"(?<=\d)(?:st|nd|rd|th)$|(?<=\w\w[^\Ws\d])s$")


@dataclass(frozen=True, slots=True)
class Said:
    """A claim, with its segment as that now stands."""

    subject: str
    relation: str
    value: str
    object: str | None
    ended: bool
    true_from: datetime | None
    confidence: float
    learned_at: datetime
    segment: str
    rests_on: list[str]
    quote: str
    speaker: str | None
    is_owner: bool
    origin: Origin
    source: str
    said_at: datetime
    is_family: bool

    @property
    def is_owners_word(self) -> bool:
        return self.origin == "owner" and self.confidence >= BELIEVED


@dataclass(eq=False)
class Spell:
    """A stretch of time for which one value held."""

    sources: list[Said] = field(default_factory=list)
    state: FactState = "note"
    ended_by: Said | None = None

    @property
    def best(self) -> Said:
        """The owner's word, or the surest; of equals, the latest."""
        return max(reversed(self.sources), key=lambda said: (said.is_owners_word, said.confidence))

    @property
    def is_owners_word(self) -> bool:
        return any(said.is_owners_word for said in self.sources)

    @property
    def confidence(self) -> float:
        doubt = math.prod(1 - said.confidence for said in self.sources)
        return max(1 - doubt, BELIEVED) if self.state == "current" else 1 - doubt

    @property
    def is_evergreen(self) -> bool:
        lasts = RELATIONS[self.best.relation].evergreen
        return self.state == "current" and (lasts or any(s.source == PROFILE for s in self.sources))


def score_of(last_mentioned: datetime, now: datetime, *, evergreen: bool) -> float:
    age = max(now - last_mentioned, timedelta())
    return 1.0 if evergreen else round(math.pow(0.5, age / _HALF_LIFE), 4)


@lru_cache(maxsize=20_000)
def gist(value: str) -> str:
    """One key for "black tea" and "my tea black", or for "3 May" and "May 3rd"."""
    words = [_ENDING.sub("", word) for word in folded_words(value) if word not in _FILLERS]
    has_order = sum(word.isdigit() for word in words) > 1
    return " ".join(words if has_order else sorted(words))


def spells_of(claims: Sequence[Said]) -> list[Spell]:
    """`claims` are oldest first, and include all that could outdate one another."""
    history = _History(claims)
    for said in claims:
        history.take(said)
    return history.spells


_Key = tuple[str, ...]


class _History:
    def __init__(self, claims: Iterable[Said]) -> None:
        self.spells: list[Spell] = []
        self._open: dict[_Key, Spell] = {}
        self._holding: dict[_Key, _Key] = {}
        self._past: set[_Key] = set()
        self._denied: set[_Key] = set()
        # "Acme" is the same employer, whether or not it was recognised as an organisation.
        self._entities = {(s.subject, gist(s.value)): s.object for s in claims if s.object}

    def take(self, said: Said) -> None:
        key = self._key(said)
        if said.ended:
            if said.confidence >= BELIEVED:
                self._end(key, said)
            return
        spell = self._open.get(key)
        if spell is None:
            self.spells.append(spell := self._open.setdefault(key, Spell()))
        if not spell.sources or spell.sources[-1].segment != said.segment:
            spell.sources.append(said)
        elif said.confidence > spell.sources[-1].confidence:
            spell.sources[-1] = said
        if spell.state != "current" and (said.confidence >= BELIEVED or len(spell.sources) > 1):
            self._believe(key, spell, said)

    def _believe(self, key: _Key, spell: Spell, said: Said) -> None:
        slots = self._slots(key, said)
        rivals = {
            held: rival
            for held in filter(None, map(self._holding.get, slots))
            if (rival := self._open.get(held)) and rival.state == "current"
        }
        outranked = key in self._denied or any(rival.is_owners_word for rival in rivals.values())
        if outranked and not said.is_owners_word:
            spell.state = "overruled"
            return
        for held in rivals:
            self._close(held, said)
        self._holding |= dict.fromkeys(slots, key)
        self._denied.discard(key)
        spell.state = "current"

    def _end(self, key: _Key, said: Said) -> None:
        if not (said.value or said.object):  # "She quit her job" ends whichever held.
            key = self._holding.get((said.relation, said.subject), key)
        elif key not in self._open and key not in self._past:  # "I used to work there" is news.
            self.spells.append(self._open.setdefault(key, Spell([said])))
        if said.is_owners_word:
            self._denied.add(key)
        if key in self._open and (said.is_owners_word or not self._open[key].is_owners_word):
            self._close(key, said)

    def _close(self, key: _Key, by: Said) -> None:
        spell = self._open.pop(key)
        spell.state, spell.ended_by = "outdated", by
        self._past.add(key)

    def _key(self, said: Said) -> _Key:
        words = gist(said.value)
        if said.relation == "note":
            words = folded_text(said.value)
        ends = said.subject, said.object or self._entities.get((said.subject, words), words)
        return said.relation, *(sorted(ends) if said.relation in MUTUAL else ends)

    @staticmethod
    def _slots(key: _Key, said: Said) -> list[_Key]:
        """What only one fact at a time can fill."""
        relation, *ends = key
        if opposite := OPPOSITES.get(relation):
            return [(min(relation, opposite), *ends)]
        if not RELATIONS[relation].single:
            return []
        return [(relation, end) for end in (ends if relation in MUTUAL else [said.subject])]
