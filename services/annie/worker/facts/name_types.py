"""What a name is the name of. The parser mistypes names it has not met, so syntax outvotes it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from annie.core.wire.findings import EntityType
from annie.core.words import fold
from annie.worker.facts.lexicon import (
    CALLED_IN,
    COUNTRIES_AND_CITIES,
    EVENTS,
    FEMALE,
    GREETINGS,
    HOLIDAYS,
    INTERJECTIONS,
    MALE,
    NAME_HEADS,
    NEVER_NAMES,
    ROLES,
    TITLES,
    VENUES,
)
from annie.worker.facts.sentences import Name, Sentence
from annie.worker.phrasing import wordset

Vote = tuple[EntityType, float]

_ENOUGH, _FIRM = 1.5, 4
_LABELS: dict[str, Vote] = {
    "PERSON": ("person", 1.2),
    "GPE": ("place", 1.2),
    "LOC": ("place", 1.2),
    "FAC": ("place", 1.2),
    "ORG": ("organisation", 0.6),
    "EVENT": ("event", 1.2),
    "WORK_OF_ART": ("topic", 1.2),
}
_PEOPLE_DO = wordset(
    """say tell ask think know want like love hate feel mention promise agree suggest recommend call
    text write reply bring come wonder hope believe forget remember marry eat sleep wake cook"""
)
_DONE_TO_PEOPLE = wordset(
    "tell ask call ring text email message meet thank invite remind marry owe send give help drop"
)
_SAID_TO = wordset("talk speak say send give write reply explain marry listen forward lend")
_GOING = wordset(
    "go come move fly drive travel trip flight train return back visit way ticket head relocate"
)
_WORKING = wordset("work job intern internship interview position role offer contract")
_EATING = wordset("dinner lunch breakfast brunch eat table drink coffee meet stay party")
_ENJOYED = wordset("read watch play book movie film series game novel album song project")
_PLACES = VENUES | wordset("place town village city")
_OF_A_PLACE = VENUES | wordset("trip conference office branch flight airport visit")
_COMPANIES = wordset("company startup firm agency school band charity")


def typed(name: Name, sentence: Sentence, voices: frozenset[str]) -> Name:
    addressed = _is_addressed(name, sentence, voices)
    totals: dict[EntityType, float] = defaultdict(float)
    for kind, weight in (
        *_own_words(name, sentence, voices),
        *_what_precedes(name, sentence),
        *_what_follows(name, sentence),
    ):
        totals[kind] += weight
    totals["person"] += 2 * addressed
    kind = max(totals, key=totals.__getitem__)
    weight = totals[kind] - _doubt(name, sentence)
    found = kind if weight >= _ENOUGH else None
    return replace(name, type=found, firm=weight >= _FIRM, addressed=addressed)


def _doubt(name: Name, sentence: Sentence) -> float:
    first = sentence.at(name.start)
    if name.end - name.start > 1:
        return 0 if first.known and name.start == 0 else -0.4
    if name.text.isupper():
        return 1.5
    if name.start == 0 and first.known and fold(name.text) not in COUNTRIES_AND_CITIES:
        return 2
    if name.start == 0 or sentence.at(name.start - 1).tag == "DT":
        return 0.5 if first.tag == "NNP" else 1
    return -0.3 if first.tag == "NNP" else 0.3


def _is_addressed(name: Name, sentence: Sentence, voices: frozenset[str]) -> bool:
    before, after = sentence.at(name.start - 1), sentence.at(name.end)
    if before.word in GREETINGS or sentence.words(name.start - 2, name.start) == ["thank", "you"]:
        return after.word != "'s"
    known = sentence.word(name.start) in voices
    if before.word == "," and after.is_mark:
        earlier = sentence.at(name.start - 2)
        return known or earlier.word in INTERJECTIONS or earlier.tag in ("PRP", "JJ", "RB", "UH")
    if before.word in INTERJECTIONS or not before.word:
        opening = sentence.words(name.end, name.end + 3)
        return (
            (known and after.word == ",")
            or ("you" in opening and after.tag in (",", "MD"))
            or (bool(before.word) and after.word in ("i", "you"))
        )
    return False


def _own_words(name: Name, sentence: Sentence, voices: frozenset[str]) -> Iterator[Vote]:
    words = sentence.words(name.start, name.end)
    if words[0] in TITLES or voices.issuperset(words):
        yield "person", 6
    head = (
        words[0]
        if "of" in words
        or words[0] in ("lake", "mount", "cafe", "hotel", "casa", "chez", "trattoria", "osteria")
        else words[-1]
    )
    if words[0] in HOLIDAYS:
        yield "event", 4
    if head in NAME_HEADS and len(words) > 1:
        yield cast(EntityType, NAME_HEADS[head]), 4
    if fold(name.text) in COUNTRIES_AND_CITIES:
        yield "place", 2.5
    if vote := _LABELS.get(sentence.at(name.end - 1).label):
        yield vote[0], vote[1] * (1 if _is_label_credible(vote[0], name, sentence) else 0.5)
    if "of" in words:
        yield "topic", 2


def _is_label_credible(kind: EntityType, name: Name, sentence: Sentence) -> bool:
    """The parser knows famous places, and takes most other strange words for people."""
    terms = sentence.terms[name.start : name.end]
    if kind == "place":
        return terms[-1].known
    is_topic = sentence.word(name.start - 1) in ("for", "about", "before", "after", "on", "in")
    is_phrase = len(terms) > 1 and all(term.known for term in terms)
    return kind != "person" or not (_is_modifier(name, sentence) or is_topic or is_phrase)


def _is_modifier(name: Name, sentence: Sentence) -> bool:
    after = sentence.at(name.end)
    return after.tag in ("NN", "NNS", "CD") and after.word not in NEVER_NAMES


def _what_precedes(name: Name, sentence: Sentence) -> Iterator[Vote]:
    before = sentence.at(name.start - 1)
    lead = {term.lemma for term in sentence.terms[max(name.start - 4, 0) : name.start]}
    noun = sentence.at(name.start - 2) if before.word in ("called", "named") else before
    if noun.lemma in ROLES or noun.lemma in CALLED_IN:
        yield "person", 4
    elif before.word == "is" and sentence.at(name.start - 2).lemma in ROLES:
        yield "person", 6 * (sentence.word(name.end) != "'s" and " " in name.text)
    elif noun is not before and (noun.lemma in _PLACES or noun.lemma in _COMPANIES):
        yield "place" if noun.lemma in _PLACES else "organisation", 4
    elif before.lemma in ("book", "reserve") and before.tag.startswith("V"):
        yield "place", 2
    elif noun.lemma in _ENJOYED or (before.word in '"“' and sentence.word(name.end) in '"”'):
        yield "topic", 2.5 * (bool(before.word) and bool(noun.word))
    elif before.lemma in _DONE_TO_PEOPLE and before.tag.startswith("V"):
        yield "person", 2
    elif _is_introduced(name, sentence):
        yield "person", 1.5
    elif before.word in ("the", "a", "an"):
        yield "person", -2
    elif sentence.word(name.end) != "'s" and not _is_modifier(name, sentence):
        yield from _preposition(before.lemma, lead, sentence.at(name.start - 2).lemma)


def _is_introduced(name: Name, sentence: Sentence) -> bool:
    lead = " ".join(sentence.words(name.start - 2, name.start))
    return (
        lead in ("i am", "this is", "name is", "name 's", "it 's") and sentence.at(name.end).is_mark
    )


def _preposition(word: str, lead: set[str], governor: str) -> Iterator[Vote]:
    if word in ("at", "for", "from") and governor in _WORKING:
        yield "organisation", 1 if word == "for" else 3
    elif word == "at":
        yield "place" if lead & _EATING else "organisation", 1.3
    elif word in ("in", "near", "around"):
        yield "place", 1.7
    elif word == "to" and governor in _SAID_TO:
        yield "person", 2
    elif (word in ("to", "from") and lead & _GOING) or word == "visit":
        yield "place", 1.1 if word == "visit" else 2
    elif word == "from" and lead & {"originally", "bear", "born"}:
        yield "place", 2
    elif (
        word == "join"
        or (word == "to" and governor == "welcome")
        or (word == "from" and governor in ("here", "call"))
    ):
        yield "organisation", 1.3
    elif word == "with" or (word == "and" and governor in ("i", "me", "you")):
        yield "person", 1


def _is_someones_kin(sentence: Sentence, index: int) -> bool:
    role = index + (2 if sentence.word(index + 1) == "'s" else 1)
    return sentence.at(role - 1).tag in ("PRP$", "POS") and sentence.word(role) in FEMALE | MALE


def _what_follows(name: Name, sentence: Sentence) -> Iterator[Vote]:
    after, then = sentence.at(name.end), sentence.at(name.end + 1)
    if after.word in ("uncle", "aunty", "auntie", "ji", "san"):
        yield "person", 4
    elif after.word == "'s":
        is_personal = then.lemma in ROLES or then.lemma in EVENTS or then.lemma in _PEOPLE_DO
        yield "person", 3 if is_personal else 1.4
    elif after.word == "is" and _is_someones_kin(sentence, name.end + 1):
        yield "person", 3.5
    elif after.lemma in _OF_A_PLACE:
        yield "place", 1.5 * (" " not in name.text)
    elif after.word == "in" and name.end + 1 < len(sentence.terms) and " " in name.text:
        yield "place", 1.2 * then.text.istitle()
    elif (after.word == "and" and then.word in ("i", "me")) or after.word == "here":
        yield "person", 3
    elif sentence.at(name.start - 1).tag not in ("IN", "TO", "DT"):
        verb = then if after.tag in ("MD", "RB") or after.lemma in ("be", "have") else after
        is_strange = not (sentence.at(name.start).known or name.text.endswith("ing"))
        if verb.lemma in _PEOPLE_DO and verb.tag.startswith("V"):
            yield "person", 2
        elif after.word == "," and then.word in ("he", "she", "who", "my"):
            yield "person", 1
        elif is_strange and after.tag in ("VBZ", "VBD", "MD"):
            yield "person", 1.2
