"""Which words of a sentence are names."""

from itertools import takewhile

import regex

from annie.worker.facts.lexicon import (
    LANGUAGES,
    MONTHS,
    NAME_HEADS,
    NEVER_NAMES,
    ROLES,
    TITLES,
)
from annie.worker.facts.name_types import typed
from annie.worker.facts.sentences import Name, Sentence, Term

_PARTICLES = frozenset(["&", "de", "da", "del", "di", "van", "von", "bin", "al", "la"])
_OPENERS = frozenset(["", '"', "“", "(", ":", "-", "–", "—", "*", "...", "…"])
_SPELLING = regex.compile(r"\p{L}[\p{L}\p{M}\d.'’&-]*(?<!-)")
_MOST_WORDS = 6
_LONGEST = 80


def find_names(sentence: Sentence, voices: frozenset[str]) -> dict[int, Name]:
    """`voices` holds the folded words of the names of those who are talking."""
    if _is_headline(sentence):
        return {}
    caseless = sentence.turn.text[1:].islower()
    names, index = {}, 0
    while index < len(sentence.terms):
        if title := _quoted_title(sentence, index):
            names[title.start], index = title, title.end + 1
            continue
        end = index
        while _continues(sentence, index, end, voices, caseless):
            end += 1
        if end > index and _is_name(sentence, index, end, voices):
            text = sentence.text(index, end)
            name = Name(text.title() if text.islower() else text, index, end)
            names[index] = typed(name, sentence, voices)
        index = max(end, index + 1)
    return names


def _quoted_title(sentence: Sentence, index: int) -> Name | None:
    """Of a book, a film or a song."""
    if sentence.word(index) not in ('"', "“"):
        return None
    inside = list(takewhile(lambda term: not term.is_mark, sentence.terms[index + 1 : index + 9]))
    end = index + 1 + len(inside)
    is_titled = len(inside) > 1 and inside[0].text.istitle() and inside[-1].text.istitle()
    if not is_titled or sentence.word(end) not in ('"', "”") or inside[-1].word in NEVER_NAMES:
        return None
    text = sentence.text(index + 1, end)
    return Name(text, index + 1, end, "topic") if len(text) <= _LONGEST else None


def _is_headline(sentence: Sentence) -> bool:
    """Where every word has a capital, capitals say nothing."""
    words = [term.text for term in sentence.terms if term.text.isalpha()]
    return len(words) > 5 and all(word[0].isupper() for word in words if len(word) > 1)


def _continues(
    sentence: Sentence, start: int, index: int, voices: frozenset[str], caseless: bool
) -> bool:
    term, following = sentence.at(index), sentence.at(index + 1)
    if index > start and _is_joint(sentence, index):
        return True
    if index == start and term.word in MONTHS | {"will"} and _is_called_kin(sentence, index):
        return True
    if term.word in MONTHS and term.text.istitle():
        return term.word in voices or (index == start and sentence.at(index - 1).lemma in ROLES)
    if term.word in NEVER_NAMES or not _SPELLING.fullmatch(term.text):
        return False
    if term.text[0].islower():
        return caseless and _is_lowered_name(term, sentence, voices)
    if term.word in ROLES:
        return index == start and _is_title(sentence, index)
    opens = sentence.word(index - 1) in _OPENERS or sentence.at(index - 1).tag == "NFP"
    if opens and index == start and _is_called_kin(sentence, index):
        return True
    return index > start or not opens or _opens_with_name(term, following, voices)


def _is_joint(sentence: Sentence, index: int) -> bool:
    """A small word inside a name: "Lord of the Rings", "St Mary's Hospital"."""
    before, word = sentence.at(index - 1), sentence.word(index)
    after = sentence.at(sentence.past(index, "of the") or index + 1)
    if not after.text[:1].isupper() or after.word in NEVER_NAMES:
        return False
    if word == "of":
        return before.word in NAME_HEADS or (before.known and before.label != "PERSON")
    if word == "'s":
        return after.word in NAME_HEADS
    is_link = word in _PARTICLES or (word == "the" and before.word == "of")
    return is_link or (word == "." and _is_title(sentence, index - 1))


def _is_title(sentence: Sentence, index: int) -> bool:
    """In "my aunt Rosa" the word is a tie, and in "Aunt Rosa" part of her name."""
    owned = sentence.at(index - 1).tag in ("PRP$", "POS")
    return sentence.word(index) in TITLES and not owned


def _is_called_kin(sentence: Sentence, index: int) -> bool:
    """ "Grace is my cousin", but not "Coffee is my friend"."""
    role = ROLES.get(sentence.word(index + 3)) if sentence.past(index + 1, "is my") else None
    return role is not None and role not in ("friend", "teacher", "partner", "child", "doctor")


def _is_lowered_name(term: Term, sentence: Sentence, voices: frozenset[str]) -> bool:
    if term.word in voices:
        return True
    typed_in = sentence.turn.origin == "owner"
    return term.word not in ROLES and (
        (term.tag == "NNP" and (term.label in ("PERSON", "GPE") or typed_in))
        or (typed_in and not term.known and term.word.isalpha())
    )


def _opens_with_name(term: Term, following: Term, voices: frozenset[str]) -> bool:
    """Any word has a capital at the start of a sentence."""
    if term.word in voices or term.word in TITLES:
        return True
    if following.word in voices:
        return False
    if not term.known:
        return term.tag not in ("UH", "VBD", "VBN", "VBG", "RB") or following.word in ("'s", "is")
    if following.text.istitle() and following.word not in NEVER_NAMES:
        return term.tag == "NNP" and bool(term.label) and not term.word.endswith(("ed", "ing"))
    return term.tag == "NNP" or term.label == "PERSON"


def _is_name(sentence: Sentence, start: int, end: int, voices: frozenset[str]) -> bool:
    terms = sentence.terms[start:end]
    if end - start > _MOST_WORDS or len(sentence.text(start, end)) > _LONGEST:
        return False
    if all(len(term.word) < 2 or term.word in TITLES or term.word in ROLES for term in terms):
        return False
    last = terms[-1]
    if len(terms) > 1 or last.word in voices or sentence.at(start - 1).lemma in ROLES:
        return True
    # Hundreds of languages share a spelling with some person or town.
    return last.label != "LANGUAGE" and not (
        last.known and (last.label == "NORP" or (last.word in LANGUAGES and last.label != "PERSON"))
    )
