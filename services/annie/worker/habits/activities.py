"""One name for an activity, however it is put: "went for a run", "ran 5k", "back from my run"."""

import re
from dataclasses import dataclass

from spacy.tokens import Token

from annie.core.household.lexicon import Kind, terms
from annie.core.words import fold
from annie.worker.phrasing import wordset

# Verbs that are an activity by themselves, each with the way that it is usually put.
_PASTIMES = {
    **{verb: f"go for a {verb}" for verb in ("run", "walk", "swim", "hike")},
    **{verb: verb for verb in wordset("cycle meditate pray stretch exercise journal floss nap")},
    **{verb: verb for verb in wordset("garden knit paint dance row climb skate surf study")},
    "workout": "work out",
}
_SAME = {
    "jog": "run", "stroll": "walk", "bike": "cycle", "meditation": "meditate", "prayer": "pray",
    "ring": "call", "rang": "call", "swam": "swim",
    "phone": "call", "practice": "practise", "pill": "tablet", "meds": "tablet",
    "medicine": "tablet", "medication": "tablet",
}  # fmt: skip
_LIGHT = wordset("do have take finish complete play practise")
"""The activity is their object."""
_NOT_DOINGS = wordset(
    """
    be get go come say tell ask answer think know mean guess believe wonder feel want need like love
    hate hope wish see hear notice find realise realize remember forget miss skip lose leave cancel
    postpone avoid stop quit give fail try start begin plan promise decide agree keep put let look
    send check use show mention thank wait talk speak lie expect assume suppose
    """
)
_NOT_THINGS = wordset(
    """
    thing stuff one time idea question chance look lot bit point problem thought feeling day week
    minute second moment way part sense mistake trouble fun job best care plan choice word note
    something nothing everything anything morning evening night today yesterday number name
    """
)
_DISTANCES = wordset("k km kilometre kilometer mile lap length minute hour step marathon home")
_IDIOMS = wordset("out into late over through off low away in behind")
_SESSIONS = wordset("class session practice lesson routine training")
_UNWATCHED = frozenset({Kind.MONEY, Kind.CODE, Kind.WORK, Kind.SECRET, Kind.TROUBLE, Kind.LEGAL})
_HAD = frozenset({Kind.GOOD, Kind.HOME})
_OWN = {"my": "your", "our": "your", "the": "the", "a": "a", "an": "an", "some": "some"}


@dataclass(frozen=True)
class Activity:
    key: str
    """The same for every way of putting it."""
    phrase: str
    """Follows "you usually"."""


def activity_of(verb: Token) -> Activity | None:
    lemma = _lemma(verb)
    objects = [one for one in verb.children if one.dep_ == "dobj" and not _is_extent(one)]
    thing = next(iter(objects), None)
    if lemma == "work" and any(one.lower_ == "out" for one in verb.rights):
        is_solving = thing or any(one.dep_ in ("ccomp", "xcomp") for one in verb.children)
        return None if is_solving else _pastime("workout")
    if lemma == "go":
        return _outing(verb)
    if thing is None:
        return None if any(one.lower_ in _IDIOMS for one in verb.rights) else _pastime(lemma)
    if lemma == "take" and (outing := _object_of(verb, "for") or _object_of(thing, "for")):
        return _doing("walk", thing) if _lemma(outing) == "walk" else None
    if lemma == "have" and not _pastime(_lemma(_head(thing))):  # Coffee, but not a cousin.
        return _named_by(thing, lemma) if terms(thing.text)[0].kind in _HAD else None
    if lemma in _LIGHT:
        return _named_by(thing, "do" if lemma in ("finish", "complete") else verb.lemma_.lower())
    return None if lemma in _NOT_DOINGS else _doing(lemma, thing, verb)


def _named_by(noun: Token, verb: str) -> Activity | None:
    """The activity that a noun stands for, as "the gym" does."""
    head = _head(noun)
    if any(one.lower_ in ("no", "any") for one in noun.lefts):
        return None
    if pastime := _pastime(_lemma(head)):
        return pastime
    return Activity(_lemma(head), f"{verb} {_said(noun)}") if _is_a_thing(noun) else None


def _outing(verb: Token) -> Activity | None:
    for one in verb.rights:
        if one.lower_.endswith("ing") and one.dep_ in ("xcomp", "advcl", "dobj", "acomp"):
            return _pastime(_lemma(one)) or Activity(_lemma(one), f"go {one.lower_}")
    for link in ("for", "on", "to"):
        if place := _object_of(verb, link):
            return _named_by(place, f"go {link}")
    return None


def _doing(lemma: str, thing: Token, verb: Token | None = None) -> Activity | None:
    if not _is_a_thing(thing) or terms(lemma)[0].kind in _UNWATCHED:
        return None
    particles = [one.lower_ for one in verb.children if one.dep_ == "prt"] if verb else []
    act = " ".join([lemma, *particles])
    return Activity(f"{act} {_lemma(thing)}", f"{act} {_said(thing)}")


def _pastime(lemma: str) -> Activity | None:
    stems = (lemma[:-3], lemma[:-4], f"{lemma[:-3]}e") if lemma.endswith("ing") else (lemma,)
    for stem in stems:
        if (key := _SAME.get(stem, stem)) in _PASTIMES:
            return Activity(key, _PASTIMES[key])
    return None


def _object_of(head: Token, link: str) -> Token | None:
    nearby = [
        *head.rights,
        *(one for right in head.rights if right.lower_ == "out" for one in right.rights),
    ]
    return next(
        (c for one in nearby if one.lower_ == link for c in one.rights if c.dep_ == "pobj"), None
    )


def _head(noun: Token) -> Token:
    """Of "yoga class", it is yoga."""
    kinds = [one for one in noun.lefts if one.dep_ in ("compound", "amod") and one.pos_ != "ADJ"]
    return kinds[-1] if kinds and noun.lemma_.lower() in _SESSIONS else noun


def _is_extent(noun: Token) -> bool:
    is_measure = noun.lemma_.lower() in _DISTANCES or noun.text[:1].isdigit()
    return is_measure or noun.lower_ in ("morning", "evening", "afternoon", "today", "yesterday")


def _is_a_thing(noun: Token) -> bool:
    is_noun = noun.pos_ in ("NOUN", "PROPN") and noun.is_alpha and len(noun) < 40
    is_denied = any(one.lower_ in ("no", "any") for one in noun.lefts)
    if not is_noun or is_denied or noun.lemma_.lower() in _NOT_THINGS:
        return False
    return all(term.kind not in _UNWATCHED for term in terms(_said(noun)))


def _said(noun: Token) -> str:
    opening = [_OWN[one.lower_] for one in noun.lefts if one.lower_ in _OWN][:1]
    head = _head(noun)
    name = noun.text if noun.pos_ == "PROPN" else noun.lower_
    said = " ".join([*opening, *[head.lower_] * (head != noun), name])
    return re.sub(r"^an? (\w)", lambda one: f"a{'n' * (one[1] in 'aeiou')} {one[1]}", said)


def _lemma(token: Token) -> str:
    lemma = fold(token.lemma_)
    return _SAME.get(token.lower_) or _SAME.get(lemma, lemma)
