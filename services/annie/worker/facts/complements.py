"""Reading the value that follows a verb. Each reader gives nothing for words of another kind."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from annie.core.wire.findings import EntityType
from annie.worker.facts import values
from annie.worker.facts.cast import Cast
from annie.worker.facts.chunking import listed_at, phrase_at
from annie.worker.facts.domains import AILMENTS
from annie.worker.facts.fitting import NameTest
from annie.worker.facts.lexicon import TIME_WORDS
from annie.worker.facts.phrase import Phrase
from annie.worker.facts.referents import Referent, refer
from annie.worker.facts.sentences import Name, Sentence
from annie.worker.phrasing import wordset

_AFTERTHOUGHTS = TIME_WORDS | wordset(
    """and but or so because since too now though anymore any as when especially very actually
    really these also only always either at cause 'cause it i not"""
)
_PRAISE = wordset(
    "good great bad terrible awful real amazing awesome brilliant excellent better best worst born"
)
_HOURS_OF_A_COURSE = TIME_WORDS | wordset("morning evening night weekend summer crash online")
_OFTEN = re.compile(r"every |most |(?:once|twice) a |on \w+days\b|at weekends", re.I)
_ANYWHERE = wordset("home night work school college university town hope fear peace")


@dataclass(frozen=True, slots=True)
class Spot:
    """A place in a sentence at which a value may stand."""

    cast: Cast
    sentence: Sentence
    index: int

    @property
    def text(self) -> str:
        return self.sentence.text(self.index, self.index + 16)

    @property
    def said_at(self) -> datetime:
        return self.sentence.turn.said_at.astimezone(self.cast.zone)


@dataclass(frozen=True, slots=True)
class Value:
    value: Referent | str
    end: int
    relation: str = ""
    """If the value decides it."""


Reader = Callable[[Spot], Iterator[Value]]


def is_whole(sentence: Sentence, end: int) -> bool:
    """Whether a value that ends here has lost no words that change its sense."""
    return sentence.at(end).is_mark or sentence.word(end) in _AFTERTHOUGHTS


def name(kind: EntityType, fits: NameTest = lambda name, sentence: True) -> Reader:
    def read(spot: Spot) -> Iterator[Value]:
        sentence = spot.sentence
        if kind == "person" and sentence.word(spot.index) == "me":
            phrase: Phrase | None = Phrase(spot.index, spot.index + 1, pronoun="i")
        elif (phrase := name_at(spot)) and not (phrase.name and fits(phrase.name, sentence)):
            return
        if phrase and (found := refer(spot.cast, sentence, phrase, kind)):
            yield Value(found, phrase.end)

    return read


def name_at(spot: Spot) -> Phrase | None:
    sentence = spot.sentence
    phrase = phrase_at(sentence, spot.index)
    if phrase is None or phrase.owner or sentence.word(phrase.end) == "'s":
        return None
    is_typed_hastily = sentence.turn.origin == "owner" and sentence.turn.text[1:].islower()
    if is_typed_hastily and phrase.is_bare and phrase.terms and phrase.head not in _ANYWHERE:
        return replace(phrase, terms=(), name=Name(phrase.words.title(), phrase.start, phrase.end))
    return phrase if phrase.name else None


def one_of(heads: frozenset[str], *, counted: bool = False) -> Reader:
    """Phrases that end in one of `heads`; `counted` ones need "a"."""

    def read(spot: Spot) -> Iterator[Value]:
        for phrase in listed_at(spot.sentence, spot.index):
            said = [term.word for term in phrase.terms]
            if heads.isdisjoint([*said[-1:], " ".join(said[-2:])]) or phrase.owner or phrase.name:
                return
            after = spot.sentence.word(phrase.end)
            is_one = phrase.determiner in ("a", "an") or (phrase.determiner, after) == ("the", "at")
            if after in ("of", "to") or (counted and (not is_one or _PRAISE & set(said))):
                return
            kept = tuple(term for term in phrase.terms if term.word not in ("new", "some", "bad"))
            yield Value(replace(phrase, terms=kept).words, phrase.end)

    return read


