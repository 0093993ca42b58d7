"""Who is what to whom, and names that arrive for things: "my wife Ines", "it's called Lupa"."""

from collections.abc import Iterator
from dataclasses import replace

from annie.core.wire.findings import EntityType
from annie.worker.facts.cast import Cast
from annie.worker.facts.chunking import listed_at, phrase_at
from annie.worker.facts.clauses import Clause
from annie.worker.facts.drafts import Draft
from annie.worker.facts.lexicon import CALLED_IN, ROLES, VENUES
from annie.worker.facts.phrase import Phrase
from annie.worker.facts.referents import Referent, is_former, recall, refer, type_of
from annie.worker.facts.sentences import Sentence
from annie.worker.phrasing import wordset

_KEEPING = wordset("have get adopt rescue welcome")
_CHOOSING = wordset("book reserve choose pick")
# "My project manager" manages a project, and not me.
_OWN_MANAGERS = wordset("new line direct current")


def ties_in(cast: Cast, sentence: Sentence, phrase: Phrase) -> Iterator[Draft]:
    """What a noun phrase says by itself."""
    if phrase.owner:
        yield from ties_in(cast, sentence, phrase.owner)
    yield from _situated(cast, sentence, phrase)
    if phrase.name and phrase.terms:
        found = _tie(cast, sentence, phrase, _names_at(sentence, phrase.name.start, phrase))
        yield from (replace(draft, presupposed=True) for draft in found)
    elif phrase.name and not phrase.name.addressed and sentence.word(phrase.end) in (",", "("):
        role = _role_at(sentence, phrase.end + 1)
        closed = role and sentence.at(role.end).is_mark and sentence.word(role.end + 1) != "and"
        if role and closed and not role.name and not role.is_plural:
            found = _tie(cast, sentence, role, [phrase])
            yield from (replace(draft, presupposed=True) for draft in found)


def _situated(cast: Cast, sentence: Sentence, phrase: Phrase) -> Iterator[Draft]:
    """As in "Casa Lupa in Alfama". A name of one word is too often a chain, or a town."""
    spot, town = phrase.name, sentence.names.get(phrase.end + 1)
    if not (spot and town and sentence.word(phrase.end) == "in" and " " in spot.text):
        return
    if spot.type in ("place", "organisation") and town.type == "place":
        subject, value = cast.named(spot.text, spot.type), cast.named(town.text, "place")
        yield Draft(Referent(subject), "located_in", Referent(value), spot.start, town.end)


def ties_of(cast: Cast, sentence: Sentence, clause: Clause) -> Iterator[Draft]:
    """What a clause says by equating, having or choosing."""
    if clause.verb == "be" and clause.tense in ("present", "formerly"):
        yield from _equated(cast, sentence, clause)
    elif clause.negated or clause.tense in ("unreal", "formerly", "progressive", "future"):
        return
    elif clause.verb in _KEEPING and (clause.tense != "past" or clause.verb != "have"):
        kept = phrase_at(sentence, clause.rest)
        if kept and kept.name and kept.head in ROLES and not kept.owner:
            names = _names_at(sentence, kept.name.start, kept)
            yield from _tie(cast, sentence, replace(kept, owner=clause.subject), names)
    elif clause.verb in _CHOOSING and clause.tense != "present":
        index = sentence.past(clause.rest, "a table at", "us a table at", "a room at", "")
        chosen = phrase_at(sentence, index or clause.rest)
        if chosen and chosen.name and not chosen.terms and chosen.name.type != "person":
            wanted = recall(cast, sentence, clause.subject.start, VENUES)
            yield from _naming(cast, sentence, wanted, chosen)


