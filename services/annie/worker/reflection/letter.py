"""The letter as code writes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from annie.worker.reflection.material import Material
from annie.worker.reflection.moments import Moment
from annie.worker.reflection.pen import Line, Pen

MOST_WORDS = 99

_MOST_MOMENTS = 2
_HOLDS_ITS_OWN = 1.5
"""A slighter moment is told only if there is nothing else."""


@dataclass(frozen=True)
class Letter:
    greeting: str
    lines: Sequence[Line]
    closing: str

    def around(self, body: str) -> str:
        return f"{self.greeting}\n{body}\n{self.closing}"

    @property
    def text(self) -> str:
        return self.around(" ".join(line.text for line in self.lines))

    @property
    def cited(self) -> list[str]:
        return list(dict.fromkeys(segment for line in self.lines for segment in line.cited))


def write(material: Material, owner: str, now: datetime) -> Letter:
    """`now` is in the owner's zone."""
    pen = Pen(now)
    kept = pen.kept(material.kept)
    worthy = _worth_telling(material.moments, kept)
    for count in range(_MOST_MOMENTS, -1, -1):
        moments = sorted(worthy[:count], key=lambda one: one.at)
        told = [*map(pen.moment, moments, [None, *moments]), *kept]
        company = pen.company(material, told)
        lines = [*told, company] if any(one.names for one in told) else [company, *told]
        lines += [None if told else pen.topic(material.topic), pen.hardship(material.was_hard)]
        body = [line for line in lines if line] or [pen.quiet()]
        letter = Letter(pen.greeting(owner), body, pen.closing(material.was_hard))
        if len(letter.text.split()) <= MOST_WORDS:
            break
    return letter


def _worth_telling(moments: Sequence[Moment], kept: Sequence[Line]) -> list[Moment]:
    told = {segment for line in kept for segment in line.cited}
    fresh = [one for one in moments if one.cited[0] not in told]
    return [one for one in fresh if one.weight >= _HOLDS_ITS_OWN] or ([] if kept else fresh[:1])
