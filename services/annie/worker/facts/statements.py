"""What a clause states about its subject, by the frames of its verb."""

from collections.abc import Iterator
from dataclasses import replace

from annie.core.relations import RELATIONS
from annie.worker.facts import complements as read
from annie.worker.facts.cast import Cast
from annie.worker.facts.clauses import Clause
from annie.worker.facts.complements import Spot, Value
from annie.worker.facts.drafts import Draft
from annie.worker.facts.frames import ATTRIBUTES, FRAMES, Frame
from annie.worker.facts.lexicon import ROLES, TRADES
from annie.worker.facts.phrases import Phrase, phrase_at
from annie.worker.facts.referents import Referent, refer, type_of
from annie.worker.facts.sentences import Sentence
from annie.worker.facts.ties import ties_of
from annie.worker.facts.values import since

_TENSES = {
    "state": ("present", "progressive", "perfect", "formerly"),
    "habit": ("present", "formerly"),
    "change": ("past", "perfect"),
    "end": ("past", "perfect"),
    "origin": ("present", "past", "perfect"),
    "plan": ("past", "perfect", "progressive"),
}
_PHONES = {"phone", "mobile", "cell", "new"}


def statements_of(cast: Cast, sentence: Sentence, clause: Clause) -> Iterator[Draft]:
    drafts = (
        list(ties_of(cast, sentence, clause))
        or list(_attribute(cast, sentence, clause))
        or list(_framed(cast, sentence, clause))
    )
    for draft in drafts:
        start = min(draft.start, clause.subject.start)
        draft = replace(draft, start=start, passing=draft.passing or clause.implied)
        if draft.relation in ("avoids", "dislikes") and clause.verb not in ("hate", "dislike"):
            yield draft
        elif not clause.negated:
            yield replace(draft, ended=draft.ended or clause.tense == "formerly")
        elif not draft.ended and _retracts(sentence, clause, draft):
            yield replace(draft, ended=True, true_from=None)
    if drafts and not clause.negated:
        yield from _denied(cast, sentence, clause, drafts[-1])


def _retracts(sentence: Sentence, clause: Clause, draft: Draft) -> bool:
    """A plain "not" in passing only says that something was never so; typed, it corrects."""
    after = " ".join(sentence.words(draft.end, draft.end + 4))
    no_longer = "longer" in clause.adverbs or any(
        words in after for words in ("anymore", "any more", "any longer")
    )
    return clause.tense != "past" and (no_longer or sentence.turn.origin == "owner")


def _denied(cast: Cast, sentence: Sentence, clause: Clause, draft: Draft) -> Iterator[Draft]:
    """The second half of "she likes tea, not coffee"."""
    index = sentence.past(draft.end, ", not", "not", "and not")
    if index is None or sentence.turn.origin != "owner" or RELATIONS[draft.relation].single:
        if index is None or not isinstance(draft.value, Referent) or draft.relation not in _TIES:
            return
    other = phrase_at(sentence, index)
    if other and other.owner and other.head in ROLES and draft.relation in _TIES:
        yield replace(draft, relation=ROLES[other.head], ended=True)
    elif other and other.name and isinstance(draft.value, Referent):
        if found := refer(cast, sentence, other, draft.value.thing.type):
            yield replace(draft, value=found, ended=True)
    elif other and other.is_bare and other.terms and isinstance(draft.value, str):
        yield replace(draft, value=other.words, ended=True)


_TIES = frozenset(ROLES.values())


def _attribute(cast: Cast, sentence: Sentence, clause: Clause) -> Iterator[Draft]:
    subject, spot = clause.subject, Spot(cast, sentence, clause.rest)
    if clause.verb == "have" and clause.tense == "present":
        yield from _had(spot, clause)
    if clause.verb != "be" or clause.tense != "present":
        return
    if subject.pronoun == "it" and (said := phrase_at(sentence, clause.rest)):
        # "It's Mira's birthday on Friday."
        subject, spot = said, Spot(cast, sentence, said.end)
    head = "email" if "email" in subject.modifiers else subject.head
    if "favourite" in subject.modifiers:
        relation, reader = "likes", read.pastimes
    elif head in ATTRIBUTES and (head != "number" or _PHONES.issuperset(subject.modifiers)):
        relation, reader = ATTRIBUTES[head]
    else:
        return
    if subject.owner and (whose := refer(cast, sentence, subject.owner, "person")):
        for found in reader(spot):
            yield Draft(whose, relation, found.value, subject.start, found.end)


