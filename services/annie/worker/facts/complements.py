"""Reading the value that follows a verb. Each reader gives nothing for words of another kind."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime

from annie.core.wire.findings import EntityType
from annie.worker.facts import values
from annie.worker.facts.cast import Cast
from annie.worker.facts.domains import MANNERS, SERVED
from annie.worker.facts.lexicon import TIME_WORDS, vocabulary
from annie.worker.facts.phrases import Phrase, listed_at, phrase_at
from annie.worker.facts.referents import Referent, refer
from annie.worker.facts.sentences import Sentence

_EMPTY_NOUNS = vocabulary(
    """thing stuff one idea way lot kind sort type bit time moment part people everything anything
    something nothing everyone someone anyone other more most much"""
)
# "I love hearing that" is politeness.
_LIGHT_VERBS = vocabulary(
    """be have get see hear know feel do make take give spend find think talk try use say look
    share help keep bring put come show chat"""
)
_AFTERTHOUGHTS = TIME_WORDS | vocabulary(
    """and but so because since too now though anymore any as when especially very actually really
    these also only always either at myself cause 'cause"""
)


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
    passing: bool = False
    relation: str = ""
    """If the value decides it."""


Reader = Callable[[Spot], Iterator[Value]]


def is_whole(sentence: Sentence, end: int) -> bool:
    """Whether a value that ends here has lost no words that change its sense."""
    return sentence.at(end).is_mark or sentence.word(end) in _AFTERTHOUGHTS


def name(kind: EntityType, *, needs_type: bool = False) -> Reader:
    def read(spot: Spot) -> Iterator[Value]:
        phrase = _name_at(spot)
        if phrase is None or phrase.name is None:
            return
        own = phrase.name.type
        if needs_type and (own == "person") != (kind == "person"):
            return
        if needs_type and own != kind and (own or kind != "organisation"):
            return
        if found := refer(spot.cast, spot.sentence, phrase, kind):
            yield Value(found, phrase.end)

    return read


def _name_at(spot: Spot) -> Phrase | None:
    phrase = phrase_at(spot.sentence, spot.index)
    if phrase is None or phrase.owner or phrase.is_person or spot.sentence.word(phrase.end) == "'s":
        return None
    return phrase


def recommendation(spot: Spot) -> Iterator[Value]:
    phrase = _name_at(spot)
    if phrase and phrase.name and not spot.sentence.at(phrase.end).tag.startswith(("V", "MD")):
        kind = phrase.name.type if phrase.name.firm or phrase.name.type == "topic" else None
        kind = kind or ("place" if " " in phrase.name.text else phrase.name.type or "topic")
        if found := refer(spot.cast, spot.sentence, phrase, kind):
            yield Value(found, phrase.end)
    elif (phrase := phrase_at(spot.sentence, spot.index)) and phrase.determiner:
        particular = Phrase(phrase.start, phrase.end, "", "the", None, phrase.terms, phrase.name)
        found = refer(spot.cast, spot.sentence, particular, "person" if phrase.is_person else "place")
        if found and found.thing.type != "topic":
            yield Value(found, phrase.end)


def things(spot: Spot) -> Iterator[Value]:
    """Things in general: "olives and capers", but not "the olives"."""
    for phrase in listed_at(spot.sentence, spot.index):
        if not phrase.is_bare or phrase.head in _EMPTY_NOUNS:
            return
        whole = is_whole(spot.sentence, phrase.end) or spot.sentence.word(phrase.end) == "or"
        if phrase.terms and phrase.terms[0].tag == "VBG" and phrase.terms[0].lemma in _LIGHT_VERBS:
            return
        if phrase.terms and whole:
            yield Value(phrase.words, phrase.end)
        elif phrase.name and whole and phrase.name.type:
            found = refer(spot.cast, spot.sentence, phrase, phrase.name.type)
            if found and phrase.name.type != "person":
                yield Value(found, phrase.end)
        elif phrase.name and whole:
            yield Value(phrase.name.text, phrase.end)


def pastimes(spot: Spot) -> Iterator[Value]:
    """Also "hiking", "playing the cello" and "swimming in the sea"."""
    sentence, verb = spot.sentence, spot.sentence.at(spot.index)
    if verb.lemma in _LIGHT_VERBS and verb.tag == "VBG":
        return
    if found := list(things(spot)):
        yield from found
    elif verb.word.endswith("ing") and verb.tag in ("VBG", "NN") and verb.word not in _EMPTY_NOUNS:
        end = spot.index + 1
        end += sentence.at(end).tag in ("IN", "TO") and not is_whole(sentence, end)
        rest = phrase_at(sentence, end)
        if rest and not (rest.pronoun or rest.owner or rest.determiner[:2] in ("th",) and rest.determiner != "the"):
            end = rest.end
        if is_whole(sentence, end) and (rest or end == spot.index + 1) and verb.word != "going":
            yield Value(sentence.text(spot.index, end), end)


