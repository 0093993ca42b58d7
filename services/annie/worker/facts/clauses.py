"""Who does what in a sentence: each subject with its verb."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from annie.worker.facts.phrase import Phrase
from annie.worker.facts.sentences import Sentence, Term
from annie.worker.phrasing import wordset

Tense = Literal["present", "progressive", "perfect", "past", "formerly", "future", "unreal"]

_AUXILIARIES = {
    **dict.fromkeys(["am", "is", "are", "was", "were", "be", "been", "being", "'s"], "be"),
    **dict.fromkeys(["have", "has", "had"], "have"),
    **dict.fromkeys(["do", "does", "did"], "do"),
}
_ADVERBS = wordset(
    """not never no longer also just still now really actually always usually only absolutely
    totally finally recently currently already originally definitely both all even so very quite
    severely highly badly officially probably apparently maybe much generally normally almost"""
)
# Participles that follow "be" as an adjective would.
_STATES = wordset("married engaged based born called named located interested obsessed")
_DONE_TO = wordset("moved pushed postponed rescheduled changed shifted brought promoted diagnosed")
_MODALS = wordset("can could would should might may must shall ought")
_ABLE = wordset("stand eat speak drink tolerate")
_LEMMAS = {"lives": "live", "left": "leave", "got": "get", "studies": "study"}
_BEFORE_NO_SUBJECT = wordset(
    """of for with at in on to from about by like than or nor do does did am is are was were can
    could would should will has have let make help"""
)


@dataclass(frozen=True, slots=True)
class Clause:
    subject: Phrase
    verb: str
    """A lemma."""
    tense: Tense
    rest: int
    """Where what follows the verb begins."""
    adverbs: frozenset[str] = frozenset()
    passive: bool = False
    implied: bool = False
    """Its subject was left out: "Just moved to Porto"."""

    @property
    def negated(self) -> bool:
        return not self.adverbs.isdisjoint(("not", "never", "no"))


def clauses_of(sentence: Sentence, phrases: Sequence[Phrase]) -> Iterator[Clause]:
    opening = _predicate(sentence, Phrase(0, 0, pronoun="i"), 0)
    subjects = {phrase.start: phrase for phrase in phrases}
    ends = {phrase.end: phrase for phrase in phrases}
    latest = None
    if opening and opening.tense == "past" and 0 not in subjects:
        yield (latest := replace(opening, implied=True))
    beside: Phrase | None = None
    for index in range(len(sentence.terms)):
        clause = None
        if phrase := subjects.get(index):
            aside = beside and phrase.is_person and index == beside.end + 1
            if aside and beside and sentence.word(phrase.end) == ",":
                clause = _predicate(sentence, beside, phrase.end + 1)
            else:
                clause = _of_subject(sentence, phrase)
            named = phrase.name and not phrase.name.addressed
            beside = phrase if named and sentence.word(phrase.end) == "," else None
        elif latest and _goes_on(sentence, latest, index) and index + 1 not in subjects:
            clause = _predicate(sentence, latest.subject, index + 1)
            # After "I want to go and live in Rome", the second verb is no freer than the first.
            bound = "to" in sentence.words(latest.rest, latest.rest + 1) or latest.negated
            if (
                bound
                or latest.tense in ("unreal", "formerly", "future")
                or index - latest.rest > 10
            ):
                clause = None
        if clause:
            yield (latest := clause)
            if partner := _partner(sentence, clause, ends):
                yield replace(clause, subject=partner)


def _goes_on(sentence: Sentence, clause: Clause, index: int) -> bool:
    """Whether another verb of the same subject may follow: after "and", or a relative clause."""
    is_relative = sentence.past(clause.subject.end, ", who") is not None
    return sentence.word(index) in ("and", "but") or (is_relative and sentence.word(index) == ",")


def _partner(sentence: Sentence, clause: Clause, ends: dict[int, Phrase]) -> Phrase | None:
    """The first subject of "Ines and I live in Lisbon"."""
    joint = clause.subject.start - 1
    first = ends.get(joint) if sentence.word(joint) == "and" and clause.verb != "be" else None
    opens = first and first.start == 0 and (first.name or first.is_person)
    return first if opens else None


def _of_subject(sentence: Sentence, phrase: Phrase) -> Clause | None:
    relative = sentence.past(phrase.end, ", who", "who", ", which")
    if relative is not None and not phrase.pronoun:
        return _predicate(sentence, phrase, relative)
    before = sentence.word(phrase.start - 1)
    if before in _BEFORE_NO_SUBJECT and not (before == "like" and phrase.pronoun == "i"):
        return None
    closes_aside = phrase.name and phrase.terms and sentence.word(phrase.end) == ","
    return _predicate(sentence, phrase, phrase.end + bool(closes_aside))


def _predicate(sentence: Sentence, subject: Phrase, index: int) -> Clause | None:
    helpers: list[Term] = []
    adverbs: set[str] = set()
    for _ in range(10):
        term = sentence.at(index)
        if sentence.past(index, "used to") and not helpers:
            helpers.append(term)
            index += 1
        elif term.word == "got" and sentence.word(index + 1) in _DONE_TO:
            # "It got moved" is "it has been moved".
            helpers += [replace(term, word="has"), replace(term, word="been")]
        elif term.word in _ADVERBS or (term.tag == "RB" and term.word.endswith("ly")):
            adverbs.add(term.word)
        elif term.word in _AUXILIARIES or term.tag == "MD":
            helpers.append(term)
        else:
            break
        index += 1
    term = sentence.at(index)
    last = _AUXILIARIES.get(helpers[-1].word) if helpers else None
    if last in ("be", "have") and not _is_participle(term):
        verb, lemma = helpers.pop(), last
    elif term.word.isalpha() and index not in sentence.names:
        verb, lemma, index = term, _LEMMAS.get(term.word, term.lemma), index + 1
    else:
        return None
    if lemma == "have" and helpers and helpers[0].word == "can":
        lemma = "tolerate"  # "He can't have dairy", unlike "we don't have milk".
    tense = _tense([helper.word for helper in helpers], verb, lemma)
    if adverbs & {"almost", "nearly", "hardly", "rarely", "ideally", "hopefully"}:
        tense = "unreal"
    if lemma == "get" and tense == "perfect":
        lemma, tense = "have", "present"
    passive = last == "be" and verb.tag == "VBN" and lemma != "be"
    return Clause(subject, lemma, tense, index, frozenset(adverbs), passive)


def _is_participle(term: Term) -> bool:
    inflected = term.tag in ("VBG", "VBN", "VBD") or term.word in ("got", "working", "living")
    return inflected and term.word not in _STATES


def _tense(helpers: list[str], verb: Term, lemma: str) -> Tense:
    first = helpers[0] if helpers else verb.word
    if first == "used" and helpers:
        return "formerly"
    if first == "will":
        return "future"
    # Only "I can't stand it" and "I can't eat it" state anything with a modal.
    if first in _MODALS and not (first == "can" and lemma in _ABLE):
        return "unreal"
    if first in ("was", "were", "had", "did"):
        return "past"
    if verb.word.endswith("ing") and lemma != verb.word:
        return "present" if "been" in helpers else "progressive" if helpers else "unreal"
    if helpers:
        has = (
            first in ("have", "has") or "been" in helpers or (first == "'s" and lemma != "schedule")
        )
        return "perfect" if has or lemma in ("move", "push", "postpone") else "present"
    plain = verb.word in _AUXILIARIES or verb.word == lemma or verb.word.endswith("s")
    return "present" if plain and lemma != "quit" else "past"