def _had(spot: Spot, clause: Clause) -> Iterator[Draft]:
    """ "Mia has a nut allergy", and "I have a dentist appointment on Friday"."""
    had = phrase_at(spot.sentence, spot.index)
    whose = had and refer(spot.cast, spot.sentence, clause.subject, "person")
    if not had or not whose:
        return
    nouns = [term.word for term in had.terms[:-1] if term.tag.startswith("NN")]
    if had.head == "allergy" and nouns:
        yield Draft(whose, "allergic_to", " ".join(nouns), had.start, had.end)
    elif type_of(had) == "event" and not had.name:
        owned = replace(had, determiner="", owner=clause.subject)
        if event := refer(spot.cast, spot.sentence, owned, "event"):
            for found in read.when(replace(spot, index=had.end)):
                yield Draft(event, found.relation, found.value, had.start, found.end)


def _framed(cast: Cast, sentence: Sentence, clause: Clause) -> Iterator[Draft]:
    for link, frame in FRAMES.get(clause.verb, ()):
        relation = frame.denied if clause.negated and frame.denied else frame.relation
        index = _after(sentence, clause.rest, link)
        if not relation or index is None or not _is_timely(frame, clause):
            continue
        spot = Spot(cast, sentence, index)
        found = list(frame.value(spot))
        if found and (subject := _subject(spot, clause.subject, frame)):
            for value in found:
                yield _draft(spot, clause, frame, subject, replace(value, relation=value.relation or relation))
            yield from _further(spot, subject, relation, found[-1])
            return


def _is_timely(frame: Frame, clause: Clause) -> bool:
    if clause.passive and frame.subject != "event" and frame.aspect not in ("origin", "state"):
        return False
    return clause.tense in _TENSES[frame.aspect]


def _after(sentence: Sentence, index: int, link: str) -> int | None:
    """Past the `link`, and any adverb beside it."""
    index += sentence.word(index) in ("here", "over", "remotely", "part-time", "full-time", "now")
    return sentence.past(index, link)


def _subject(spot: Spot, phrase: Phrase, frame: Frame) -> Referent | None:
    if frame.subject in ("person", "household"):
        if phrase.pronoun == "we" and frame.subject == "person":
            return None
        found = refer(spot.cast, spot.sentence, phrase, "person")
        # "You" is as often anyone at all, or half a question.
        return replace(found, sure=False) if found and phrase.pronoun == "you" else found
    if phrase.is_bare and not phrase.name and not (phrase.modifiers and type_of(phrase)):
        return None
    found = refer(spot.cast, spot.sentence, phrase, type_of(phrase) or "topic")
    if found is None or found.thing.type == "person":
        return None
    return found if frame.subject in ("thing", found.thing.type) else None


def _draft(spot: Spot, clause: Clause, frame: Frame, subject: Referent, found: Value) -> Draft:
    began = None
    if frame.subject in ("person", "household") and frame.aspect != "origin":
        lead = spot.sentence.text(max(clause.subject.start - 4, 0), clause.subject.start)
        around = f"{spot.sentence.text(found.end, found.end + 7)} , {lead}"
        began = since(around, spot.said_at, lasting=frame.aspect == "state")
    passing, ended = frame.passing or found.passing, frame.aspect == "end"
    start = clause.subject.start
    return Draft(subject, found.relation, found.value, start, found.end, passing, ended, began)


def _further(spot: Spot, subject: Referent, relation: str, last: Value) -> Iterator[Draft]:
    """A second value in the same clause: "a nurse at St Mary's", "at Acme as a designer"."""
    for first, link, second, reader in _FURTHER:
        if relation == first and (index := spot.sentence.past(last.end, link)):
            for found in reader(replace(spot, index=index)):
                yield Draft(subject, found.relation or second, found.value, spot.index, found.end)


_FURTHER = (
    ("job", "at", "works_at", read.name("organisation")),
    ("works_at", "as", "job", read.one_of(TRADES, counted=True)),
    ("studies", "at", "studies_at", read.name("organisation")),
    ("venue", "", "date", read.when),
)
