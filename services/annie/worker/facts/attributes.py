"""Facts that a noun carries, and not the verb: "Mira's birthday is…", "I have a nut allergy"."""

from collections.abc import Iterator
from dataclasses import replace

from annie.worker.facts import complements as read
from annie.worker.facts import tastes
from annie.worker.facts.chunking import phrase_at
from annie.worker.facts.clauses import Clause
from annie.worker.facts.complements import Spot
from annie.worker.facts.drafts import Draft
from annie.worker.facts.phrase import Phrase
from annie.worker.facts.referents import refer, type_of

ATTRIBUTES: dict[str, tuple[str, read.Reader]] = {
    "birthday": ("birthday", read.yearly),
    "anniversary": ("anniversary", read.yearly),
    "number": ("phone", read.phone),
    "email": ("email", read.email),
    "address": ("address", read.address),
    "hometown": ("comes_from", read.name("place")),
    "employer": ("works_at", read.name("organisation")),
    "job": ("works_at", read.name("organisation")),
    "school": ("studies_at", read.name("organisation")),
    "car": ("drives", read.vehicle),
    "hobby": ("likes", tastes.pastimes),
    "favourite": ("likes", tastes.favourite),
}
"""The relation that each noun stands for, and its kind of value."""
# A "work anniversary" and a "passport number" are something else.
_HARMLESS = frozenset(
    ["phone", "mobile", "cell", "new", "wedding", "current", "own", "real", "home"]
)


def attributes_of(spot: Spot, clause: Clause) -> Iterator[Draft]:
    after = phrase_at(spot.sentence, spot.index)
    if clause.tense != "present":
        return
    if clause.verb == "have" and after:
        yield from _had(replace(spot, index=after.end), clause.subject, after)
    elif clause.verb != "be":
        return
    elif clause.subject.pronoun == "it" and after:  # "It's Mira's birthday on Friday."
        yield from _attribute(replace(spot, index=after.end), after, ("birthday", "anniversary"))
    elif after and _noun(after) == "favourite":  # "Dune is my favourite book."
        liked = replace(spot, index=clause.subject.start)
        opens = spot.sentence.at(liked.index - 1).is_mark
        if opens and clause.subject.is_bare and not clause.subject.is_person and after.owner:
            whose = refer(spot.cast, spot.sentence, after.owner, "person")
            said = clause.subject.name.text if clause.subject.name else clause.subject.words
            yield from [Draft(whose, "likes", said, liked.index, after.end)] if whose else []
    else:
        yield from _attribute(spot, clause.subject, tuple(ATTRIBUTES))


def _noun(phrase: Phrase) -> str:
    words = [term.word for term in phrase.terms]
    for noun in ("favourite", "email"):
        if noun in words and "least" not in words:
            return noun
    return phrase.head if _HARMLESS.issuperset(phrase.modifiers) else ""


def _attribute(spot: Spot, phrase: Phrase, nouns: tuple[str, ...]) -> Iterator[Draft]:
    if (noun := _noun(phrase)) not in nouns or not phrase.owner:
        return
    relation, reader = ATTRIBUTES[noun]
    spot = replace(spot, index=spot.index + (spot.sentence.word(spot.index) == "at"))
    if whose := refer(spot.cast, spot.sentence, phrase.owner, "person"):
        for found in reader(spot):
            yield Draft(whose, relation, found.value, phrase.start, found.end)


def _had(spot: Spot, subject: Phrase, had: Phrase) -> Iterator[Draft]:
    nouns = [term.word for term in had.terms[:-1] if term.tag.startswith("NN")]
    if had.head == "allergy" and nouns and nouns != ["food"]:
        if whose := refer(spot.cast, spot.sentence, subject, "person"):
            plural = {"nut": "nuts", "peanut": "peanuts", "egg": "eggs", "cat": "cats"}
            allergen = " ".join([*nouns[:-1], plural.get(nouns[-1], nouns[-1])])
            yield Draft(whose, "allergic_to", allergen, had.start, had.end)
    elif type_of(had) == "event" and not had.name and not had.is_plural:
        owned = replace(had, determiner="", owner=subject)
        for found in read.when(spot):
            if event := refer(spot.cast, spot.sentence, owned, "event"):
                yield Draft(event, found.relation, found.value, had.start, found.end)
