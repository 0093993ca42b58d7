"""What a query asks for: its terms, and whose words."""

from collections.abc import Iterable
from dataclasses import dataclass

from annie.context.search.terms import Terms
from annie.core.words import FUNCTION_WORDS, folded_words

_MOST_TERMS = 64
# Words about the act of remembering, which the remembered words will not contain.
_FRAMING = (
    "say said says tell told mention mentioned talk talked remember recall remind please annie "
    "anyone anybody someone somebody kind type"
)


@dataclass(frozen=True)
class Question:
    text: str
    terms: list[str]
    speakers: dict[str, list[str]]
    """The known speakers whom it names, with the terms that name them."""


def read_question(text: str, terms: Terms, speakers: Iterable[str | None]) -> Question:
    asked = terms.of_query(text)[:_MOST_TERMS]
    named = {}
    for speaker in filter(None, speakers):
        parts = [word for word in folded_words(speaker) if word not in FUNCTION_WORDS]
        if naming := [term for term in map(terms.stem, parts) if term in asked]:
            named[speaker] = naming
    framing = set(terms.of_segment(_FRAMING))
    return Question(text, [term for term in asked if term not in framing] or asked, named)
