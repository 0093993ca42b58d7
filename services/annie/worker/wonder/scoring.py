"""Relevance 40, novelty 25, quality 20 and timeliness 15. All of it is worked out here."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from annie.core.household.lexicon import GOODS, Kind, terms
from annie.core.wire.messages import Message
from annie.core.wire.segments import Segment
from annie.core.words import folded_words
from annie.worker.wonder.finds import Find

_TOPICAL = GOODS | {Kind.UNKNOWN, Kind.HOME, Kind.COMMON}
# A wonder about the owner's diagnosis would be no delight.
_PRIVATE = {Kind.HEALTH, Kind.TROUBLE, Kind.SECRET, Kind.LEGAL}
_SHORTEST_TOPIC = 4
_OVERHEARD = 0.4
_ALIKE = 0.4
_HALF_LIFE_DAYS = 2
_OLDEST_DAYS = 7
_EASY_WORD = 4.8


@dataclass(frozen=True)
class Score:
    """Each from 0 to 1."""

    relevance: float
    novelty: float
    quality: float
    timeliness: float

    @property
    def total(self) -> float:
        return 40 * self.relevance + 25 * self.novelty + 20 * self.quality + 15 * self.timeliness


def topics(text: str) -> set[str]:
    found = (term.text.removesuffix("'s") for term in terms(text) if term.kind in _TOPICAL)
    return {_singular(one) for one in found if len(one) >= _SHORTEST_TOPIC and not one.isdigit()}


def interests_in(speech: Iterable[Segment]) -> dict[str, float]:
    """A topic grows with each conversation that has it. What others said counts for less."""
    mentions: dict[str, dict[str, float]] = defaultdict(dict)
    speakers = set()
    for turn in speech:
        speakers.add(turn.speaker or "")
        if any(term.kind in _PRIVATE for term in terms(turn.text)):
            continue
        for topic in topics(turn.text):
            before = mentions[topic].get(turn.conversation, 0)
            mentions[topic][turn.conversation] = max(before, 1 if turn.is_owner else _OVERHEARD)
    names = {_singular(word) for speaker in speakers for word in folded_words(speaker)}
    return {
        topic: math.log1p(sum(weights.values()))
        for topic, weights in mentions.items()
        if topic not in names
    }


def tags_of(find: Find) -> dict[str, str]:
    """What is remembered of a wonder that was sent: its own public words, never the owner's."""
    return {"source": find.source, "link": find.link, "topics": ",".join(sorted(_about(find)))}


def is_current(find: Find, today: date) -> bool:
    return find.day is None or (today - find.day).days < _OLDEST_DAYS


def merit(find: Find, today: date) -> float:
    """The part of its score that no speech bears on."""
    return Score(0, 0, _quality(find, True), _timeliness(find, today)).total


def ranked(
    finds: Mapping[Find, bool],
    interests: Mapping[str, float],
    last_week: Sequence[Message],
    today: date,
) -> list[tuple[Find, Score]]:
    """Best first, and none that is like last week's. `finds` says whether each has a picture."""
    about = {find: _about(find) for find in finds}
    spread = Counter(topic for its in about.values() for topic in its)
    scored = []
    for find, has_picture in finds.items():
        likeness = max((_likeness(find, about[find], one.tags) for one in last_week), default=0)
        if likeness >= _ALIKE:
            continue
        # A word that many finds share says little about any of them.
        shared = sum(interests.get(one, 0) / math.sqrt(spread[one]) for one in about[find])
        worn = sum(
            0.5 ** max((today - one.at.date()).days, 1)
            for one in last_week
            if one.tags.get("source") == find.source
        )
        score = Score(
            relevance=1 - math.exp(-shared / 2),
            novelty=(1 - likeness) * max(1 - worn, 0),
            quality=_quality(find, has_picture),
            timeliness=_timeliness(find, today),
        )
        scored.append((find, score))
    return sorted(scored, key=lambda one: -one[1].total)


def _about(find: Find) -> set[str]:
    return topics(f"{find.title}. {find.text}")


def _likeness(find: Find, about: set[str], tags: Mapping[str, str]) -> float:
    if tags.get("link") == find.link:
        return 1
    earlier = set(tags.get("topics", "").split(","))
    return len(about & earlier) / max(min(len(about), len(earlier)), 4)


def _quality(find: Find, has_picture: bool) -> float:
    said = folded_words(find.text)
    fullness = min(len(said) / 35, 1)
    hardness = sum(map(len, said)) / max(len(said), 1) - _EASY_WORD
    ease = min(max(1 - hardness / 2, 0), 1)
    return 0.3 * find.standing + 0.3 * has_picture + 0.2 * fullness + 0.2 * ease


def _timeliness(find: Find, today: date) -> float:
    return math.pow(0.5, abs((today - find.day).days) / _HALF_LIFE_DAYS) if find.day else 0


def _singular(word: str) -> str:
    """Not a stem: "universe" and "university" must stay apart."""
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    if word.endswith(("toes", "noes", "ches", "shes", "xes", "sses")):
        return word[:-2]
    return word if word.endswith(("ss", "us", "is")) else word.removesuffix("s")
