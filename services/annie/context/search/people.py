"""Whom a question names."""

import re
from dataclasses import dataclass

from annie.context.search.keywords import Probe
from annie.context.search.names import TITLES, sound
from annie.context.search.shelf import Shelf
from annie.context.search.terms import Terms
from annie.core.words import FUNCTION_WORDS, Word, folded_words

_ARTICLE = re.compile(r"\b(?:the|an?) $", re.I)
_NUMBERED = re.compile(r"\bspeaker $", re.I)
_AS_A_SPEAKER = re.compile(r"doctor (?:say|said|tell|told)\b", re.I)


@dataclass(frozen=True)
class Person:
    speakers: set[int]
    mention: Probe | None = None
    is_owner: bool = False
    is_guess: bool = False
    """Nobody has this name, but these speakers' names are like it."""


def people_in(
    text: str, words: list[Word], terms: Terms, shelf: Shelf
) -> tuple[list[Person], list[Word]]:
    """In order, and the words that are left."""
    people: list[Person] = []
    others: list[Word] = []
    ended = -1
    for word in words:
        if not (person := _person(text, word, terms, shelf)):
            others.append(word)
            continue
        if others and others[-1].folded in TITLES and word.start - others[-1].end <= len(". "):
            others.pop()
        # "Kavya Raman" is one person, and not everyone called Raman.
        if word.start == ended + 1 and people and people[-1].speakers & person.speakers:
            people[-1].speakers.intersection_update(person.speakers)
        else:
            people.append(person)
        ended = word.end
    return people, others


def is_capitalised(text: str, word: Word) -> bool:
    opens_sentence = text[: word.start].rstrip(" \t\n¿¡\"“'(")[-1:] in ".?!"
    return text[word.start].isupper() and not opens_sentence and not text.isupper()


def _person(text: str, word: Word, terms: Terms, shelf: Shelf) -> Person | None:
    name, has_capital = word.folded, is_capitalised(text, word)
    if name.isdecimal() and _NUMBERED.search(text, 0, word.start):
        speakers = shelf.speakers.labelled(f"speaker {name.lstrip('0')}")
        return Person(speakers) if speakers else None
    if _AS_A_SPEAKER.match(text, word.start) and (speakers := shelf.speakers.labelled("doctor")):
        return Person(speakers, Probe(terms.stem(name)))
    if name in FUNCTION_WORDS and not (has_capital and len(name) > 2):  # But Will is a name.
        return None
    if has_capital and not shelf.speakers.called(name) and shelf.speakers.called(name[:-1]):
        name = name.removesuffix("s")  # "Priyas birthday".
    mention = Probe(terms.stem(name), sound(name))
    if speakers := shelf.speakers.called(name):
        is_a_thing = not has_capital and _ARTICLE.search(text, 0, word.start)
        if is_a_thing and shelf.keywords.holding(mention):  # "The bill", though there is a Bill.
            return None
        return Person(speakers, mention)
    is_unheard_of = has_capital and not shelf.keywords.holding(mention)
    if is_unheard_of and (speakers := shelf.speakers.called_something_like(name)):
        return Person(speakers, Probe(sound=sound(name)), is_guess=True)
    return None


def the_owner(owner: str, terms: Terms, shelf: Shelf) -> Person:
    parts = [part for part in folded_words(owner) if part not in FUNCTION_WORDS]
    if not parts:
        return Person(shelf.speakers.called(owner.casefold()), is_owner=True)
    speakers = set.intersection(*map(shelf.speakers.called, parts))
    return Person(speakers, Probe(terms.stem(parts[0])), is_owner=True)
