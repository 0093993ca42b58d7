"""A turn as sentences of plain terms, which outlive the parser's own tokens."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from spacy.tokens import Doc, Token

from annie.core.batches import batches
from annie.core.wire.findings import EntityType
from annie.core.wire.segments import Segment
from annie.core.words import fold, sentence_spans
from annie.worker.facts.lexicon import HESITATIONS, ROLES

_IN_FULL = {
    **{"n't": "not", "nt": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will"},
    **{"'d": "would", "ca": "can", "wo": "will", "favorite": "favourite", "fave": "favourite"},
}
_NOT_SPEECH = re.compile(r"\[[^\[\]]*\]|https?://\S+")
_LONGEST_QUOTE = 400
# Speech that runs on is cut, so that looking back over a sentence has a bounded cost.
_MOST_TERMS = 250


@dataclass(frozen=True, slots=True)
class Term:
    text: str = ""
    word: str = ""
    """Folded, and with a contraction in full."""
    lemma: str = ""
    tag: str = ""
    """Penn Treebank's."""
    label: str = ""
    """The parser's guess at an entity's type."""
    known: bool = True
    """It is in the dictionary."""
    start: int = 0
    end: int = 0

    @property
    def is_mark(self) -> bool:
        """Punctuation, or the nothing beyond a sentence's ends."""
        return not any(character.isalnum() for character in self.word)


_NOTHING = Term()


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    start: int
    end: int
    type: EntityType | None = None
    """None if too little says that it is a name at all, or what of."""
    firm: bool = False
    addressed: bool = False


@dataclass(eq=False)
class Sentence:
    turn: Segment
    place: int
    """The turn's, in its passage."""
    number: int
    """Its own, in the turn."""
    terms: list[Term]
    names: dict[int, Name] = field(default_factory=dict)
    """By the index of their first terms."""

    def at(self, index: int) -> Term:
        return self.terms[index] if 0 <= index < len(self.terms) else _NOTHING

    def word(self, index: int) -> str:
        return self.at(index).word

    def words(self, start: int, end: int) -> list[str]:
        return [term.word for term in self.terms[max(start, 0) : max(end, 0)]]

    def text(self, start: int, end: int) -> str:
        end = min(end, len(self.terms))
        return self.turn.text[self.at(start).start : self.at(end - 1).end] if start < end else ""

    def past(self, index: int, *choices: str) -> int | None:
        """Where the first of `choices` that stands at `index` ends."""
        for choice in choices:
            wanted = choice.split()
            if self.words(index, index + len(wanted)) == wanted:
                return index + len(wanted)
        return None

    def quote(self, index: int) -> str:
        """All of it; or of speech that runs on with no full stop, the part around `index`."""
        whole = self.terms[-1].end - self.terms[0].start <= _LONGEST_QUOTE
        return self.text(0, len(self.terms)) if whole else self.text(max(index - 20, 0), index + 30)


def sentences_of(turn: Segment, place: int, doc: Doc, dictionary: frozenset[str]) -> list[Sentence]:
    spoken = _NOT_SPEECH.sub(lambda aside: " " * len(aside[0]), turn.text)
    starts = [start for start, _ in sentence_spans(spoken)]
    sentences: list[list[Term]] = [[] for _ in starts]
    for term in _terms(doc, dictionary):
        if spoken[term.start : term.end].strip():
            terms = sentences[max(bisect_right(starts, term.start) - 1, 0)]
            if terms and terms[-1].word == term.word and term.tag in ("PRP", "PRP$", "DT", "NNP"):
                terms.pop()  # A stammer.
            terms.append(term)
    pieces = (piece for terms in sentences for piece in batches(terms, _MOST_TERMS))
    return [Sentence(turn, place, number, terms) for number, terms in enumerate(pieces)]


def _terms(doc: Doc, dictionary: frozenset[str]) -> Iterator[Term]:
    index, text = 0, doc.text
    while index < len(doc):
        first = last = doc[index]
        while _hyphenated(last):
            last = doc[last.i + 2]
        index = last.i + 1
        term = _term(text, first.idx, last, dictionary)
        if term.word in HESITATIONS:
            index += index < len(doc) and doc[index].text == ","
        elif first.i < last.i:
            tag = "NN" if term.word in ROLES else last.tag_ if last.tag_[:1] in "NC" else "JJ"
            yield replace(term, lemma=term.word, tag=tag)
        else:
            yield term


def _hyphenated(token: Token) -> bool:
    if token.whitespace_ or token.i + 2 >= len(token.doc) or not token.text.isalnum():
        return False
    hyphen, after = token.nbor(1), token.nbor(2)
    return hyphen.text == "-" and not hyphen.whitespace_ and after.text.isalnum()


def _term(text: str, start: int, last: Token, dictionary: frozenset[str]) -> Term:
    end = last.idx + len(last.text)
    word = fold(text[start:end])
    word, lemma = _IN_FULL.get(word, word.rstrip(".") or word), fold(last.lemma_).rstrip(".")
    known = not dictionary.isdisjoint((word, lemma, word.removesuffix("s")))
    return Term(text[start:end], word, lemma, last.tag_, last.ent_type_, known, start, end)
