"""The promises that are in mind, and which of them some words are about."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from annie.core.wire.findings import BELIEVED, Direction, Promised
from annie.core.wire.promises import Promise, PromiseState
from annie.core.words import FUNCTION_WORDS, folded_words
from annie.worker.promises.lexicon import ERRANDS, FILLERS, HANDLING, KIN, KINDS, VAGUE, wordset
from annie.worker.promises.parties import same_name

_EMPTY = FUNCTION_WORDS | VAGUE | FILLERS | wordset("know let go come ready done across along away")


def stem(word: str) -> str:
    word = word.removesuffix("'s")
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    for ending in ("ing", "ed", "ie", "e", "y"):
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            return word.removesuffix(ending)
    return word


def stems(text: str) -> list[str]:
    return [stem(word) for word in folded_words(text) if word not in _EMPTY]


@dataclass
class Matter:
    id: str
    what: str
    verb: str
    direction: Direction
    party: str | None
    due: datetime | None
    said_at: datetime
    segments: set[str]
    """Those that have spoken of it."""
    is_believed: bool
    state: PromiseState = "open"

    @classmethod
    def known(cls, one: Promise) -> "Matter":
        segments = {one.segment, *(evidence.segment for evidence in one.evidence)}
        return cls(
            one.id, one.what, one.verb, one.direction, one.with_, one.due, one.said_at, segments,
            one.confidence >= BELIEVED, one.state
        )  # fmt: skip

    @classmethod
    def found(cls, one: Promised, said_at: datetime) -> "Matter":
        party = one.promisee if one.direction == "by_owner" else one.promiser
        return cls(
            one.promise,
            one.what,
            one.verb,
            one.direction,
            party,
            one.due,
            said_at,
            {one.segment},
            one.confidence >= BELIEVED,
        )

    @cached_property
    def verbs(self) -> set[str]:
        words = folded_words(self.what)
        joined = (word for lead, word in zip(words, words[1:], strict=False) if lead == "and")  # noqa: RUF007
        return {self.verb, *words[:1], *(word for word in joined if word in ERRANDS | HANDLING)}

    @cached_property
    def people(self) -> set[str]:
        """Those whom its wording names as taking part, and not as part of a thing's name."""
        words = self.what.split()
        leads = ("to", "with", "and", "for", "let", *self.verbs)
        named = (
            word
            for lead, word in zip(words, words[1:], strict=False)  # noqa: RUF007
            if word.lower() in KIN or (word.istitle() and lead in leads)
        )
        party = set(stems(self.party or ""))
        return {one for word in named for one in stems(word)} | (party & set(stems(self.what)))

    @cached_property
    def things(self) -> set[str]:
        return set(stems(self.what)) - self.people - {stem(verb) for verb in self.verbs}

    def is_done_by(self, verb: str) -> bool:
        """Whether `verb` names its act, or one of the same kind."""
        return (
            verb in self.verbs
            or (verb != "" and f" and {verb} " in f"{self.what} ")
            or any(verb in kind and kind & self.verbs for kind in KINDS)
        )

    def differs_from(self, text: str) -> bool:
        """The same noun, told apart by the word before it: a train ticket is no cinema ticket."""
        mine, theirs = _qualified(self.what), _qualified(text)
        said, meant = set(stems(text)), set(stems(self.what))
        return (
            any(
                mine[noun] not in said and theirs[noun] not in meant
                for noun in self.things & mine.keys() & theirs.keys()
            )
            and len(self.things & said) < 2
        )


def _qualified(text: str) -> dict[str, str]:
    words = folded_words(text)
    return {
        stem(noun): stem(word)
        for lead, word, noun in zip(words, words[1:], words[2:], strict=False)
        if word not in _EMPTY and (lead in ("the", "a", "an", "your", "my") or word.endswith("'s"))
    }


class Matters:
    def __init__(self, known: Sequence[Promise]) -> None:
        self._by_word: dict[str, list[Matter]] = defaultdict(list)
        self._by_segment: dict[str, list[Matter]] = defaultdict(list)
        for promise in known:
            self.add(Matter.known(promise))

    def add(self, matter: Matter) -> None:
        for word in matter.things | matter.people | {stem(verb) for verb in matter.verbs}:
            self._by_word[word].append(matter)
        for segment in matter.segments:
            self._by_segment[segment].append(matter)

    def note(self, matter: Matter, segment: str) -> None:
        matter.segments.add(segment)
        self._by_segment[segment].append(matter)

    def about(self, words: Iterable[str], at: datetime) -> list[Matter]:
        """Those made by then that share one of these stems, latest first."""
        found = {one.id: one for word in words for one in self._by_word.get(word, ())}
        made = (one for one in found.values() if one.said_at <= at)
        return sorted(made, key=lambda one: (one.said_at, one.id), reverse=True)

    def said_in(self, segments: Iterable[str]) -> list[Matter]:
        return [one for segment in segments for one in self._by_segment.get(segment, ())[::-1]]

    def repeated_by(self, new: Matter, just_said: Sequence[str]) -> Matter | None:
        """`just_said` are the last few turns, in which a bare "I'll send it" finds its meaning."""
        near = self.said_in(just_said)
        for old in [*near, *self.about(new.things | new.people, new.said_at)]:
            is_live = old.state in ("open", "dismissed") and old.direction == new.direction
            if is_live and _is_same(old, new, is_near=any(old is one for one in near)):
                return old
        return None


def _is_same(old: Matter, new: Matter, is_near: bool) -> bool:
    if old.people and new.people and not old.people & new.people:
        return False
    is_owners = new.direction == "by_owner"
    other_party = old.party and new.party and not same_name(old.party, new.party)
    # The owner may tell a second person of a promise, but two people cannot make the same one.
    if (other_party and not is_owners) or old.differs_from(new.what):
        return False
    same_act = any(map(old.is_done_by, new.verbs)) or bool(
        {"do", "get", "have"} & (old.verbs | new.verbs)
    )
    shared = len(old.things & new.things)
    if old.things and new.things:
        is_most = 2 * shared >= min(len(old.things), len(new.things))
        return is_most and (same_act or shared >= 2 or is_near)
    if is_near:
        return same_act or not new.things
    is_same_person = old.people & new.people or (old.party and new.party and not other_party)
    return (
        bool(is_same_person)
        and not (old.things or new.things)
        and any(map(old.is_done_by, new.verbs))
    )
