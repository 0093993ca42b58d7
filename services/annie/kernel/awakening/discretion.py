"""What is shown of a page, but not said aloud: others may be in the room."""

import re
from collections.abc import Sequence

from annie.core.household.lexicon import Kind, Term, terms
from annie.core.prose.tact import is_sayable
from annie.core.wire.journal import JournalPage
from annie.core.words import FUNCTION_WORDS, folded_words

_MAY_BE_A_PASSWORD = frozenset(Kind) - {Kind.PLAIN, Kind.TIME, Kind.ACT, Kind.KIN}
_GRAVE = frozenset({Kind.HEALTH, Kind.TROUBLE, Kind.LEGAL, Kind.SECRET})
_ENOUGH_SIGNS = 3
_WORDS_A_SIGN = 300
"""A long conversation strays on to any subject, so it takes more to mark it."""
# One of these is enough. Single words such as "hide" and "pretend" are too often innocent.
_IN_CONFIDENCE = re.compile(r".+ .+|secret.*|confid.*|surprise|gift|present|propos.*")
_IS_TOLD_QUIETLY = re.compile(
    r"(?i)\b(?:(?:an|another|job) offer|resign\w*|(?:my|his|her) notice|sacked|laid off|redundant"
    r"|(?:was|got|been|being) fired|quit\w*|died|passed away|pregnant|miscarriage|divorc\w+"
    r"|affair|suicid\w+|abus\w+|cancer|biopsy|diagnos\w+|arrested)\b"
)


class Discretion:
    def __init__(self, page: JournalPage) -> None:
        said = [terms(turn.text) for turn in page.turns]
        self._is_delicate = _is_delicate(page, [term for turn in said for term in turn])
        # A password may be a plain word, given just before it is named or a turn or two after.
        self._passwords = {
            word
            for place, turn in enumerate(said)
            if any(term.kind is Kind.CODE for term in turn)
            for near in said[max(place - 1, 0) : place + 3]
            for term in near
            if term.kind in _MAY_BE_A_PASSWORD
            for word in term.text.split()
        }
        self._passwords -= FUNCTION_WORDS | set(folded_words(" ".join(page.speakers)))

    def allows(self, thought: str) -> bool:
        is_safe = not self._is_delicate and self._passwords.isdisjoint(folded_words(thought))
        return is_safe and is_sayable(thought, is_weekend=False)


def _is_delicate(page: JournalPage, said: Sequence[Term]) -> bool:
    """A confidence or an illness can be retold in harmless words, so the whole page is hushed."""
    signs = {term.text for term in said if term.kind in _GRAVE}
    return (
        len(signs) >= _ENOUGH_SIGNS + len(said) // _WORDS_A_SIGN
        or any(term.kind is Kind.SECRET and _IN_CONFIDENCE.fullmatch(term.text) for term in said)
        or any(_IS_TOLD_QUIETLY.search(turn.text) for turn in page.turns)
        or any(term.kind in _GRAVE for name in page.speakers for term in terms(name))  # A doctor.
    )
