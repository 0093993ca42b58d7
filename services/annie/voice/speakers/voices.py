"""Whose voice a sample is. Strangers' voiceprints serve one conversation, from memory only."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from annie.voice.speakers.model import Sample, Thresholds, Voiceprint
from annie.voice.speakers.roster import Person

TELLING_SECONDS = 1.2  # With less, a model hears more of the words than of the voice.
_CONVINCING_SECONDS = 3
_MOST_STRANGERS = 16


@dataclass(frozen=True)
class Credit:
    speaker: str | None = None
    is_owner: bool | None = None
    is_child: bool = False


UNKNOWN = Credit()


@dataclass(eq=False)
class _Stranger:
    heard: Sample
    number: int | None = None

    @property
    def voiceprint(self) -> Voiceprint:
        return self.heard.voiceprint


_Ranking = Sequence[tuple[float, Person | _Stranger | None]]


class Voices:
    """Those of one conversation."""

    def __init__(self, thresholds: Thresholds) -> None:
        self.enrolled: Sequence[Person] = ()
        self._thresholds = thresholds
        self._strangers: list[_Stranger] = []
        self._numbers = itertools.count(1)

    def learn(self, samples: Sequence[Sample]) -> None:
        """The longest go first, since they make the best voiceprints."""
        for sample in sorted(samples, key=lambda sample: -sample.seconds):
            if sample.seconds < TELLING_SECONDS:
                return
            likeness, nearest = self._ranked(sample)[0]
            if likeness < self._thresholds.likely:
                self._strangers.append(_Stranger(sample))
                del self._strangers[:-_MOST_STRANGERS]
            elif isinstance(nearest, _Stranger) and likeness >= self._thresholds.same:
                self._add(sample, nearest)

    def credit(self, sample: Sample) -> Credit:
        (likeness, nearest), (next_likeness, _), *_ = self._ranked(sample)
        if nearest is None or likeness < self._thresholds.likely:
            return UNKNOWN
        is_clear = likeness - next_likeness >= self._thresholds.margin
        in_doubt = Credit(is_child=self._may_be_a_child(sample, likeness))
        if isinstance(nearest, _Stranger):
            if not (is_clear and self._is_someone(nearest)):
                return in_doubt
            nearest.number = nearest.number or next(self._numbers)
            return Credit(f"Speaker {nearest.number}", self._not_the_owner())
        needed = self._thresholds.owner if nearest.is_owner else self._thresholds.same
        if not is_clear or likeness < needed:
            return in_doubt
        return Credit(nearest.name, nearest.is_owner, nearest.is_child)

    def credit_whisper(self, sample: Sample) -> Credit:
        known = [(sample.likeness(p.whisper), p) for p in self.enrolled if p.whisper is not None]
        (likeness, nearest), (next_likeness, _), *_ = _likeliest_first(known)
        is_clear = likeness - next_likeness >= self._thresholds.margin
        if isinstance(nearest, Person) and is_clear and likeness >= self._thresholds.whisper:
            return Credit(nearest.name, nearest.is_owner, nearest.is_child)
        return self.credit(sample)

    def differ(self, first: Sample, second: Sample) -> bool:
        """Whether two parts of a sentence are of two voices."""
        if min(first.seconds, second.seconds) < TELLING_SECONDS:
            return False
        limits = self._thresholds
        for one, other in (first, second), (second, first):
            likeness, voice = self._ranked(one)[0]
            if voice and voice.voiceprint is not None and likeness >= limits.same:
                rivals_likeness, rival = self._ranked(other)[0]
                is_anothers = rival is not voice and rivals_likeness >= limits.same
                return is_anothers or other.likeness(voice.voiceprint) < limits.different
        return likeness_between(first, second) < limits.different

    def _add(self, sample: Sample, stranger: _Stranger) -> None:
        """With more speech, it may turn out to be a voice that is known already."""
        stranger.heard += sample
        likeness, twin = self._ranked(stranger.heard, but=stranger)[0]
        self._strangers.remove(stranger)
        if likeness < self._thresholds.owner:
            self._strangers.append(stranger)
        elif isinstance(twin, _Stranger):
            twin.heard += stranger.heard
            twin.number = twin.number or stranger.number

    def _may_be_a_child(self, sample: Sample, best: float) -> bool:
        """Also when a parent's voice or a sibling's is a little likelier."""
        least = max(best - self._thresholds.margin, self._thresholds.likely)
        return any(
            isinstance(voice, Person) and voice.is_child and likeness >= least
            for likeness, voice in self._ranked(sample)
        )

    def _is_someone(self, stranger: _Stranger) -> bool:
        """A little speech that is rather like a known voice may be that voice, on a bad day."""
        if stranger.number or stranger.heard.seconds >= _CONVINCING_SECONDS:
            return True
        likeness, _ = self._ranked(stranger.heard, but=stranger)[0]
        return likeness < self._thresholds.different - self._thresholds.margin

    def _not_the_owner(self) -> bool | None:
        """Until the owner is enrolled, any voice may be theirs."""
        return False if any(person.is_owner for person in self.enrolled) else None

    def _ranked(self, sample: Sample, but: _Stranger | None = None) -> _Ranking:
        known: list[Person | _Stranger] = [
            *self.enrolled,
            *(s for s in self._strangers if s is not but),
        ]
        scored = [(sample.likeness(v.voiceprint), v) for v in known if v.voiceprint is not None]
        return _likeliest_first(scored)


def _likeliest_first(scored: _Ranking) -> _Ranking:
    """Never fewer than two."""
    return [*sorted(scored, key=lambda pair: -pair[0]), (-1, None), (-1, None)]


def likeness_between(first: Sample, second: Sample) -> float:
    shorter, longer = sorted((first, second), key=lambda sample: sample.seconds)
    return shorter.likeness(longer.voiceprint)
