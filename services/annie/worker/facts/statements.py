"""What a clause states about its subject, by the frames of its verb."""

from collections.abc import Iterator
from dataclasses import replace

from annie.worker.facts.attributes import attributes_of
from annie.worker.facts.cast import Cast
from annie.worker.facts.chunking import phrase_at
from annie.worker.facts.clauses import Clause
from annie.worker.facts.complements import Spot, Value
from annie.worker.facts.drafts import Draft
from annie.worker.facts.frames import FRAMES, FURTHER, Frame
from annie.worker.facts.lexicon import ROLES
from annie.worker.facts.phrase import Phrase
from annie.worker.facts.referents import Referent, refer, type_of
from annie.worker.facts.sentences import Sentence
from annie.worker.facts.ties import ties_of
from annie.worker.facts.values import since
from annie.worker.phrasing import wordset

_TENSES = {
    "state": ("present", "progressive", "formerly"),
    "habit": ("present", "formerly"),
    "change": ("past", "perfect"),
    "end": ("past", "perfect"),
    "origin": ("present", "past", "perfect"),
    "plan": ("progressive",),
    "schedule": ("present", "progressive", "future"),
    "rescheduling": ("present", "past", "perfect", "progressive"),
}
_FOR_THE_MOMENT = wordset("today tonight tomorrow morning afternoon evening weekend moment")
_NO_THINGS = wordset(
    """answer total price cost difference rest problem thing limit amount bill change other one
    ones first second last next minimum maximum average result estimate date day time"""
)
_RESCHEDULING = wordset("move shift change push postpone reschedule book schedule")


def statements_of(cast: Cast, sentence: Sentence, clause: Clause) -> Iterator[Draft]:
    spot = Spot(cast, sentence, clause.rest)
    drafts = (
        list(ties_of(cast, sentence, clause))
        or list(attributes_of(spot, clause))
        or list(_framed(spot, _turned_round(sentence, clause)))
    )
    for draft in drafts:
        start = min(draft.start, clause.subject.start)
        draft = replace(draft, start=start, passing=draft.passing or clause.implied)
        if not clause.negated or draft.denial:
            yield replace(draft, ended=draft.ended or clause.tense == "formerly")
        elif not draft.ended and _retracts(sentence, clause, draft):
            yield replace(draft, ended=True, true_from=None)
    if drafts and not clause.negated:
        yield from _contrasted(cast, sentence, drafts[-1])
    elif drafts and clause.verb == "be":  # "It is not 3 May, it's 4 May."
        for index in range(clause.rest, clause.rest + 8):
            if rest := sentence.past(index, "it 's", "it is", "but"):
                affirmed = replace(clause, rest=rest, adverbs=frozenset())
                yield from statements_of(cast, sentence, affirmed)


def _turned_round(sentence: Sentence, clause: Clause) -> Clause:
    """In the voice that the frames expect: people recommend, and appointments are moved."""
    if clause.verb == "recommend" and clause.passive:
        index = sentence.past(clause.rest, "by", "to me by", "to us by")
        agent = phrase_at(sentence, index) if index else None
        return replace(clause, subject=agent, rest=clause.subject.start) if agent else clause
    moved = phrase_at(sentence, clause.rest) if clause.verb in _RESCHEDULING else None
    if moved is None or (type_of(moved) != "event" and moved.pronoun != "it"):
        return clause
    particular = replace(moved, determiner="the") if moved.determiner else moved
    return replace(clause, subject=particular, rest=moved.end, passive=True)


def _retracts(sentence: Sentence, clause: Clause, draft: Draft) -> bool:
    """A plain "not" in passing only says that something was never so; typed, it corrects."""
    after = " ".join(sentence.words(draft.end, draft.end + 4))
    no_longer = "longer" in clause.adverbs or any(
        words in after for words in ("anymore", "any more", "any longer")
    )
    return clause.tense != "past" and (no_longer or sentence.turn.origin == "owner")


