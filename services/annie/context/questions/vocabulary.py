"""Which relations a question's words ask for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from annie.context.graph.ties import MUTUAL, TIES, VAGUE
from annie.core.relations import RELATIONS
from annie.core.words import FUNCTION_WORDS, folded_words

PREPOSITIONS = frozenset(("at", "in", "to", "for", "from", "as", "on", "with", "of"))

_PLACES = frozenset(
    ("works_at", "studies_at", "lives_in", "comes_from", "located_in", "venue", "visited")
)
_TIMES = frozenset(("birthday", "anniversary", "date", "time"))
_ANSWERED_BY = {
    "where": _PLACES,
    "when": _TIMES,
    "who": TIES | {"works_at", "likes", "dislikes", "recommended"},
}
_HAS_SYNONYMS = frozenset(("likes", "dislikes", "recommended", "spouse", "owns"))
_SEXLESS = frozenset(("parent", "child", "kid", "sibling", "grandchild", "grandparent", "law"))
_IRREGULAR = {"children": "child", "wives": "wife", "went": "go", "took": "take"}
_ENDINGS = (("ie[sd]$", "y"), ("e?s$", ""), ("s$", ""), ("(?:ed|ing)$", ""), ("(?:ed|ing)$", "e"))


@dataclass(frozen=True)
class Edge:
    relation: str
    is_forward: bool = True
    is_exact: bool = True
    """The relation says all that the word does. A child is not known to be a son."""

    def reversed(self) -> "Edge":
        return Edge(self.relation, not self.is_forward, self.is_exact)


@lru_cache(maxsize=10_000)
def forms(word: str) -> frozenset[str]:
    """The word, and what it may be an inflection of."""
    stems = (re.sub(ending, bare, word) for ending, bare in _ENDINGS)
    return frozenset((word, _IRREGULAR.get(word, word), *(one for one in stems if len(one) > 1)))


_PHRASES = {
    key: {form for word in folded_words(re.sub(r"\{\w+\}", "", one.phrase)) for form in forms(word)}
    for key, one in RELATIONS.items()
}


@lru_cache(maxsize=10_000)
def relations_asked_by(word: str, *, inverse: bool = False) -> frozenset[str]:
    return frozenset(
        key
        for key, relation in RELATIONS.items()
        if word not in FUNCTION_WORDS
        and not forms(word).isdisjoint(relation.inverse_asked_by if inverse else relation.asked_by)
    )


def noun_edges(noun: Sequence[str]) -> tuple[Edge, ...]:
    """For "Sam's wife" or "the phone number of Sam"."""
    if not noun:
        return ()
    forward = frozenset.intersection(*map(relations_asked_by, noun)) - {"named"}
    backward = frozenset.intersection(*(relations_asked_by(word, inverse=True) for word in noun))
    said = forms(noun[-1])
    is_sexless = not said.isdisjoint(_SEXLESS)
    return (
        *(
            Edge(key, True, key not in VAGUE or key in said or is_sexless)
            for key in sorted(forward)
        ),
        *(Edge(key, False, key in MUTUAL or is_sexless) for key in sorted(backward & TIES)),
    )


def verb_edges(verb: str, preposition: str, wh: str = "") -> tuple[Edge, ...]:
    """From the one who does it. "Works at" is not "works on", and "where" says the "at"."""
    edges = []
    for key in sorted(relations_asked_by(verb) - (TIES - {"spouse"}) - {"named"}):
        own = _PHRASES[key] & PREPOSITIONS | ({"for"} if key == "works_at" else set())
        is_own_verb = key in _HAS_SYNONYMS or not forms(verb).isdisjoint(_PHRASES[key])
        if is_own_verb and (preposition in own if preposition else not own or wh == "where"):
            edges += [Edge(key), *[Edge(key, False)] * (key in MUTUAL)]
    if "work" in forms(verb) and preposition == "as":
        edges.append(Edge("job"))
    return tuple(edges)


def answering(wh: str, edges: Sequence[Edge]) -> tuple[Edge, ...]:
    """Who someone's sister is does not say where she is."""
    return tuple(edge for edge in edges if edge.relation in _ANSWERED_BY.get(wh, RELATIONS))
