"""Reading a question as a path through the graph. Every word must find its place in the path."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from annie.context.questions.vocabulary import (
    PREPOSITIONS,
    Edge,
    answering,
    noun_edges,
    verb_edges,
)
from annie.core.words import FUNCTION_WORDS, folded_words

Words = tuple[str, ...]


@dataclass(frozen=True)
class Called:
    """A name, "I", or words such as "the plumber"."""

    words: Words


@dataclass(frozen=True)
class Hop:
    start: "Phrase"
    edges: tuple[Edge, ...]
    noun: Words = ()
    """Set for "my sister", which may also be a placeholder."""
    kind: Words = ()
    """What the far end must be: "the *colleague* who...", "which *restaurant*..."."""
    is_past: bool = False
    """It asks what is no longer so."""


Phrase = Called | Hop

_LONGEST_QUESTION = 24
_LONGEST_NAME = 4
_MOST_READINGS = 4
_PADDING = re.compile(
    r"^(?:(?:annie|hey|so|and|please|(?:can|could) you|(?:tell|remind) me) )+"
    r"| (?:again|please|now|nowadays|these days|at the moment)$| (?:still|currently|now)(?= )"
)
_BE = "(?:is|are|am)"
_DO = "(?:does|do|did|has|have|is|are|am)"
_WH = "(?P<wh>who|whom|what|which|where|when)"
_OF = "(?P<of>.+?)"
# Each asks for relations outright.
_SET_FORMS = [
    (re.compile(form), tuple(map(Edge, relations.split())))
    for form, relations in (
        (rf"how old {_BE} {_OF}", "age"),
        (rf"how much (?:is|are|does|do) {_OF}(?: cost)?", "cost"),
        (rf"what (?:does|do) {_OF} do(?: for (?:a living|work))?", "job"),
        (rf"when (?:was|were) {_OF} born", "birthday"),
        (rf"where {_BE} {_OF} from", "comes_from"),
        (rf"(?:where|which school|what school) (?:does|do) {_OF} go to(?: school)?", "studies_at"),
        (rf"where {_BE} {_OF}", "located_in venue"),
        (rf"when {_BE} {_OF}", "date time"),
        (
            rf"how (?:does|do) {_OF} (?:take|like|prefer) (?:my|his|her|their) (?P<kind>.+)",
            "prefers",
        ),
    )
]
_WHAT_IS = re.compile(rf"{_WH} {_BE} (?:the names? of )?{_OF}(?: called| 's names?)?")
_WHAT_DOES = re.compile(
    rf"{_WH} (?:(?P<kind>\S+) )?(?P<do>{_DO}) (?P<clause>.+?)(?P<past> before| previously)?"
)
_WHO_DOES = re.compile(r"(?:who|which (?P<kind>\S+)) (?P<predicate>.+)")
_TIMELESS = frozenset(("recommended", "visited"))


def readings(question: str) -> list[Hop]:
    """The ways to read it, if any. The graph decides among them."""
    words = folded_words(question[: _LONGEST_QUESTION * 20])
    if len(words) > _LONGEST_QUESTION:
        return []
    plain = re.sub(r"\b(who|what|where|when)'?s\b", r"\1 is", " ".join(words))
    plain = _PADDING.sub("", plain).replace("'s", " 's").replace(" in law", " law")
    return list(islice((hop for hop in _questions(plain) if hop.edges), _MOST_READINGS))


def _questions(plain: str) -> Iterator[Hop]:
    if found := _WHAT_IS.fullmatch(plain):
        for phrase in _phrases(_words(found["of"])):
            if isinstance(phrase, Hop):
                yield replace(phrase, edges=answering(found["wh"], phrase.edges))
    for form, edges in _SET_FORMS:
        if found := form.fullmatch(plain):
            kind = _words(found.groupdict().get("kind"))
            yield from (Hop(start, edges, kind=kind) for start in _phrases(_words(found["of"])))
    if found := _WHAT_DOES.fullmatch(plain):
        wh = found["wh"].removesuffix("m")
        clause, is_past = re.subn(" used? to ", " ", found["clause"])
        is_past = is_past or bool(found["past"])
        for hop in _clauses(_words(clause), wh):
            # "Where did she work?" may or may not mean now.
            is_doubtful = found["do"] == "did" and not is_past
            edges = tuple(
                replace(edge, is_exact=edge.relation in _TIMELESS or not is_doubtful)
                for edge in answering(wh, hop.edges)
            )
            yield replace(hop, edges=edges, kind=_words(found["kind"]), is_past=bool(is_past))
    if found := _WHO_DOES.fullmatch(plain):
        for hop in _predicates(_words(found["predicate"])):
            yield replace(hop, kind=_words(found["kind"]))


def _phrases(words: Words) -> Iterator[Phrase]:
    if not words:
        return
    first, rest = words[0], words[1:]
    for length in (1, 2):
        noun, after = rest[:length], rest[length:]
        if first in ("the", "that", "my", "our") and after:
            yield from _qualified(noun, after)
        owner, owned = words[:-length], words[-length:]
        if owner in (("my",), ("our",)):
            yield Hop(Called(("i",)), noun_edges(owned), owned)
        elif owner[-1:] == ("'s",):
            yield from (Hop(start, noun_edges(owned), owned) for start in _phrases(owner[:-1]))
    bare = rest if first in ("the", "that") else words
    is_name = len(bare) <= _LONGEST_NAME and FUNCTION_WORDS.isdisjoint(bare) and "'s" not in bare
    if bare and (is_name or words in (("i",), ("me",))):
        yield Called(words)


def _qualified(noun: Words, after: Words) -> Iterator[Hop]:
    """A noun, and what singles it out: "of Sam", "who lives in Graz", "Sam recommended"."""
    if after[0] == "of" and (edges := noun_edges(noun)):
        yield from (Hop(start, edges, noun) for start in _phrases(after[1:]))
    if not FUNCTION_WORDS.isdisjoint(noun):
        return
    if after[0] in ("who", "that", "which"):
        after = after[1:]
        yield from (replace(hop, kind=noun) for hop in _predicates(after))
    yield from (replace(hop, kind=noun) for hop in _clauses(after))


def _predicates(words: Words) -> Iterator[Hop]:
    """Leads to whoever "recommended the bistro", or "is allergic to nuts"."""
    verb, *rest = words[words[:1] in (("is",), ("are",), ("has",)) :] or ("",)
    preposition = rest.pop(0) if rest and rest[0] in PREPOSITIONS else ""
    if edges := tuple(edge.reversed() for edge in verb_edges(verb, preposition)):
        yield from (Hop(start, edges) for start in _phrases(tuple(rest)))


def _clauses(words: Words, wh: str = "") -> Iterator[Hop]:
    """Leads to whatever "Sam recommended", or "my sister works at"."""
    preposition = words[-1] if words and words[-1] in PREPOSITIONS else ""
    *subject, verb = words[: len(words) - bool(preposition)] or ("",)
    if edges := verb_edges(verb, preposition, wh):
        yield from (Hop(start, edges) for start in _phrases(tuple(subject)))


def _words(spaced: str | None) -> Words:
    return tuple((spaced or "").split())