def _contrasted(cast: Cast, sentence: Sentence, draft: Draft) -> Iterator[Draft]:
    """The second half of a correction such as "she likes tea, not coffee"."""
    index = sentence.past(draft.end, ", not", "not", "and not")
    other = phrase_at(sentence, index) if index and sentence.turn.origin == "owner" else None
    if other is None:
        return
    if other.owner and other.head in ROLES and draft.relation in ROLES.values():
        if ROLES[other.head] != draft.relation:
            yield replace(draft, relation=ROLES[other.head], ended=True)
    elif other.name and isinstance(draft.value, Referent):
        if found := refer(cast, sentence, other, draft.value.thing.type):
            yield replace(draft, value=found, ended=True)
    elif other.is_bare and other.terms and isinstance(draft.value, str):
        yield replace(draft, value=other.words, ended=True)


def _framed(spot: Spot, clause: Clause) -> Iterator[Draft]:
    sentence, rest = spot.sentence, clause.rest
    rest += sentence.word(rest) in ("here", "over", "also", "remotely", "part-time", "full-time")
    for link, frame in FRAMES.get(clause.verb, ()):
        denial = bool(clause.negated and frame.denied)
        relation, index = frame.denied if denial else frame.relation, sentence.past(rest, link)
        if not relation or index is None or not _is_timely(sentence, frame, clause):
            continue
        found = list(frame.value(replace(spot, index=index)))
        if found and (subject := _subject(spot, clause.subject, frame)):
            for value in found:
                draft = _draft(spot, clause, frame, subject, value)
                yield replace(draft, relation=value.relation or relation, denial=denial)
            yield from _further(replace(spot, index=found[-1].end), subject, relation)
            return


def _is_timely(sentence: Sentence, frame: Frame, clause: Clause) -> bool:
    after = set(sentence.words(clause.rest, clause.rest + 9))
    if frame.aspect in ("state", "habit"):
        if clause.tense == "perfect":  # "I've worked at Acme" may be long ago.
            return "always" in clause.adverbs or not after.isdisjoint(("since", "for"))
        if clause.tense == "progressive" and not after.isdisjoint(_FOR_THE_MOMENT):
            return False
    if clause.passive and frame.aspect in ("change", "end"):
        return False
    return clause.tense in _TENSES[frame.aspect]


def _subject(spot: Spot, phrase: Phrase, frame: Frame) -> Referent | None:
    if frame.subject in ("person", "household"):
        if phrase.pronoun == "we" and frame.subject == "person":
            return None
        found = refer(spot.cast, spot.sentence, phrase, "person")
        # "You" is as often anyone at all, or half a question.
        return replace(found, sure=False) if found and phrase.pronoun == "you" else found
    is_generic = phrase.is_bare and not (phrase.name or phrase.modifiers or phrase.tail)
    if is_generic or (phrase.is_bare and not type_of(phrase)) or phrase.words in _NO_THINGS:
        return None
    found = refer(spot.cast, spot.sentence, phrase, type_of(phrase) or "topic")
    if found is None or found.thing.type == "person":
        return None
    kind = "place" if found.thing.type == "organisation" else found.thing.type
    return found if frame.subject in ("thing", kind) else None


def _draft(spot: Spot, clause: Clause, frame: Frame, subject: Referent, found: Value) -> Draft:
    began, start = None, clause.subject.start
    if frame.aspect in ("state", "habit", "change", "end"):
        after, lead = spot.sentence.text(found.end, found.end + 7), spot.sentence.text(0, start)
        around = f"{after} , {lead[-30:]}"
        began = since(around, spot.said_at, lasting=frame.aspect in ("state", "habit"))
    passing, ended = frame.passing and began is None, frame.aspect == "end"
    return Draft(subject, frame.relation, found.value, start, found.end, passing, ended, began)


def _further(spot: Spot, subject: Referent, relation: str) -> Iterator[Draft]:
    for first, link, second, reader in FURTHER:
        if relation == first and (index := spot.sentence.past(spot.index, link)):
            for found in reader(replace(spot, index=index)):
                yield Draft(subject, found.relation or second, found.value, spot.index, found.end)
