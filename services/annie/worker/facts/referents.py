"""Whom or what a phrase stands for. When in doubt, nobody."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from annie.core.wire.findings import EntityType, Thing
from annie.core.words import folded_words
from annie.worker.facts.cast import Cast
from annie.worker.facts.lexicon import (
    CALLED_IN,
    EVENTS,
    FEMALE,
    MALE,
    ROLES,
    VAGUE_EVENTS,
    VAGUE_ROLES,
    VENUES,
)
from annie.worker.facts.phrase import Phrase
from annie.worker.facts.sentences import Sentence
from annie.worker.phrasing import wordset

_EMPTY_MODIFIERS = wordset(
    """new nice good great lovely amazing awesome wonderful little whole same other actual real own
    dear best cute sweet poor big next upcoming cool fun fantastic favourite close"""
)
_FORMER = wordset("old ex former late previous first last future")
_SHARED_ROLES = wordset("doctor dentist landlord boss teacher pet")
"""Those that "the" alone picks out."""
_CALLED_BY_ROLE = wordset("mother father grandmother grandfather")
_SENTENCES_IN_MIND = 3


@dataclass(frozen=True, slots=True)
class Referent:
    thing: Thing
    rests_on: tuple[str, ...] = ()
    sure: bool = True


def type_of(phrase: Phrase) -> EntityType | None:
    if not phrase.terms:
        return phrase.name.type if phrase.name else None
    if phrase.is_person:
        return "person"
    is_eatery = phrase.head == "place" and any(term.label == "NORP" for term in phrase.terms)
    if is_eatery or phrase.head in VENUES:
        return "place"
    return "event" if phrase.head in EVENTS else None


def is_former(phrase: Phrase) -> bool:
    return not _FORMER.isdisjoint(phrase.modifiers) and "friend" not in phrase.head


def refer(cast: Cast, sentence: Sentence, phrase: Phrase, wanted: EntityType) -> Referent | None:
    """`wanted` is the type that its place in the clause calls for."""
    if phrase.pronoun:
        return _pronoun(cast, sentence, phrase, wanted)
    if not phrase.name:
        return _unnamed(cast, sentence, phrase, wanted)
    own = type_of(phrase) if phrase.terms or phrase.name.firm else None
    if own and (own == "person") != (wanted == "person"):
        return None
    return Referent(cast.named(phrase.name.text, own or wanted))


def recall(cast: Cast, sentence: Sentence, index: int, heads: frozenset[str]) -> Referent | None:
    """The nearest unnamed thing with one of `heads` that was spoken of before `index`."""
    for earlier in cast.before(sentence, saying=heads):
        for phrase in reversed(cast.phrases(earlier)):
            if phrase.head in heads and (earlier is not sentence or phrase.end <= index):
                found = None if phrase.name else _described(cast, earlier, phrase, "topic")
                return found and _resting_on(found, earlier, sentence)
    return None


def _pronoun(cast: Cast, sentence: Sentence, phrase: Phrase, wanted: EntityType) -> Referent | None:
    if phrase.pronoun == "it":
        return None if wanted == "person" else _antecedent(cast, sentence, phrase)
    if wanted != "person":
        return None
    if phrase.pronoun in ("i", "we"):
        speaker = cast.speaker(sentence.turn)
        return Referent(speaker) if speaker else None
    if phrase.pronoun == "you" and (heard := cast.addressee(sentence.place)):
        return Referent(heard[0], (heard[1].id,))
    return _antecedent(cast, sentence, phrase) if phrase.pronoun in ("he", "she") else None


def _antecedent(cast: Cast, sentence: Sentence, pronoun: Phrase) -> Referent | None:
    for earlier, phrases in _in_mind(cast, sentence, pronoun):
        rivals = [phrase for phrase in phrases if _could_be(pronoun, phrase, cast, earlier)]
        if not rivals:
            continue
        only = rivals[0]
        if len(rivals) > 1 or (only.name and not type_of(only)) or only.is_plural:
            return None
        kind, only = type_of(only), replace(only, determiner=only.determiner and "the")
        found = refer(cast, earlier, only, kind) if kind else None
        return found and _resting_on(found, earlier, sentence)
    return None


def _in_mind(
    cast: Cast, sentence: Sentence, pronoun: Phrase
) -> Iterator[tuple[Sentence, list[Phrase]]]:
    reach = 2 if pronoun.pronoun == "it" else _SENTENCES_IN_MIND + 1
    for _, earlier in zip(range(reach), cast.before(sentence, turns=1), strict=False):
        end = pronoun.start if earlier is sentence else len(earlier.terms)
        phrases = [one for one in cast.phrases(earlier) if end - 40 < one.end <= end]
        # "Ines is my wife" speaks of one person.
        named = {one.end for one in phrases if one.name}
        described = [
            one
            for one in phrases
            if not (one.is_person and not one.name and _is_equated(earlier, one, named))
        ]
        # After "Mira is Tomas's sister", "she" is Mira.
        sex = FEMALE if pronoun.pronoun == "she" else MALE
        apart = (one for one in phrases if one in described or one.head not in sex)
        owners = [one.owner for one in apart if one.owner and not one.owner.pronoun]
        yield earlier, described + [one for one in owners if pronoun.pronoun != "it"]


def _is_equated(sentence: Sentence, phrase: Phrase, names_end: set[int]) -> bool:
    follows = sentence.word(phrase.start - 1) in ("is", ",") and phrase.start - 1 in names_end
    return follows or (sentence.word(phrase.end) == "is" and phrase.end + 1 in sentence.names)


def _could_be(pronoun: Phrase, phrase: Phrase, cast: Cast, sentence: Sentence) -> bool:
    kind = type_of(phrase)
    if phrase.pronoun:
        return False
    if pronoun.pronoun == "it":
        before = sentence.at(phrase.start - 1)
        is_setting = before.word in ("in", "near") or (before.tag == "IN" and not kind)
        return kind != "person" and not is_setting and bool(kind or not phrase.is_bare)
    other_sex = MALE if pronoun.pronoun == "she" else FEMALE
    if phrase.name and not phrase.terms:
        words = folded_words(phrase.name.text)
        present = phrase.name.addressed or cast.is_speaker(phrase.name.text, sentence.turn)
        return kind in ("person", None) and not present and words[0] not in other_sex
    human = kind == "person" or phrase.head in ("man", "woman", "guy", "lady", "girl", "boy")
    return human and phrase.head not in other_sex


def _unnamed(cast: Cast, sentence: Sentence, phrase: Phrase, wanted: EntityType) -> Referent | None:
    kind = type_of(phrase) or "topic"
    if (kind == "person") != (wanted == "person") or (kind == "person" and phrase.is_plural):
        return None
    if phrase.determiner in ("a", "an", "some", "another") or is_former(phrase):
        return None
    if phrase.determiner and not phrase.modifiers:
        fuller = recall(cast, sentence, phrase.start, frozenset([phrase.head]))
        if fuller and fuller.thing.name != phrase.head:
            return fuller
    found = _described(cast, sentence, phrase, kind)
    name = found.thing.name if found else ""
    return None if name in VAGUE_EVENTS or name.endswith("'s meeting") else found


def _described(cast: Cast, sentence: Sentence, phrase: Phrase, kind: EntityType) -> Referent | None:
    """Except for people, "my" is dropped, so that "my flight" is also "the flight"."""
    kind, role, owner = type_of(phrase) or kind, ROLES.get(phrase.head), phrase.owner
    if role in _CALLED_BY_ROLE and phrase.is_bare and phrase.terms[0].text.istitle():
        owner = Phrase(phrase.start, phrase.start, pronoun="i")
    elif not owner and kind == "person" and not phrase.determiner:
        return None
    if role and not owner and role not in _SHARED_ROLES:
        return None
    *modifiers, head = phrase.words.split()
    if role in _CALLED_BY_ROLE:
        head = role
    name = " ".join([*(word for word in modifiers if word not in _EMPTY_MODIFIERS), head])
    name = f"{name} {phrase.tail}".strip()
    sure = role not in VAGUE_ROLES or name != head
    if not owner or (owner.pronoun == "we" and (kind != "person" or head in CALLED_IN)):
        return Referent(Thing(name=name[:120], type=kind, reference="unnamed"), sure=sure)
    whose = refer(cast, sentence, owner, type_of(owner) or "person")
    if whose is None:
        return None
    if whose.thing.reference != "owner":
        name = f"{whose.thing.name}'s {name}"
    elif role:
        is_own = cast.speaker(sentence.turn) == cast.owner
        name = f"my {name}" if is_own else f"{whose.thing.name}'s {name}"
    thing = Thing(name=name[:120], type=kind, reference="unnamed")
    return Referent(thing, whose.rests_on, sure and whose.sure)


def _resting_on(found: Referent, earlier: Sentence, sentence: Sentence) -> Referent:
    lent = () if earlier.turn.id == sentence.turn.id else (earlier.turn.id,)
    return replace(found, rests_on=(*found.rests_on, *lent))
