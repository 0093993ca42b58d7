"""Finding noun phrases, from left to right.

The parser's tags are sound on speech where its trees are not: one strange name or missing comma
rearranges a whole tree, and moves no word.
"""

from dataclasses import replace

from annie.worker.facts.domains import DIETS
from annie.worker.facts.lexicon import EVENTS, ROLES, TIME_WORDS, VENUES
from annie.worker.facts.phrase import HEADS, Phrase
from annie.worker.facts.sentences import Name, Sentence, Term
from annie.worker.phrasing import wordset

PRONOUNS = wordset("i we you he she it they this that")
_POSSESSIVES = {
    **{"my": "i", "our": "we", "your": "you", "his": "he", "her": "she"},
    **{"its": "it", "their": "they"},
}
_DETERMINERS = wordset("the a an this that these those some another")
# Verbs that the tagger takes for plural nouns after a name.
_VERBS = wordset(
    """works lives likes loves hates drives plays speaks owns studies takes prefers costs starts
    turns recommends enjoys drinks eats teaches moved"""
)
_TAKES_TWO_OBJECTS = wordset("give buy get show teach read make")
_NEVER_VERBS = frozenset([*ROLES, "favourite"])
_MOST_WORDS = 5
_MOST_OWNERS = 3


def phrases_of(sentence: Sentence) -> list[Phrase]:
    phrases, index = [], 0
    while index < len(sentence.terms):
        if phrase := phrase_at(sentence, index):
            phrases.append(phrase)
        index = phrase.end if phrase else index + 1
    return phrases


def phrase_at(sentence: Sentence, start: int) -> Phrase | None:
    phrase = _simple(sentence, start)
    for _ in range(_MOST_OWNERS):
        if phrase is None or phrase.pronoun or sentence.word(phrase.end) not in ("'s", "'"):
            break
        owned = _nominal(sentence, Phrase(start, phrase.end + 1, owner=phrase))
        # "Her name's Luna", "Mira's vegan".
        if owned and ((owned.name and not owned.terms) or owned.words in DIETS):
            break
        if not owned or not (sentence.at(phrase.end).tag == "POS" or owned.head in HEADS):
            break
        phrase = owned
    return phrase and _with_tail(sentence, phrase)


def _with_tail(sentence: Sentence, phrase: Phrase) -> Phrase:
    link, name = sentence.word(phrase.end), sentence.names.get(phrase.end + 1)
    end = name.end if name else sentence.past(phrase.end, "from work", "at work", "next door")
    if end is None or not sentence.at(end).tag.startswith(("VB", "MD")):
        return phrase
    if phrase.name or phrase.is_person:
        return replace(phrase, end=end) if link in ("from", "at", "next") else phrase
    is_told_apart = phrase.head in EVENTS | VENUES and link in ("to", "with", "in", "at", "for")
    return (
        replace(phrase, end=end, tail=sentence.text(phrase.end, end)) if is_told_apart else phrase
    )


def listed_at(sentence: Sentence, start: int) -> list[Phrase]:
    """ "Nuts, eggs and milk". A list with no "and" is only its first item."""
    items: list[Phrase] = []
    closed = False
    while len(items) < 6 and not closed:
        index: int | None = start
        if items:
            index = sentence.past(items[-1].end, ", and", "and", ", or", "or", ",")
        item = None if index is None else phrase_at(sentence, index)
        if item is None or (items and not _is_item(sentence, item)):
            break
        closed = bool(items) and sentence.word(item.start - 1) != ","
        items.append(item)
    return items if closed else items[:1]


def _is_item(sentence: Sentence, phrase: Phrase) -> bool:
    """Not the subject of a new clause."""
    after = sentence.at(phrase.end)
    return phrase.is_bare and not (after.tag.startswith(("V", "MD")) or after.word in _VERBS)


