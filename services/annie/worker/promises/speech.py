"""A parsed turn, and the clauses in it. The parser's trees are unreliable on speech with no
punctuation, so a clause's edges are found from its words and their parts of speech."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from spacy.tokens import Doc, Span, Token

from annie.core.dates import When, find_whens
from annie.core.wire.segments import Segment
from annie.core.words import sentence_spans
from annie.worker.phrasing import wordset
from annie.worker.promises.lexicon import ERRANDS, FILLERS, HANDLING, KIN, LIVING, PEOPLE, VAGUE

_LONGEST_CLAUSE = 22
_LONGEST_LEAD = 14
_LONGEST_QUOTE = 60
_EMPTY = FILLERS | wordset("mine yours ours theirs hers")
_SUBJECTS = wordset("i we he she they")
_STOPS = wordset(
    """
    because cos coz cause but unless once when whenever while since although otherwise if provided
    whereas so until till
    """
)
_ASKING = wordset("check see ask know find confirm")
_EMBEDS = wordset("what whether who where how which why that sure if when")
_BEFORE_THE_VERB = wordset(
    """
    just also then still even now first maybe perhaps uh um er like please kindly for sure myself
    both all too either ever , - somehow
    """
)
_WRAPPERS = re.compile(
    r"(?:go ahead and|go and|have an? \w+ and|try (?:to|and)"
    r"|(?:make|be) sure (?:to|(?:that )?(?:i|we|you))"
    r"|do is|remember to|be (?:happy|glad|able) to|do my best to|aim to|make it a point to) (?=\w)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Speech:
    turn: Segment
    doc: Doc
    said_at: datetime
    """In the owner's zone."""

    @cached_property
    def whens(self) -> list[When]:
        return find_whens(self.turn.text, self.said_at)

    @cached_property
    def sentences(self) -> list[Span]:
        spans = sentence_spans(self.turn.text)
        found = (self.doc.char_span(*span, alignment_mode="contract") for span in spans)
        return [span for span in found if span] or [self.doc[:]]

    @cached_property
    def noun_phrases(self) -> list[Span]:
        """With those that stand outside any clause, which the parser's own list leaves out."""
        chunks = list(self.doc.noun_chunks)
        inside = {token.i for chunk in chunks for token in chunk}
        loose = (
            self.doc[token.i : token.head.i + 1]
            for token in self.doc
            if token.dep_ in ("det", "poss")
            and token.i < token.head.i
            and token.head.i not in inside
        )
        return sorted([*chunks, *loose], key=lambda phrase: phrase.start)

    @cached_property
    def timed(self) -> frozenset[int]:
        """The tokens that name a time."""
        spans = (self.doc.char_span(w.start, w.end, alignment_mode="expand") for w in self.whens)
        return frozenset(token.i for span in spans if span for token in span)

    def token_at(self, offset: int) -> Token | None:
        """The first that starts at `offset` or later."""
        place = bisect_right(self.doc, offset - 1, key=lambda token: token.idx)
        return self.doc[place] if place < len(self.doc) else None

    def between(self, start: int, end: int) -> Span:
        return self.doc.char_span(start, end, alignment_mode="contract") or self.doc[:0]

    def is_telling(self, token: Token) -> bool:
        """Whether it is a noun that singles something out."""
        is_empty = token.lower_ in _EMPTY or token.lemma_.lower() in VAGUE or token.i in self.timed
        return token.pos_ in ("NOUN", "PROPN") and not is_empty

    def sentence_of(self, token: Token) -> Span:
        place = bisect_right(self.sentences, token.i, key=lambda span: span.start)
        return self.sentences[max(place - 1, 0)]

    def quote(self, clause: Span) -> str:
        """Its whole sentence, unless that runs on."""
        sentence = self.sentence_of(clause[0])
        return (
            sentence if len(sentence) <= _LONGEST_QUOTE and clause.end <= sentence.end else clause
        ).text.strip()

    def lead(self, token: Token) -> Span:
        """The words of its sentence that lead up to `token`."""
        return self.doc[max(self.sentence_of(token).start, token.i - _LONGEST_LEAD) : token.i]

    def tail(self, clause: Span) -> Span:
        """The words of its sentence that follow `clause`."""
        end = min(self.sentence_of(clause[0]).end, clause.end + _LONGEST_LEAD)
        return self.doc[clause.end : max(end, clause.end)]

    def verb_from(self, offset: int) -> Token | None:
        """The word after an auxiliary that ends at `offset`, past adverbs and "try to"."""
        token = self.token_at(offset)
        for _ in range(8):
            if token is None:
                return None
            if wrapper := _WRAPPERS.match(self.turn.text, token.idx):
                token = self.token_at(wrapper.end())
            elif _is_adverb(token) or token.i in self.timed:
                token = self.token_at(token.idx + 1)
            else:
                return token if token.is_alpha and token.lower_ not in _SUBJECTS else None
        return None

    def clause_from(self, first: Token) -> Span:
        limit = min(self.sentence_of(first).end, first.i + _LONGEST_CLAUSE)
        ends = (token.i for token in self.doc[first.i + 1 : limit] if self._opens_another(token))
        return self.doc[first.i : next(ends, max(limit, first.i + 1))]

    def _opens_another(self, token: Token) -> bool:
        word, before = token.lower_, token.nbor(-1)
        after = token.nbor() if token.i + 1 < len(self.doc) else token
        if token.i in self.timed:
            return False
        if word == "-":
            return bool(token.whitespace_ or before.whitespace_)
        if token.is_punct or token.is_space:
            return word not in "'’\"“”/&%#"
        if word == "if":
            return _ASKING.isdisjoint((before.lower_, self.doc[max(0, token.i - 2)].lower_))
        if word in _STOPS or (word, after.lower_) in (
            ("as", "soon"),
            ("as", "long"),
            ("do", "n't"),
        ):
            return True
        is_subject = word in _SUBJECTS or (
            word in ("you", "it", "that", "there")
            and after.tag_ in ("MD", "VBZ", "VBP", "VBD")
            and (after.pos_ == "AUX" or token.dep_ == "nsubj")
        )
        return is_subject and before.lower_ not in _EMBEDS


def _is_adverb(token: Token) -> bool:
    word = token.lower_
    if word in ERRANDS or word in HANDLING or word in LIVING:
        return False
    return word in _BEFORE_THE_VERB or (word.endswith("ly") and word not in ("rely", "comply"))


def is_person(token: Token) -> bool:
    if token.lower_ in KIN or token.lemma_.lower() in PEOPLE:
        return True
    is_capitalised = token.is_title and token.i > 0 and token.nbor(-1).pos_ != "DET"
    is_name = token.ent_type_ == "PERSON" or (token.pos_ == "PROPN" and is_capitalised)
    return is_name and token.ent_type_ not in ("DATE", "TIME") and token.dep_ != "compound"


def only_fillers(span: Span) -> bool:
    return all(token.is_punct or token.is_space or token.lower_ in FILLERS for token in span)
