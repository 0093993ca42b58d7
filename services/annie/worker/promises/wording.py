"""What was promised, in words that read well in the owner's list: "send Mira the deck"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from spacy.tokens import Token

from annie.core.dates import When
from annie.core.words import FUNCTION_WORDS
from annie.worker.phrasing import spoken, wordset
from annie.worker.promises.acts import Act
from annie.worker.promises.lexicon import FILLERS, TITLES
from annie.worker.promises.speech import is_person

_LONGEST = 120
_DANGLING = wordset(
    "and or to the a an by at on for of with in from as that my your about if before"
)
_NOISE = wordset("uh um er erm please just quickly definitely also itself only myself")
_NEEDS_A_TOPIC = spoken(
    r"(?:get back|revert|reply|respond)(?: to \w+)?|let \w+ know|find out|check|confirm|follow up",
    r"(?:ask|tell|update|remind|chase|(?:check|talk|speak) (?:to|with)) \w+|keep \w+ posted",
)
_WILL_BE = re.compile(r"(?:['’]ll| will) be (?:all )?")
_AFTERTHOUGHT = spoken("with me|(?:by|before) then|without fail|for sure|as well|no charge")
_IN_HAND = spoken("with|in|on")
_MONEY = re.compile(r"^for |\d|dollar|pound|euro|rupee|buck|quid|money|hundred|thousand")


@dataclass(frozen=True)
class Person:
    name: str | None
    is_owner: bool = False
    is_promiser: bool = False

    @property
    def short(self) -> str:
        """As the owner would hear them spoken of."""
        if self.is_owner or not self.name:
            return "you" if self.is_owner else "them"
        first, *rest = self.name.split() or ["them"]
        if rest and first.lower().rstrip(".") in TITLES:
            return f"{first} {rest[-1]}"
        return self.name if first.islower() else first

    @property
    def possessive(self) -> str:
        if self.is_owner:
            return "your"
        return "their" if self.is_promiser or not self.name else f"{self.short}'s"


@dataclass(frozen=True)
class Voices:
    """Whom a turn means by "me" and by "you"."""

    speaker: Person
    hearer: Person

    @property
    def promisee(self) -> Person:
        return self.hearer if self.speaker.is_promiser else self.speaker

    def retell(self, tokens: Iterable[Token]) -> str:
        said = "".join(self._retold(token) + token.whitespace_ for token in tokens).split()
        return " ".join(word for word, _ in groupby(said))  # Speakers stammer.

    def _retold(self, token: Token) -> str:
        is_subject = token.dep_ == "nsubj" and token.head.tag_ != "VB"
        if token.lower_ == "you" and is_subject and not self.hearer.is_owner:
            return "they"
        return {
            "me": self.speaker.short,
            "my": self.speaker.possessive,
            "you": self.hearer.short,
            "u": self.hearer.short,
            "your": self.hearer.possessive,
        }.get(token.lower_, token.text)


def wants_topic(act: Act) -> bool:
    plain = " ".join(token.text for token in _essentials(act))
    return act.stand_in is not None or act.lacks_object or bool(_NEEDS_A_TOPIC.fullmatch(plain))


def says_nothing(act: Act, topic: str | None) -> bool:
    """Nobody could act on "do that", or on "call", in a list."""
    is_unresolved = act.is_pro_verb or (wants_topic(act) and not act.has_recipient)
    is_lone_verb = len(_essentials(act)) == 1 and act.is_errand
    is_blank = act.implied == "deliver" if act.implied else is_unresolved or is_lone_verb
    return is_blank and not (topic or act.things)


def wording_of(act: Act, voices: Voices, topic: str | None) -> str:
    """`topic` is what the act's "it", or its missing object, stands for."""
    tokens = _essentials(act)
    rest = tokens if act.implied else tokens[1:]
    if topic and act.stand_in in rest:
        place = rest.index(act.stand_in)
        gap = rest[place].whitespace_
        said = f"{voices.retell(rest[:place])} {topic}{gap}{voices.retell(rest[place + 1 :])}"
    elif topic:
        said = f"{voices.retell(rest)} {'' if act.lacks_object else 'about'} {topic}"
    else:
        said = voices.retell(rest)
    if act.implied:
        what = _with_implied_verb(act.implied, said.strip(), voices)
    else:
        # A brand keeps its capitals, and "follow-up" its hyphen.
        first = tokens[0]
        verb = act.verb if first.text[1:].islower() else first.text
        what = verb + (first.whitespace_ or " " * (not rest)) + said
    return " ".join(what.split())[:_LONGEST]


def _with_implied_verb(verb: str, thing: str, voices: Voices) -> str:
    if verb == "deliver":
        subject, *state = _WILL_BE.split(thing, 1)
        subject = subject[:1].lower() + subject[1:]
        if " " not in subject and subject not in FUNCTION_WORDS:
            subject = f"the {subject}"
        if state and _IN_HAND.match(state[0]):
            return f"get {subject} to {voices.promisee.short}"
        return " ".join(["have", subject, *state])
    if verb == "get":
        return f"get {voices.promisee.short} {re.sub(r' from [^ ]+$', '', thing)}"
    if verb == "owe":
        verb = "pay" if _MONEY.search(thing) else "get"
    if thing in ("it", "them", "that", "those"):
        return f"{verb} {thing} to {voices.promisee.short}"
    return f"{verb} {voices.promisee.short} {thing}"


def _essentials(act: Act) -> list[Token]:
    """Without the deadline, which is shown beside it."""
    when, (first, *rest) = act.when, act.words
    if when and _is_part_of_a_thing(act, when):
        when = None
    tokens = [first] + [
        token
        for token in rest
        if token.lower_ not in _NOISE and not (when and when.start <= token.idx < when.end)
    ]
    if len(tokens) > 2 and _AFTERTHOUGHT.fullmatch(f"{tokens[-2]} {tokens[-1]}"):
        del tokens[-2:]
    while len(tokens) > 1 and _dangles(tokens[-1]) and tokens[-1] != act.stand_in:
        tokens.pop()
    return tokens


def _is_part_of_a_thing(act: Act, when: When) -> bool:
    """Such as "your Saturday" or "the Friday rehearsal"."""
    after = act.speech.token_at(when.end)
    is_before_a_noun = after is not None and after in act.things and not is_person(after)
    is_possessive = after is not None and after.tag_ == "POS"
    return (
        is_before_a_noun
        or is_possessive
        or act.speech.between(0, when.start)[-1:].text in ("your", "my")
    )


def _dangles(token: Token) -> bool:
    if token.pos_ == "NOUN" and any(left.dep_ == "det" for left in token.lefts):
        return False  # "The gas man" is not being addressed.
    return token.lower_ in FILLERS or (token.lower_ in _DANGLING and token.dep_ != "prt")
