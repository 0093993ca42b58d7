"""Clauses that say something was done, called off or put off."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import Literal

from spacy.tokens import Span, Token

from annie.core.dates import When
from annie.worker.phrasing import wordset
from annie.worker.promises import tidings
from annie.worker.promises.lexicon import ERRANDS, FILLERS, GIVING, PAYING
from annie.worker.promises.speech import Speech, is_person, only_fillers

Outcome = Literal["kept", "cancelled", "moved"]
Side = Literal["promiser", "promisee", "either", "anyone"]

RECEIVING = wordset("get receive collect pick see read try use open watch enjoy")
_IS = ("'s", "’s")
_LONGEST_CLAUSE = 25
_SET_PHRASES: tuple[tuple[re.Pattern[str], Outcome, Side], ...] = (
    (tidings.PUTS_OFF, "moved", "anyone"),
    (tidings.RELEASES, "cancelled", "promisee"),
    (tidings.WITHDRAWS, "cancelled", "promiser"),
    (tidings.IS_OFF, "cancelled", "anyone"),
    (tidings.THANKS, "kept", "promisee"),
    (tidings.PRESENTS, "kept", "promiser"),
    (tidings.IS_THERE, "kept", "either"),
    (tidings.IS_READY, "kept", "either"),
)


@dataclass(frozen=True)
class Report:
    outcome: Outcome
    side: Side
    """Who must have said it, for it to count."""
    clause: Span
    verb: str = ""
    """Empty if the words would fit any act: "thanks for", "it's done"."""
    doer: str = ""
    """Someone other than the speaker or hearer, who is said to have done it."""
    when: When | None = None


def may_report(text: str) -> bool:
    """Cheap enough to ask of every turn."""
    patterns = (tidings.PAST_FORM, *(pattern for pattern, _, _ in _SET_PHRASES))
    return any(pattern.search(text) for pattern in patterns)


def may_confirm(question: str, answer: str) -> bool:
    return bool(tidings.YES.match(answer) and tidings.DID_YOU.search(question))


def reports(speech: Speech) -> Iterator[Report]:
    for clause in _clauses(speech):
        if not tidings.QUESTION.match(clause.text) and clause[-1].text != "?":
            yield from _set_phrases(speech, clause)
            yield from filter(None, (_deed(clause, token) for token in clause))
            if phoned := tidings.PHONED.search(clause.text):
                whom = speech.between(clause.start_char + phoned.end(), clause.end_char)
                yield Report("kept", "promiser", whom or clause, "call")


def handover(speech: Speech) -> Report | None:
    """A thing is handed over with its bare name: "your ladder, sir"."""
    clause = next((one for one in _clauses(speech) if not only_fillers(one)), None)
    if clause is None or not any(map(speech.is_telling, clause)):
        return None
    has_verb = any(token.pos_ in ("VERB", "AUX") for token in clause)
    return None if has_verb else Report("kept", "promiser", clause, "bring")


def may_hand_over(text: str) -> bool:
    if "?" in text or not tidings.OPENS_WITH_A_THING.match(text):
        return False
    return not tidings.UNREAL.search(text)


def confirmation(question: Speech, answer: Speech) -> Report | None:
    """A yes to "did you pay it?"."""
    asked = tidings.DID_YOU.search(question.turn.text)
    verb = question.verb_from(asked.end()) if asked else None
    first = answer.sentences[0]
    if verb is None or tidings.UNREAL.search(first.text):
        return None
    return Report("kept", "promiser", first[:1], _lemma(verb))


def _clauses(speech: Speech) -> Iterator[Span]:
    for sentence in speech.sentences:
        start = sentence.start
        for token in sentence[1:]:
            if _ends_before(token, speech.doc[start : token.i]):
                yield speech.doc[start : token.i]
                start = token.i
        yield speech.doc[start : sentence.end]


def _ends_before(token: Token, clause: Span) -> bool:
    last = clause[-1]
    if last.text in ",;":
        return clause[0].lower_ not in ("if", "once", "when", "unless")
    has_new_subject = token.lower_ in ("i", "we") and len(clause) > 3 and last.pos_ != "SCONJ"
    return (
        has_new_subject or token.lower_ in ("but", "because", "so") or len(clause) > _LONGEST_CLAUSE
    )


def _set_phrases(speech: Speech, clause: Span) -> Iterator[Report]:
    whens = [when for when in speech.whens if clause.start_char <= when.start < clause.end_char]
    for pattern, outcome, side in _SET_PHRASES:
        if not (found := pattern.search(clause.text)):
            continue
        lead, rest = clause.text[: found.start()], clause.text[found.end() :]
        if outcome == "moved":
            if whens and whens[-1].names_day and not tidings.NEGATION.search(lead):
                yield Report(outcome, side, clause, when=whens[-1])
        elif tidings.UNREAL.search(lead):
            continue
        elif outcome == "cancelled" and not tidings.FOR_NOW.search(rest):
            verb = speech.verb_from(clause.start_char + found.end()) if side == "promiser" else None
            lemma = "" if verb is None else verb.lemma_.lower()
            yield Report(outcome, side, clause, lemma, when=next(iter(whens), None))
        elif side == "either" and _is_of_a_person(clause):
            continue
        elif outcome == "kept" and not tidings.IN_PROSPECT.search(rest):
            yield Report(outcome, side, clause, "finish" if pattern is tidings.IS_READY else "")


def _is_of_a_person(clause: Span) -> bool:
    """That Jo "is back", or "is ready", says nothing of any thing."""
    return any(is_person(one) and verb.pos_ == "AUX" for one, verb in pairwise(clause))


def _deed(clause: Span, token: Token) -> Report | None:
    """A verb in the past, the perfect or the passive, that is asserted."""
    lead, rest = token.doc[clause.start : token.i], token.doc[token.i + 1 : clause.end]
    if not _is_past(token, lead) or tidings.UNREAL.search(lead.text):
        return None
    verb = "read" if tidings.PERUSED.match(f"{token} {rest}") else _lemma(token)
    is_intent = rest.text.startswith("to ") and rest[1].pos_ in ("VERB", "AUX")
    if is_intent or tidings.IN_VAIN.search(rest.text):
        return None
    subjects = [t for t in lead if t.dep_ in ("nsubj", "nsubjpass") or t.lower_ in ("i", "we")]
    is_passive = _is_passive(verb, lead, rest)
    if is_passive or not subjects or subjects[-1].lower_ in ("i", "we"):
        side: Side = "either" if is_passive else "promiser"
        return Report("kept", "anyone" if verb in RECEIVING else side, clause, verb)
    subject = subjects[-1]
    if subject.lower_ == "you":
        return Report("kept", "promisee", clause, verb)
    if verb == "go" and rest.text.startswith(("to ", "out", "off", "through")):
        return Report("kept", "promiser", clause, "send")
    if verb in ("arrive", "come", "land") and not (subject.is_title and is_person(subject)):
        return Report("kept", "promisee", clause)
    return Report("kept", "anyone", clause, verb, doer=subject.text)


def _is_passive(verb: str, lead: Span, rest: Span) -> bool:
    """Such as "it's been sent", or the shorthand "invoice sent"."""
    follows_a_thing = any(token.pos_ == "NOUN" and not is_person(token) for token in lead[-1:])
    is_shorthand = follows_a_thing and verb in GIVING | PAYING | {"receive"} and only_fillers(rest)
    since_a_noun = takewhile(lambda token: token.pos_ != "NOUN", reversed(lead[-3:]))
    return is_shorthand or any(t.lemma_ == "be" or t.lower_ in _IS for t in since_a_noun)


def _is_past(token: Token, lead: Span) -> bool:
    if not tidings.PAST_FORM.fullmatch(token.text):
        return False
    # The parser takes the first word of "Booked the table" for a name or an adjective.
    is_first = all(
        t.is_punct or t.lower_ in FILLERS | {"already", "finally", "and", "all"} for t in lead
    )
    if is_first and token.lower_ != _lemma(token):
        return True
    is_last = token.i + 1 == len(token.doc) or token.nbor().is_punct
    if is_last and lead[-1:].text in _IS:
        return True  # Nor is the "'s" of "chain's fixed" a possessive.
    return token.tag_ in ("VBD", "VBN") and token.dep_ not in ("amod", "acl", "relcl")


def _lemma(token: Token) -> str:
    word = token.lower_
    guesses = (word, word[:-1], word[:-2], word[:-3], f"{word[:-3]}y")
    regular = next((guess for guess in guesses if guess in ERRANDS), token.lemma_.lower())
    return tidings.IRREGULAR.get(word, regular)