def _equated(cast: Cast, sentence: Sentence, clause: Clause) -> Iterator[Draft]:
    subject, index = clause.subject, sentence.past(clause.rest, "called", "named")
    is_naming = index is not None or (subject.head == "name" and subject.owner is not None)
    if subject.head == "name" and subject.owner:
        subject = subject.owner
    names = _names_at(sentence, index or clause.rest, subject)
    if names and sentence.word(names[-1].end) in ("today", "tonight"):
        return
    if names and not subject.name:
        if is_naming and not clause.negated:
            subject = _spoken_of(cast, sentence, subject)
        if (is_naming or subject.head in CALLED_IN) and not clause.negated:
            known = refer(cast, sentence, subject, _wanted(subject))
            yield from _naming(cast, sentence, known, names[0])
        yield from _tie(cast, sentence, subject, names)
    elif not subject.terms and (role := _role_at(sentence, clause.rest)) and not role.name:
        yield from _tie(cast, sentence, role, [subject])


def _wanted(phrase: Phrase) -> EntityType:
    return type_of(phrase) or ("person" if phrase.pronoun in ("he", "she") else "topic")


def _spoken_of(cast: Cast, sentence: Sentence, subject: Phrase) -> Phrase:
    """For "I have a dog, and his name is Rex": the speaker's dog."""
    if subject.pronoun not in ("he", "she", "it"):
        return subject
    for _, earlier in zip(range(3), cast.before(sentence, turns=0), strict=False):
        end = subject.start if earlier is sentence else len(earlier.terms)
        for index in range(end - 1, max(end - 25, 0), -1):
            has = earlier.at(index - 1).lemma in _KEEPING and earlier.at(index).tag == "DT"
            ours = not {"i", "we"}.isdisjoint(earlier.words(index - 4, index))
            if has and ours and (kept := phrase_at(earlier, index)) and kept.head in ROLES:
                owner = replace(subject, pronoun="i")
                return replace(subject, pronoun="", owner=owner, terms=kept.terms[-1:])
    return subject


def _role_at(sentence: Sentence, index: int) -> Phrase | None:
    """ "My friend", "one of my friends", or "a friend of mine"."""
    among = sentence.past(index, "one of")
    role = phrase_at(sentence, among or index)
    if role is None or not role.is_person:
        return None
    if among:
        return replace(role, terms=(replace(role.terms[-1], tag="NN"),))
    if not role.owner and (end := sentence.past(role.end, "of mine", "of ours")):
        return replace(role, end=end, determiner="", owner=Phrase(index, index, pronoun="i"))
    return role


def _names_at(sentence: Sentence, index: int, role: Phrase) -> list[Phrase]:
    name = sentence.names.get(index)
    if name is None or (sentence.word(name.end) == "'s" and not role.name):
        return []
    if not role.is_plural:
        return [Phrase(name.start, name.end, name=name)]
    return [one for one in listed_at(sentence, index) if one.name and not one.terms]


def _tie(cast: Cast, sentence: Sentence, role: Phrase, names: list[Phrase]) -> Iterator[Draft]:
    relation = ROLES.get(role.head)
    if is_former(role) or (relation == "boss" and not _OWN_MANAGERS.issuperset(role.modifiers)):
        return
    if relation == "partner" and set(role.modifiers) - {"new", "lovely", "long-term"}:
        relation = "colleague" if "business" in role.modifiers else None
    if relation == "friend" and "furry" in role.modifiers:
        relation = "pet"
    if role.head == "baby":
        relation = None
    owner = role.owner and refer(cast, sentence, role.owner, "person")
    is_theirs = role.determiner == "the" or "new" in role.modifiers
    for name in names:
        person = refer(cast, sentence, name, "person")
        start, end = min(role.start, name.start), max(role.end, name.end)
        if person and relation and owner:
            yield Draft(owner, relation, person, start, end)
        elif person and role.head in CALLED_IN and (role.owner or is_theirs):
            yield Draft(person, "job", role.head, start, end)


def _naming(
    cast: Cast, sentence: Sentence, known: Referent | None, name: Phrase
) -> Iterator[Draft]:
    if known and known.thing.reference == "unnamed" and known.sure:
        named = refer(cast, sentence, name, known.thing.type)
        if named and known.thing.type != "topic":
            yield Draft(known, "named", named, name.start, name.end)
