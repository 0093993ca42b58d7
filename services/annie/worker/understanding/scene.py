"""A passage of one conversation, as those who read it see it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from spacy.language import Language
from spacy.tokens import Doc

from annie.core.settings import Settings
from annie.core.voices import name_of
from annie.core.wire.segments import Segment
from annie.core.wire.understanding import Passage
from annie.worker.owner import is_owners

_UNBROKEN = re.compile(r"\S{200,}")


@dataclass
class Scene:
    passage: Passage
    settings: Settings
    parser: Language
    _parsed: dict[str, Doc] = field(default_factory=dict)

    @property
    def turns(self) -> list[Segment]:
        return self.passage.turns

    def fresh(self) -> list[tuple[int, Segment]]:
        """The turns to be understood, each with its place among `turns`."""
        ids = set(self.passage.fresh)
        return [(place, turn) for place, turn in enumerate(self.turns) if turn.id in ids]

    def parse(self, turns: Iterable[Segment]) -> list[Doc]:
        """Parsing is most of the cost: ask only for turns that need it, and for many at once."""
        turns = list(turns)
        new = {turn.id: _parsable(turn.text) for turn in turns if turn.id not in self._parsed}
        self._parsed.update(zip(new, self.parser.pipe(new.values(), batch_size=32), strict=True))
        return [self._parsed[turn.id] for turn in turns]

    def is_owners(self, turn: Segment) -> bool:
        return is_owners(turn, self.settings.owner)

    def speaker_of(self, turn: Segment) -> str | None:
        """The name of someone other than the owner, if the voice has one."""
        return None if self.is_owners(turn) else name_of(turn.speaker)


def _parsable(text: str) -> str:
    """The tokenizer takes minutes over a long run of punctuation, which is no word anyway."""
    return _UNBROKEN.sub(lambda run: "x" * len(run[0]), text)