def manner(spot: Spot) -> Iterator[Value]:
    """ "My tea black" is "black tea"; "my tea with no sugar" is "tea without sugar"."""
    sentence, index = spot.sentence, spot.index + 1
    if sentence.word(spot.index) not in ("my", "his", "her", "our"):
        return
    index += sentence.word(index) == "morning"
    thing, how = sentence.word(index), sentence.at(index + 1)
    if thing not in SERVED:
        return
    if how.word in MANNERS and is_whole(sentence, index + 2):
        yield Value(f"{how.word} {thing}", index + 2)
    elif link := sentence.past(index + 1, "with no", "without", "with"):
        word = "with" if sentence.word(link - 1) == "with" else "without"
        if (extra := phrase_at(sentence, link)) and extra.terms and not extra.owner:
            yield Value(f"{thing} {word} {extra.words}", extra.end)


def served(spot: Spot) -> Iterator[Value]:
    """ "Black tea", as a habit."""
    found = [spot.sentence.word(spot.index), spot.sentence.word(spot.index + 1)]
    if found[0] in MANNERS and found[1] in SERVED:
        yield Value(" ".join(found), spot.index + 2)


def one_of(heads: frozenset[str], *, counted: bool = False) -> Reader:
    """Phrases with one of `heads`; `counted` ones need "a" or "the"."""

    def read(spot: Spot) -> Iterator[Value]:
        for phrase in listed_at(spot.sentence, spot.index):
            determined = phrase.determiner in ("a", "an", "the")
            said = phrase.terms[-1].word if phrase.terms else ""
            if said not in heads or phrase.owner or phrase.name or (counted and not determined):
                return
            kept = [term for term in phrase.terms if term.word not in _PRAISE]
            yield Value(Phrase(0, 0, terms=tuple(kept)).words, phrase.end)

    return read


_PRAISE = vocabulary(
    "good great bad terrible new real amazing awesome brilliant excellent nice lovely best some"
)


def word_of(choices: frozenset[str], form: Callable[[str], str] = str) -> Reader:
    """Single words, whatever the tagger takes them for."""

    def read(spot: Spot) -> Iterator[Value]:
        sentence = spot.sentence
        index = sentence.past(spot.index, "a strict", "a", "fluent", "the", "") or spot.index
        while sentence.word(index) in choices and not sentence.at(index + 1).tag.startswith("NN"):
            yield Value(form(sentence.word(index)), index + 1)
            index = sentence.past(index + 1, ", and", ",", "and") or len(sentence.terms)

    return read


def vehicle(spot: Spot) -> Iterator[Value]:
    sentence, end = spot.sentence, spot.index + 1
    while end < spot.index + 6 and sentence.at(end).tag[:2] in ("NN", "JJ", "CD"):
        if is_whole(sentence, end):
            break
        end += 1
    said = sentence.text(spot.index, end)
    if sentence.word(spot.index) in ("a", "an") and any(letter.isupper() for letter in said):
        yield Value(said, end)


def parsed(read: Callable[[Spot], str | None]) -> Reader:
    return lambda spot: iter([Value(found, spot.index + 1)] if (found := read(spot)) else [])


def pattern(expression: str) -> Reader:
    compiled = re.compile(expression)
    return parsed(lambda spot: (found := compiled.match(spot.text)) and found[0][:100])


def when(spot: Spot) -> Iterator[Value]:
    for relation, value in values.when_values(spot.text, spot.said_at):
        yield Value(value, spot.index + 1, relation=relation)


day = parsed(lambda spot: dict(values.when_values(spot.text, spot.said_at)).get("date"))
yearly = parsed(lambda spot: values.yearly_date(spot.text, spot.said_at))
price = parsed(lambda spot: values.money(spot.text, needs_unit=False))
money = parsed(lambda spot: values.money(spot.text, needs_unit=True))
age = parsed(lambda spot: values.years_of_age(spot.text, needs_unit=True))
bare_age = parsed(lambda spot: values.years_of_age(spot.text, needs_unit=False))


def preferred(spot: Spot) -> Iterator[Value]:
    """Also "tea to coffee"."""
    phrase = phrase_at(spot.sentence, spot.index)
    if phrase and phrase.is_bare and phrase.terms and spot.sentence.word(phrase.end) in ("to", "over"):
        yield Value(phrase.words, phrase.end)
    else:
        yield from pastimes(spot)
