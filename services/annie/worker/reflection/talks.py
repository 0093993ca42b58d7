"""The day's conversations: which were the owner's, who was in them, and of what sort they were."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import pairwise

from annie.core.household.lexicon import Kind, terms
from annie.core.prose.tact import PRIVATE, subjects
from annie.core.voices import name_of, short_name
from annie.core.wire.segments import Segment
from annie.worker.owner import is_owners

_CLINICIAN = re.compile(r"(?i)(?:dr|doctor|nurse)\b")
_GREETED = re.compile(
    r"\b(?i:hello|hi|hey|morning|evening|night|bye|thanks|thank you|see you|happy (?!new\b)\w+)"
    r",? ([A-Z][a-z]+)\b(?!')"
)
_WATCHING = re.compile(
    r"(?i)\b(?:watching|telly|tv|television|the remote|radio|podcast|netflix|youtube|channel)\b"
)
_SERVING = re.compile(r"(?i)\b(?:sir|madam|ma'am|can I (?:help|get) you|your (?:order|receipt))\b")
_DISTRESS = re.compile(
    r"(?i)\bI(?:['’]m| am| feel| felt| was) (?:(?:so|really|very|just|a bit|quite) )*"
    r"(?:sad|upset|scared|worried|miserable|heartbroken|devastated|overwhelmed|lonely|furious)\b"
    r"|\bpassed away\b|\bfuneral\b|\bsorry for your loss\b"
)
_ENOUGH_SIGNS = 3
_WORKING_SIGNS = 2
_ERRAND_COUNTS_LESS = 4
_WORDS_A_SIGN = 300
"""A long conversation strays on to any subject, so it takes more to mark it."""


@dataclass(frozen=True)
class Companion:
    voice: str
    name: str
    words: int
    """How much was said between them and the owner."""
    met_at: datetime
    segment: str
    """Where the name comes from."""


@dataclass(frozen=True)
class Talk:
    turns: Sequence[Segment]
    """With `is_owner` set on all that are the owner's."""

    @cached_property
    def words(self) -> int:
        return sum(len(turn.text.split()) for turn in self.turns)

    @property
    def has_owner(self) -> bool:
        return any(turn.is_owner for turn in self.turns)

    @property
    def is_exchange(self) -> bool:
        """The owner and another voice took turns, and it was not the television's."""
        mine = sum(turn.is_owner for turn in self.turns)
        return 0 < mine < len(self.turns) and (bool(self.names) or not self.has_broadcast)

    @cached_property
    def has_broadcast(self) -> bool:
        watching = sum(bool(_WATCHING.search(turn.text)) for turn in self.turns)
        return self._signs[Kind.BROADCAST] + watching > self.words // _WORDS_A_SIGN

    @cached_property
    def is_errand(self) -> bool:
        """Over a counter, where the owner is a customer."""
        served = sum(bool(_SERVING.search(t.text)) for t in self.turns if not t.is_owner)
        return served > 1 + self.words // _WORDS_A_SIGN

    @property
    def is_consultation(self) -> bool:
        return any(map(_CLINICIAN.match, self.names))

    @property
    def is_guarded(self) -> bool:
        """A confidence was shared in it."""
        return self._signs[Kind.SECRET] > self.words // _WORDS_A_SIGN

    @property
    def is_work(self) -> bool:
        return self._signs[Kind.WORK] >= _WORKING_SIGNS + self.words // _WORDS_A_SIGN

    @cached_property
    def is_hard(self) -> bool:
        """A quarrel, a grief or a fright."""
        is_distressed = any(turn.is_owner and _DISTRESS.search(turn.text) for turn in self.turns)
        enough = _ENOUGH_SIGNS + self.words // _WORDS_A_SIGN
        return is_distressed or (self._signs[Kind.TROUBLE] >= enough and not self.has_broadcast)

    @cached_property
    def names(self) -> dict[str, tuple[str, str]]:
        """For each named voice, what the owner calls them and the segment that says so."""
        names = {
            speaker: (short_name(speaker), turn.id)
            for turn in reversed(self.turns)
            if not turn.is_owner and (speaker := turn.speaker) and _is_a_name(speaker)
        }
        for greeting, answer in pairwise(self.turns):  # Nobody wants Mum called by her name.
            for name, kind in _greeted(greeting):
                if kind is Kind.KIN and answer.speaker in names:
                    names[answer.speaker] = name, greeting.id
        return names

    def is_open(self, place: int) -> bool:
        """A confidence or a password is often announced a turn before, or explained one after."""
        around = {kind for turn in self._subjects[max(place - 2, 0) : place + 2] for kind in turn}
        return not ({Kind.CODE, Kind.SECRET} & around or PRIVATE & self._subjects[place].keys())

    def companions(self) -> Iterator[Companion]:
        met_at = self.turns[0].said_at
        if not self.names and self.is_exchange:
            for turn in self.turns:
                yield from (Companion(n, n, self.words, met_at, turn.id) for n, _ in _greeted(turn))
        for speaker, (name, segment) in self.names.items():
            said = sum(len(turn.text.split()) for turn in self.turns if turn.speaker == speaker)
            if self.has_owner:
                weight = said // _ERRAND_COUNTS_LESS if self.is_errand else said
                yield Companion(speaker, name, weight, met_at, segment)

    @cached_property
    def _signs(self) -> Counter[Kind]:
        """How many different terms it has of each class."""
        found = {(kind, one) for turn in self._subjects for kind in turn for one in turn[kind]}
        return Counter(kind for kind, _ in found)

    @cached_property
    def _subjects(self) -> list[dict[Kind, list[str]]]:
        return [subjects(turn.text) for turn in self.turns]


def talks_in(segments: Sequence[Segment], owner: str) -> list[Talk]:
    turns: dict[str, list[Segment]] = defaultdict(list)
    for one in segments:
        turns[one.conversation].append(one.model_copy(update={"is_owner": is_owners(one, owner)}))
    return [Talk(some) for some in turns.values()]


def _greeted(turn: Segment) -> Iterator[tuple[str, Kind]]:
    for name in _GREETED.findall(turn.text) if turn.is_owner else ():
        if (kind := terms(name)[0].kind) in (Kind.KIN, Kind.NAME, Kind.UNKNOWN):
            yield name, kind


def _is_a_name(speaker: str) -> bool:
    """One that can be said aloud, as a telephone number or "mn015" cannot."""
    return bool(name_of(speaker)) and len(speaker) <= 60 and not re.search(r"[\d@_]", speaker)


def may_be_named(speaker: str) -> bool:
    """To name a doctor is to tell of an appointment."""
    return _is_a_name(speaker) and not _CLINICIAN.match(speaker)