def _simple(sentence: Sentence, start: int) -> Phrase | None:
    word = sentence.word(start)
    if word in _POSSESSIVES:
        owner = Phrase(start, start + 1, pronoun=_POSSESSIVES[word])
        return _nominal(sentence, Phrase(start, start + 1, owner=owner))
    if word in _DETERMINERS and (
        phrase := _nominal(sentence, Phrase(start, start + 1, determiner=word))
    ):
        return phrase
    if word in PRONOUNS:
        return Phrase(start, start + 1, pronoun=word)
    return _nominal(sentence, Phrase(start, start))


def _nominal(sentence: Sentence, opening: Phrase) -> Phrase | None:
    first = index = end = opening.end
    while index - first < _MOST_WORDS:
        term, name = sentence.at(index), sentence.names.get(index)
        if name and index == first and not _modifies(sentence, name):
            return replace(opening, end=name.end, name=name)
        if name and index == end > first:
            break
        if name:
            index = name.end
        elif _is_noun(term, index > first):
            end = index = index + 1
            if term.lemma in ROLES and sentence.at(index).lemma not in HEADS:
                break
        elif index == end > first and not _links_nouns(sentence, index):
            break
        elif _is_modifier(term) or (index == first and _is_day_of(sentence, index)):
            index += 1
        else:
            break
    if end == first:
        return None
    return _with_name(sentence, replace(opening, end=end, terms=tuple(sentence.terms[first:end])))


def _is_noun(term: Term, follows: bool) -> bool:
    if (
        term.word in TIME_WORDS
        or len(term.word) < 2
        or term.is_mark
        or (follows and term.word in _VERBS)
    ):
        return False
    return term.tag.startswith("NN") or (
        term.word in HEADS and (follows or term.word in _NEVER_VERBS)
    )


def _is_modifier(term: Term) -> bool:
    is_word = len(term.word) > 1 or term.tag == "CD"
    return (
        is_word
        and term.word not in TIME_WORDS
        and term.tag in ("JJ", "JJR", "JJS", "CD", "VBG", "VBN")
    )


def _is_day_of(sentence: Sentence, index: int) -> bool:
    return sentence.word(index) in TIME_WORDS and sentence.word(index + 1) in EVENTS


def _links_nouns(sentence: Sentence, index: int) -> bool:
    return sentence.at(index).tag == "VBG" and sentence.word(index + 1) in EVENTS


def _modifies(sentence: Sentence, name: Name) -> bool:
    """As in "the Porto conference"."""
    after = sentence.at(name.end)
    determined = sentence.at(name.start - 1).tag in ("DT", "PRP$", "POS")
    return not name.addressed and _is_noun(after, True) and (determined or after.word in EVENTS)


def _with_name(sentence: Sentence, phrase: Phrase) -> Phrase:
    """Adds the name in "my wife Ines", "my wife, Ines," and "a cafe called Lupa"."""
    index = sentence.past(phrase.end, "called", "named", ", called", ", named")
    if index is None and phrase.is_person:
        index = sentence.past(phrase.end, ",", "")
    elif index is None and phrase.head in VENUES:
        index = phrase.end
    name = None if index is None else sentence.names.get(index)
    if name is None:
        return phrase
    verb, after = sentence.at(phrase.start - 1), sentence.at(name.end)
    if sentence.word(name.start - 1) == ",":
        introduced = verb.lemma in ("be", "meet") and not name.firm
        in_list = sentence.word(name.end + 1) == "and" or name.end + 1 in sentence.names
        # In "Call my mum, Alexa", the name is of whoever is being told.
        is_order = not introduced and phrase.start <= 1 and after.word != ","
        closed = after.is_mark and not is_order and not (in_list and not phrase.is_plural)
        beside = (closed or (phrase.is_plural and after.word == "and")) and (
            introduced or not name.addressed
        )
    elif name.start == phrase.end:
        told = verb.lemma in ("tell", "remind", "promise") and after.tag.startswith(("V", "MD"))
        given = verb.lemma in _TAKES_TWO_OBJECTS and after.tag not in ("DT", "PRP$", "CD")
        beside = not (told or given)
    else:
        beside = True
    return replace(phrase, end=name.end, name=name) if beside else phrase
