"""Who is talking in a passage, and what they said before."""

from collections.abc import Iterator, Sequence

from annie.core.settings import UNNAMED_OWNER
from annie.core.voices import name_of
from annie.core.wire.findings import EntityType, Thing
from annie.core.wire.segments import Segment
from annie.core.words import fold, folded_words
from annie.worker.facts.chunking import phrases_of
from annie.worker.facts.lexicon import NEVER_NAMES, ROLES, TITLES, dictionary
from annie.worker.facts.names import find_names
from annie.worker.facts.phrase import Phrase
from annie.worker.facts.sentences import Sentence, sentences_of
from annie.worker.phrasing import wordset
from annie.worker.understanding.scene import Scene

# No further back than a passage always reaches, so that batches do not matter.
_TURNS_IN_MIND = 12
_SENTENCES_IN_MIND = 30
_MACHINES = wordset("annie assistant ai bot chatbot chatgpt gpt copilot gemini siri system")
_MAYBE_MACHINES = wordset("claude alexa")
_NO_PEOPLE = wordset("tv television radio narrator announcer me you other others")


def _could_be_a_name(label: str) -> bool:
    """Not a phone number, or a code such as "fe016"."""
    return any(letter.isalpha() for letter in label) and not any(map(str.isdigit, label))


class Cast:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._sentences: dict[int, list[Sentence]] = {}
        self._phrases: dict[Sentence, list[Phrase]] = {}
        self.owner = Thing(name=scene.settings.owner, type="person", reference="owner")
        self.zone = scene.settings.zone
        self._owners_name = (
            [] if self.owner.name == UNNAMED_OWNER else folded_words(self.owner.name)
        )

    def parse(self, places: Sequence[int]) -> None:
        new = [place for place in places if place not in self._sentences]
        turns = [self._scene.turns[place] for place in new]
        known = dictionary(self._scene.parser)
        for place, turn, doc in zip(new, turns, self._scene.parse(turns), strict=True):
            self._sentences[place] = sentences_of(turn, place, doc, known)
            voices = self.voices(place)
            for sentence in self._sentences[place]:
                sentence.names = find_names(sentence, voices)

    def sentences(self, place: int) -> list[Sentence]:
        if place not in self._sentences:
            self.parse([place])
        return self._sentences[place]

    def phrases(self, sentence: Sentence) -> list[Phrase]:
        if sentence not in self._phrases:
            self._phrases[sentence] = phrases_of(sentence)
        return self._phrases[sentence]

    def before(
        self, sentence: Sentence, turns: int = _TURNS_IN_MIND, saying: frozenset[str] | None = None
    ) -> Iterator[Sentence]:
        """This sentence, then earlier ones. Turns without a word of `saying` are not parsed."""
        own = self.sentences(sentence.place)
        yield from reversed(own[max(sentence.number - _SENTENCES_IN_MIND, 0) : sentence.number + 1])
        for place in range(sentence.place - 1, max(sentence.place - turns, 0) - 1, -1):
            turn = self._scene.turns[place]
            if self.is_machine(turn):
                continue
            if saying is None or any(word in turn.text.lower() for word in saying):
                yield from reversed(self.sentences(place)[-_SENTENCES_IN_MIND:])

    def lately(self, place: int, turns: int = _TURNS_IN_MIND) -> list[Segment]:
        """Up to and including the turn at `place`."""
        return self._scene.turns[max(place - turns, 0) : place + 1]

    def speaker(self, turn: Segment) -> Thing | None:
        if self._scene.is_owners(turn) or (turn.origin == "owner" and turn.speaker is None):
            return self.owner
        name = name_of(turn.speaker)
        if not name or not _could_be_a_name(name) or self.is_machine(turn):
            return None
        return None if fold(name) in _NO_PEOPLE else Thing(name=name, type="person")

    def is_speaker(self, name: str, turn: Segment) -> bool:
        speaker = self.speaker(turn)
        return speaker is not None and folded_words(name)[0] in folded_words(speaker.name)

    def is_machine(self, turn: Segment) -> bool:
        words = folded_words(self._scene.speaker_of(turn) or "")
        return (
            bool(words)
            and words[0] in _MACHINES
            and _MACHINES.issuperset(word for word in words if word.isalpha())
        )

    def may_speak_of_owner(self, turn: Segment) -> bool:
        """A document may not, nor an imported voice that could be an assistant's."""
        if turn.origin != "outside" or self.speaker(turn) == self.owner:
            return True
        return self.speaker(turn) is not None and fold(turn.speaker or "") not in _MAYBE_MACHINES

    def addressee(self, place: int) -> tuple[Thing, Segment] | None:
        """The other of two who have been taking turns alone, and their last turn."""
        *earlier, turn = self.lately(place)
        speaker = self.speaker(turn)
        others = [one for one in earlier if self.speaker(one) != speaker]
        voices = {self.speaker(one) for one in others}
        if speaker is None or len(voices) != 1 or len(others) < 2:
            return None
        other = voices.pop()
        return (other, others[-1]) if other else None

    def named(self, name: str, kind: EntityType) -> Thing:
        words = folded_words(name)
        if kind == "person" and words in (self._owners_name, self._owners_name[:1]):
            return self.owner
        return Thing(name=name, type=kind)

    def voices(self, place: int) -> frozenset[str]:
        """The folded words of the names of the owner, and of those who have lately spoken."""
        speakers = {self.speaker(turn) for turn in self.lately(place)}
        names = [speaker.name for speaker in speakers if speaker and speaker != self.owner]
        words = {*self._owners_name, *(word for name in names for word in folded_words(name))}
        common = NEVER_NAMES - {"april", "may", "june", "august"}
        return frozenset(words - common - TITLES - ROLES.keys())
