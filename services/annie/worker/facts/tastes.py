"""Reading what someone likes, avoids or recommends: only things in general, or with a name."""

from collections.abc import Iterator
from dataclasses import replace

from annie.core.words import FUNCTION_WORDS
from annie.worker.facts.chunking import listed_at, phrase_at
from annie.worker.facts.complements import Spot, Value, is_whole, name_at
from annie.worker.facts.domains import MANNERS, SERVED
from annie.worker.facts.lexicon import EVENTS, VENUES, WEEKDAYS
from annie.worker.facts.phrase import Phrase
from annie.worker.facts.referents import refer, type_of
from annie.worker.facts.sentences import Sentence
from annie.worker.phrasing import wordset

_EMPTY_NOUNS = wordset(
    """thing stuff one idea way lot kind sort type bit time moment part people everything anything
    something nothing everyone someone anyone other more most much option both ya u y'all"""
)
# "I love hearing that" is politeness, and "I like to think so" a hedge.
_LIGHT_VERBS = wordset(
    """be have get see hear know feel do make take give spend find think talk try use say look
    share help keep bring put come show chat go tell ask start add point call interrupt believe
    admit break bother"""
)


def things(spot: Spot) -> Iterator[Value]:
    """Such as "olives and capers", but not "the olives" on this table."""
    sentence = spot.sentence
    for phrase in listed_at(sentence, spot.index):
        if not phrase.is_bare or not _is_general(sentence, phrase):
            return
        if phrase.terms:
            yield Value(phrase.words, phrase.end)
        elif phrase.name and (phrase.name.type not in ("person", None) or " " in phrase.name.text):
            kind = phrase.name.type
            found = kind not in ("person", None) and refer(
                spot.cast, sentence, phrase, kind or "topic"
            )
            yield Value(found or phrase.name.text, phrase.end)


def _is_general(sentence: Sentence, phrase: Phrase) -> bool:
    first = phrase.terms[0] if phrase.terms else sentence.at(phrase.start)
    is_empty = phrase.head in _EMPTY_NOUNS or any(len(term.word) < 2 for term in phrase.terms)
    is_light = (first.tag == "VBG" and first.lemma in _LIGHT_VERBS) or first.tag == "CD"
    in_company = sentence.past(phrase.end, "with my", "with friends", "with the") is not None
    return not (is_empty or is_light) and (is_whole(sentence, phrase.end) or in_company)


def allergens(spot: Spot) -> Iterator[Value]:
    """Being allergic to meetings is a joke."""
    jokes = EVENTS | WEEKDAYS | {"morning", "work", "exercise", "housework", "homework"}
    sentence, found = spot.sentence, list(things(spot))
    # The tagger takes the last word of a list for a verb or an adjective, as often as not.
    index = sentence.past(found[-1].end, ", and", "and", "or") if found else spot.index
    if index is not None and sentence.at(index + 1).is_mark:
        last = sentence.at(index)
        is_inflected = last.word != last.lemma or last.word in FUNCTION_WORDS
        if last.tag in ("VB", "VBP", "JJ") and not (is_inflected or last.lemma in _LIGHT_VERBS):
            found += [Value(last.word, index + 1)] * bool(found or last.tag == "VB")
    yield from (one for one in found if sentence.at(one.end - 1).lemma not in jokes)


def pastimes(spot: Spot) -> Iterator[Value]:
    """Also "playing the cello" and "to collect stamps"."""
    sentence = spot.sentence
    index = sentence.past(spot.index, "to") or spot.index
    verb = sentence.at(index)
    if verb.lemma in _LIGHT_VERBS and verb.tag.startswith("V"):
        return
    if index == spot.index and (found := list(things(spot))):
        yield from found
    elif verb.tag == ("VBG" if index == spot.index else "VB"):
        rest = None if is_whole(sentence, index + 1) else phrase_at(sentence, index + 1)
        if rest and (rest.pronoun or rest.owner or rest.determiner not in ("", "the")):
            return
        end = rest.end if rest else index + 1
        is_empty = rest.head in _EMPTY_NOUNS if rest else verb.lemma in ("play", "eat", "watch")
        if is_whole(sentence, end) and not is_empty:
            yield Value(sentence.text(spot.index, end), end)


def preferred(spot: Spot) -> Iterator[Value]:
    """Also "tea to coffee"."""
    phrase = phrase_at(spot.sentence, spot.index)
    if phrase and phrase.is_bare and spot.sentence.word(phrase.end) in ("to", "over"):
        yield Value(phrase.name.text if phrase.name else phrase.words, phrase.end)
    elif phrase and phrase.head == "seat" and phrase.modifiers and not phrase.owner:
        yield Value(f"{phrase.words.removesuffix('s')}s", phrase.end)
    else:
        yield from pastimes(spot)


def favourite(spot: Spot) -> Iterator[Value]:
    sentence = spot.sentence
    start = sentence.past(spot.index, '"', "“") or spot.index
    phrase = name_at(replace(spot, index=start))
    if phrase and phrase.name and not phrase.terms:
        is_place = not VENUES.isdisjoint(sentence.words(spot.index - 3, spot.index))
        found = refer(spot.cast, sentence, phrase, "place") if is_place else None
        yield Value(found or phrase.name.text, phrase.end)
    elif sentence.word(start) in ("blue", "green", "red", "yellow", "purple", "orange", "pink"):
        yield from [Value(sentence.word(start), start + 1)] * is_whole(sentence, start + 1)
    else:
        yield from pastimes(spot)


def manner(spot: Spot) -> Iterator[Value]:
    """ "My tea black" is "black tea"; "my tea with no sugar" is "tea without sugar"."""
    sentence = spot.sentence
    index = sentence.past(spot.index, "my morning", "my", "his", "her", "our", "") or spot.index
    thing, how = sentence.word(index), sentence.word(index + 1)
    if thing not in SERVED:
        return
    if how in MANNERS and (is_whole(sentence, index + 2) or sentence.word(index + 2) == "with"):
        yield Value(f"{how} {thing}", index + 2)
    elif index > spot.index and (link := sentence.past(index + 1, "with no", "without", "with")):
        word = "with" if sentence.word(link - 1) == "with" else "without"
        if (extra := phrase_at(sentence, link)) and extra.terms and extra.is_bare:
            yield Value(f"{thing} {word} {extra.words}", extra.end)


def served(spot: Spot) -> Iterator[Value]:
    """Such as "black tea"."""
    how, thing = spot.sentence.word(spot.index), spot.sentence.word(spot.index + 1)
    if how in MANNERS and thing in SERVED:
        yield Value(f"{how} {thing}", spot.index + 2)


def recommendation(spot: Spot) -> Iterator[Value]:
    sentence = spot.sentence
    phrase = phrase_at(sentence, sentence.past(spot.index, '"', "“") or spot.index)
    if phrase is None or phrase.owner:
        return
    is_subject = sentence.at(phrase.end).tag.startswith(("V", "MD"))
    if is_subject and "by" not in sentence.words(phrase.end, phrase.end + 4):
        return
    kind = "place" if phrase.pronoun == "it" else type_of(phrase)
    if phrase.name and not phrase.terms and not phrase.name.firm and kind != "topic":
        kind = "place" if " " in phrase.name.text else kind or "topic"
    particular = replace(phrase, determiner=phrase.determiner and "the")
    if kind and kind != "event" and (found := refer(spot.cast, sentence, particular, kind)):
        yield Value(found, phrase.end)
