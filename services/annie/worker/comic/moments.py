"""Finding the few turns of a day that may be funny, without a model."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from annie.core.settings import UNNAMED_OWNER
from annie.core.voices import name_of, short_name
from annie.core.wire.segments import Segment
from annie.core.words import folded_text, folded_words
from annie.worker.comic.safety import is_safe, ruled_out
from annie.worker.comic.script import Character
from annie.worker.owner import is_owners
from annie.worker.phrasing import wordset

_LAUGHTER = re.compile(
    r"(?i)\b(?:a?(?:ha)+h?|he(?:he)+|lol|lmao|laugh\w*|funny|hilarious|ridiculous|kidding)\b|[😂🤣]"
)
_SIGNS = {
    "out of place": r"why (?:is|are) (?:there|you \w+ing|(?:the|my|your) \w+ (?:in|on|under))"
    r"|what(?:'s| is| are) [\w ]{1,25} doing (?:in|on|under)|who put|since when|how did (?:it|that)"
    r"|inside out|upside down|backwards|the wrong|(?:you're|you are) (?:wearing|holding|sitting on)"
    r"|on your (?:head|face|feet)|in your hand",
    "mishap": r"w?h?oops|uh oh|oh no|by (?:mistake|accident)|accidentally|spil(?:t|l\w*)|stuck"
    r"|dropped|burnt|locked (?:\w+ )?out|can't find|where(?:'s| is| are) (?:my|the)|mixed up",
    "reversal": r"turn(?:s|ed) out|(?:the whole|all this) time|all along|i thought (?:it|that|you)"
    r"|instead of|apparently|somehow|(?:is|that's|it's) not (?:a|an|my|your|our)",
    "excess": r"(?:every|each) (?:single \w+|time)|\w+th time|third time|again|forever|literally"
    r"|the entire|a million|for (?:\w+ )?(?:years|hours)|the same|the worst",
    "animal": r"(?:cat|dog|puppy|kitten|parrot|pigeon|squirrel|goat|monkey|seagull)s? "
    r"(?:is|are|has|just|\w+ed|ate|got|took)",
}
_SIGN_PATTERNS = [re.compile(rf"\b(?:{one})\b", re.IGNORECASE) for one in _SIGNS.values()]
_COURTESIES = wordset(
    "ok okay yes yeah yep sure fine good great right thanks thank sorry bye please i'll"
)
_COMEBACK_WORDS = range(2, 10)
_PROMISING = 2
_LENGTHS = (4, 3, 2)
_LONGEST_TURN = 240
_LONGEST_MOMENT = timedelta(minutes=3)
_LARGEST_CAST = 3
_OWNER = "\nowner"  # No name folds to this.
_UNNAMED = "Someone"
_LONGEST_NAME = 24


@dataclass(frozen=True)
class Moment:
    turns: Sequence[Segment]
    owner: str

    def who_said(self, turn: Segment) -> Character:
        if is_owners(turn, self.owner):
            name = "Me" if self.owner == UNNAMED_OWNER else short_name(self.owner)
            return Character(_OWNER, name)
        if other := name_of(turn.speaker):
            return Character(folded_text(other), short_name(other)[:_LONGEST_NAME])
        # A voice's number means nothing outside its conversation.
        return Character(f"{turn.conversation}\n{turn.speaker}", _UNNAMED)

    @property
    def cast(self) -> dict[str, Character]:
        """By what the model is to call them. Two may share a first name."""
        cast: dict[str, Character] = {}
        for who in dict.fromkeys(map(self.who_said, self.turns)):
            cast[who.name if who.name not in cast else f"{who.name} {'ABCD'[len(cast)]}"] = who
        return cast

    @property
    def names(self) -> set[str]:
        named = (self.owner, *(name_of(turn.speaker) or "" for turn in self.turns))
        return {word for name in named for word in folded_words(name)}

    @property
    def transcript(self) -> str:
        called = {who: name for name, who in self.cast.items()}
        return "\n".join(
            f"{called[self.who_said(turn)]}: {' '.join(turn.text.split())}" for turn in self.turns
        )

    @property
    def spark(self) -> int:
        """Laughter after something is the best sign; each other kind of sign adds one."""
        texts = [turn.text.replace("’", "'") for turn in self.turns]
        signs = sum(any(map(pattern.search, texts)) for pattern in _SIGN_PATTERNS)
        return signs + self._ends_in_a_comeback + 2 * any(map(_LAUGHTER.search, texts[1:]))

    @property
    def _ends_in_a_comeback(self) -> bool:
        """A short reply that neither agrees nor asks."""
        before, last = self.turns[-2:]
        said = folded_words(last.text)
        return (
            self.who_said(before) != self.who_said(last)
            and len(said) in _COMEBACK_WORDS
            and _COURTESIES.isdisjoint(said)
            and not last.text.rstrip().endswith("?")
        )


def promising(day: Sequence[Segment], owner: str) -> list[Moment]:
    """The best safe moment of each conversation, best first."""
    conversations: dict[str, list[Segment]] = defaultdict(list)
    for turn in day:
        if not turn.source.startswith("import"):
            conversations[turn.conversation].append(turn)
    best = [
        max(found, key=lambda one: (one.spark, len(one.turns)))
        for turns in conversations.values()
        if (found := list(_moments(turns, owner)))
    ]
    return sorted(best, key=lambda one: -one.spark)


def _moments(turns: Sequence[Segment], owner: str) -> Iterator[Moment]:
    barred = ruled_out(turns)
    for length in _LENGTHS:
        for start in range(len(turns) - length + 1):
            moment = Moment(turns[start : start + length], owner)
            if barred.isdisjoint(range(start, start + length)) and _would_do(moment):
                yield moment


def _would_do(moment: Moment) -> bool:
    turns, cast = moment.turns, moment.cast.values()
    return (
        len(cast) <= _LARGEST_CAST
        and any(who.identity == _OWNER for who in cast)
        and turns[-1].said_at - turns[0].said_at <= _LONGEST_MOMENT
        and all(len(turn.text) <= _LONGEST_TURN for turn in turns)
        and moment.spark >= _PROMISING
        and all(is_safe(turn.text, moment.names) for turn in turns)
    )
