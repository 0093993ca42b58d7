"""The promises that are in mind, and which of them some words are about."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise
from typing import Self

from annie.core.wire.findings import BELIEVED, Direction, Promised
from annie.core.wire.promises import Promise, PromiseState
from annie.core.words import folded_words, words
from annie.worker.phrasing import wordset
from annie.worker.promises.lexicon import ERRANDS, HANDLING, KIN, KINDS, PAYING
from annie.worker.promises.stems import EMPTY, stem, stems
from annie.worker.promises.talk import same_name

_ANY_ACT = wordset("do get have")


@dataclass
class Matter:
    id: str
    what: str
    verb: str
    direction: Direction
    party: str | None
    due: datetime | None
    said_at: datetime
    is_believed: bool
    segments: set[str]
    """Those that have spoken of it."""
    state: PromiseState = "open"

    @classmethod
    def known(cls, one: Promise) -> Self:
        return cls(
            *(one.id, one.what, one.verb, one.direction, one.with_, one.due, one.said_at),
            is_believed=one.confidence >= BELIEVED,
            segments={one.segment, *(evidence.segment for evidence in one.evidence)},
            state=one.state,
        )

    @classmethod
    def found(cls, one: Promised, said_at: datetime) -> Self:
        party = one.promisee if one.direction == "by_owner" else one.promiser
        return cls(
            *(one.promise, one.what, one.verb, one.direction, party, one.due, said_at),
            is_believed=one.confidence >= BELIEVED,
            segments={one.segment},
        )

    @cached_property
    def verbs(self) -> set[str]:
        said = folded_words(self.what)
        joined = (
            word
            for place, (lead, word) in enumerate(pairwise(said))
            if (lead == "and" and (place == 1 or word in ERRANDS | HANDLING))
            or (place == 0 and word in PAYING)
        )
        reads = ["read"] if said[:2] in (["go", "through"], ["go", "over"]) else []
        return {self.verb, *said[:1], *joined, *reads}

    @cached_property
    def people(self) -> set[str]:
        """Those whom its wording names as taking part, and not as part of a thing's name."""
        leads = {"to", "with", "and", "for", *self.verbs}
        named = (
            word
            for lead, word in pairwise(self.what.split())
            if word.lower() in KIN or (word.istitle() and lead in leads)
        )
        party = set(stems(self.party or "")) & set(stems(self.what))
        return party | {one for word in named for one in stems(word)}

    @cached_property
    def things(self) -> set[str]:
        return set(stems(self.what)) - self.people - {stem(verb) for verb in self.verbs}

    @cached_property
    def heads(self) -> list[str]:
        """The last word of each run of things: "album" of "the photo album"."""
        said = pairwise([*map(stem, folded_words(self.what)), ""])
        return [word for word, after in said if word in self.things and after not in self.things]

    def is_done_by(self, verb: str) -> bool:
        """Whether `verb` names its act, or one of the same kind."""
        return verb in self.verbs or any(verb in kind and kind & self.verbs for kind in KINDS)

    def differs_from(self, text: str) -> bool:
        """The same noun, told apart by the word before it: a train ticket is no cinema ticket."""
        mine, theirs = _qualifiers(self.what), _qualifiers(text)
        said, meant = set(stems(text)), set(stems(self.what))
        return len(self.things & said) < 2 and any(
            mine[noun] not in said and theirs[noun] not in meant
            for noun in mine.keys() & theirs.keys()
            if noun[0] in self.things
        )


def _qualifiers(text: str) -> dict[tuple[str, bool], str]:
    """By noun, and by whether the qualifier is a name: the Leeds fair may be the book fair."""
    said = words(text)
    return {
        (stem(noun.folded), text[word.start].isupper()): stem(word.folded)
        for (lead, word), (_, noun) in pairwise(pairwise(said))
        if word.folded not in EMPTY
        and (lead.folded in ("the", "a", "an", "your", "my") or word.folded.endswith("'s"))
    }


class Matters:
    def __init__(self, known: Sequence[Promise]) -> None:
        self._by_word: dict[str, list[Matter]] = defaultdict(list)
        self._by_segment: dict[str, list[Matter]] = defaultdict(list)
        for promise in known:
            self.add(Matter.known(promise))

    def add(self, matter: Matter) -> None:
        # Otherwise one promise in a meeting would have all that its maker says parsed.
        party = stems(matter.party or "") if matter.direction != "between_others" else []
        for word in {*matter.things, *matter.people, *party, *map(stem, matter.verbs)}:
            self._by_word[word].append(matter)
        for segment in matter.segments:
            self._by_segment[segment].append(matter)

    def note(self, matter: Matter, segment: str) -> None:
        matter.segments.add(segment)
        self._by_segment[segment].append(matter)

    def about(self, said: Iterable[str], at: datetime) -> list[Matter]:
        """Those made by then that share one of these stems, latest first."""
        found = {one.id: one for word in said for one in self._by_word.get(word, ())}
        made = (one for one in found.values() if one.said_at <= at)
        return sorted(made, key=lambda one: (one.said_at, one.id), reverse=True)

    def said_in(self, segments: Iterable[str]) -> list[Matter]:
        return [one for segment in segments for one in self._by_segment.get(segment, ())[::-1]]

    def repeated_by(self, new: Matter, just_said: Sequence[str], topic: set[str]) -> Matter | None:
        """`topic` holds the stems around a new one that said only "it"."""
        near = self.said_in(just_said)
        for old in [*near, *self.about(new.things | new.people | topic, new.said_at)]:
            is_live = old.state in ("open", "dismissed") and old.direction == new.direction
            if is_live and _is_same(old, new, any(old is one for one in near), topic):
                return old
        return None


def _is_same(old: Matter, new: Matter, is_near: bool, topic: set[str]) -> bool:
    if (old.people and new.people and not old.people & new.people) or old.differs_from(new.what):
        return False
    is_same_party = same_name(old.party, new.party) if old.party and new.party else None
    shared = len(old.things & new.things)
    # The owner may tell a second person of a promise, but two people cannot make the same one.
    is_retold = new.direction == "by_owner" and (shared > 1 or old.people & new.people)
    if is_same_party is False and not is_retold:
        return False
    is_same_act = any(map(old.is_done_by, new.verbs))
    may_be_same_act = is_same_act or bool(_ANY_ACT & (old.verbs | new.verbs))
    is_same_day = not (old.due and new.due) or abs(old.due - new.due) < timedelta(hours=12)
    is_the_topic = len(old.things & topic) > 1 or (
        is_same_day and old.things and old.things <= topic
    )
    if may_be_same_act and is_the_topic:
        return True
    if old.things and new.things:
        is_most = 2 * shared >= min(len(old.things), len(new.things))
        if shared == 1 and not is_near:
            return is_most and may_be_same_act and not set(old.heads).isdisjoint(new.heads)
        return is_most
    if is_near:
        return is_same_act or (may_be_same_act and is_same_day and not new.things)
    is_same_person = bool(old.people & new.people or is_same_party)
    return is_same_person and is_same_act and not (old.things or new.things)