def word_of(choices: frozenset[str], form: Callable[[str], str] = str) -> Reader:
    """Single words, whatever the tagger takes them for."""

    def read(spot: Spot) -> Iterator[Value]:
        sentence = spot.sentence
        index = sentence.past(spot.index, "a strict", "a", "fluent", "the") or spot.index
        while sentence.word(index) in choices:
            if sentence.at(index + 1).tag.startswith("NN") and not is_whole(sentence, index + 1):
                return
            yield Value(form(sentence.word(index)), index + 1)
            index = sentence.past(index + 1, ", and", ",", "and") or len(sentence.terms)

    return read


def ailment(spot: Spot) -> Iterator[Value]:
    for said, condition in AILMENTS.items():
        if (end := spot.sentence.past(spot.index, said)) and is_whole(spot.sentence, end):
            yield Value(condition, end)


def first_of_couple(spot: Spot) -> Iterator[Value]:
    """In "Tomas and Petra are married", the value comes first."""
    first = phrase_at(spot.sentence, 0)
    if first and spot.sentence.word(first.end) == "and" and is_whole(spot.sentence, spot.index):
        found = refer(spot.cast, spot.sentence, first, "person")
        yield from [Value(found, spot.index)] if found else []


def course(spot: Spot) -> Iterator[Value]:
    """The subject of "a pottery class"."""
    phrase = phrase_at(spot.sentence, spot.index)
    if phrase and phrase.head in ("class", "course", "lesson") and not phrase.owner:
        about = [term for term in phrase.terms[:-1] if term.tag.startswith(("NN", "VBG"))]
        if about := [term for term in about if term.word not in _HOURS_OF_A_COURSE]:
            yield Value(replace(phrase, terms=tuple(about)).words, phrase.end)


def vehicle(spot: Spot) -> Iterator[Value]:
    sentence, end = spot.sentence, spot.index + 1
    while end < spot.index + 6 and sentence.at(end).tag[:2] in ("NN", "JJ", "CD"):
        if is_whole(sentence, end):
            break
        end += 1
    said = sentence.text(spot.index, end)
    if sentence.word(spot.index) in ("a", "an") and not said[1:].islower():
        yield Value(said, end)


def post(spot: Spot) -> Iterator[Value]:
    """Such as "head of design"."""
    sentence = spot.sentence
    index = sentence.past(spot.index, "the") or spot.index
    field = sentence.past(index, "head of", "director of", "vp of")
    phrase = phrase_at(sentence, field) if field else None
    if phrase and phrase.is_bare:
        yield Value(sentence.text(index, phrase.end), phrase.end)


def routine(choices: frozenset[str]) -> Reader:
    """ "I go swimming every Tuesday", but not "I go swimming at five"."""

    def read(spot: Spot) -> Iterator[Value]:
        word, often = (
            spot.sentence.word(spot.index),
            spot.sentence.text(spot.index + 1, spot.index + 4),
        )
        if word in choices and _OFTEN.match(often):
            yield Value(word, spot.index + 1)

    return read


def when(spot: Spot) -> Iterator[Value]:
    for relation, value in values.when_values(spot.text, spot.said_at):
        yield Value(value, spot.index + 1, relation)


def _parsed(read: Callable[[Spot], str | None]) -> Reader:
    return lambda spot: iter([Value(found, spot.index + 1)] if (found := read(spot)) else [])


def _matching(expression: str) -> Reader:
    pattern = re.compile(expression)
    return _parsed(lambda spot: found[0] if (found := pattern.match(spot.text[:100])) else None)


day = _parsed(lambda spot: dict(values.when_values(spot.text, spot.said_at)).get("date"))
yearly = _parsed(lambda spot: values.yearly_date(spot.text, spot.said_at))
price = _parsed(lambda spot: values.money(spot.text, needs_unit=False))
money = _parsed(lambda spot: values.money(spot.text, needs_unit=True))
age = _parsed(lambda spot: values.years_of_age(spot.text, needs_unit=True))
bare_age = _parsed(lambda spot: values.years_of_age(spot.text, needs_unit=False))
phone = _matching(r"\+?\(?\d[\d ()-]{5,20}\d")
address = _matching(
    r"\d{1,5}[A-Za-z]?,? (?:[A-Z][\w'’]+ ){1,3}"
    r"(?:Street|Road|Avenue|Lane|Drive|Close|Way|Place|Square|Crescent|Terrace|Boulevard|Court)\b"
)
email = _matching(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
