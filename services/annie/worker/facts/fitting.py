"""Whether a name fits its place, after a verb that has several senses."""

from collections.abc import Callable

from annie.core.wire.findings import EntityType
from annie.core.words import fold
from annie.worker.facts.domains import SCHOOLS
from annie.worker.facts.lexicon import COUNTRIES_AND_CITIES, TIME_WORDS
from annie.worker.facts.sentences import Name, Sentence
from annie.worker.phrasing import wordset

NameTest = Callable[[Name, Sentence], bool]

_OF_A_JOB = TIME_WORDS | wordset("in as a after because so now recently this back")


def is_a(kind: EntityType) -> NameTest:
    return lambda name, _: name.type == kind


def _is_on_a_map(name: Name, sentence: Sentence) -> bool:
    label = sentence.at(name.end - 1).label
    return fold(name.text) in COUNTRIES_AND_CITIES or label in ("GPE", "LOC")


def could_be_home(name: Name, sentence: Sentence) -> bool:
    """ "We moved to Zoom" and "we moved to Postgres" are no removals."""
    is_ours = "we" in sentence.words(name.start - 6, name.start)
    is_strange = not sentence.at(name.start).known and not is_ours
    return _is_on_a_map(name, sentence) or is_strange or (name.firm and name.type == "place")


def is_no_person(name: Name, sentence: Sentence) -> bool:
    last = sentence.at(name.end - 1)
    return not (last.known and last.label == "PERSON" and name.end - name.start == 1)


def could_be_employer(name: Name, sentence: Sentence) -> bool:
    """One also joins a friend for lunch, starts at a street, and leaves a town early."""
    after = sentence.at(name.end)
    is_outing = not (after.is_mark or after.word in _OF_A_JOB or after.tag == "CD")
    is_place = fold(name.text) in COUNTRIES_AND_CITIES or (name.firm and name.type == "place")
    return is_no_person(name, sentence) and not (is_outing or is_place or name.type == "person")


def is_school(name: Name, sentence: Sentence) -> bool:
    return not SCHOOLS.isdisjoint(sentence.words(name.start, name.end))
