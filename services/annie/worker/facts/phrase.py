"""A noun phrase: "I", "Mira", "my old dentist", "Tomas's wife Petra"."""

from dataclasses import dataclass

from annie.worker.facts.lexicon import CALLED_IN, EVENTS, ROLES, VENUES
from annie.worker.facts.sentences import Name, Term

HEADS = (
    frozenset(ROLES)
    | CALLED_IN
    | EVENTS
    | VENUES
    | {"birthday", "anniversary", "name", "favourite"}
)
"""Nouns that matter here, whatever the tagger takes them for."""


@dataclass(frozen=True, slots=True)
class Phrase:
    start: int
    end: int
    pronoun: str = ""
    determiner: str = ""
    owner: "Phrase | None" = None
    terms: tuple[Term, ...] = ()
    """Its modifiers, then its head."""
    name: Name | None = None
    """Alone, or beside the head: "my wife Ines"."""
    tail: str = ""
    """What tells a subject from others of its kind: "the flight *to Madrid* is at six"."""

    @property
    def head(self) -> str:
        if not self.terms:
            return ""
        last = self.terms[-1]
        return last.word if last.word in HEADS else last.lemma

    @property
    def modifiers(self) -> list[str]:
        return [term.word for term in self.terms[:-1]]

    @property
    def is_plural(self) -> bool:
        return bool(self.terms) and self.terms[-1].tag == "NNS" and self.head != self.terms[-1].word

    @property
    def is_bare(self) -> bool:
        return not (self.pronoun or self.determiner or self.owner)

    @property
    def is_person(self) -> bool:
        return self.head in ROLES or self.head in CALLED_IN

    @property
    def words(self) -> str:
        return " ".join(
            term.text if _keeps_case(term) else term.text.lower() for term in self.terms
        )


def _keeps_case(term: Term) -> bool:
    return (term.tag == "NNP" or term.label == "NORP") and term.lemma not in HEADS
