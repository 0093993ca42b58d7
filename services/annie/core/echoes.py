"""Knowing her own thoughts when they come back as someone's words."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from math import ceil

from annie.core.wire.journal import OPENING
from annie.core.words import FUNCTION_WORDS, folded_words, sentence_spans, sentences

Clause = Sequence[str]

# Anything shorter may be said by anyone, by chance.
_FEWEST_WORDS = 6
_QUOTED = re.compile(r'“[^“”]*”|"[^"]*"')
_LEAD = re.compile(r"^.{,60}?\b(?:I thought|(?:you|Annie) (?:said|thought|wrote))\b", re.IGNORECASE)
_FOOTNOTE = re.compile(r"\s+".join(OPENING.rstrip(":").split()) + r":?\s*.*?(?=\n\s*\n|\Z)", re.S)


def own_clauses(text: str) -> list[Clause]:
    """What she quotes is someone else's, who may well say it again."""
    parts = re.split(r": |\n", _QUOTED.sub("\n", text))
    clauses = (folded_words(sentence) for part in parts for sentence in sentences(part))
    return [clause for clause in clauses if len(clause) >= _FEWEST_WORDS]


def holds(text: str, clause: Clause, share: float = 1) -> bool:
    """Whether that share of the clause's words are in it, in order and with few between them."""
    said, needed = folded_words(text), share * len(clause)
    known = set(said)
    if sum(word in known for word in clause) < needed:
        return False
    if share == 1:
        return f" {' '.join(clause)} " in f" {' '.join(said)} "
    *blocks, _ = SequenceMatcher(None, clause, said, autojunk=False).get_matching_blocks()
    matched, spread = sum(one.size for one in blocks), blocks[-1].b + blocks[-1].size - blocks[0].b
    return matched >= needed and matched >= share * spread


def without_echoes(text: str, hers: Iterable[Clause] = (), share: float = 1) -> str:
    """Without any footnote of her journal, and the sentences that only repeat some of `hers`."""
    rest = _FOOTNOTE.sub("", text)
    known = set(folded_words(rest)) if (hers := list(hers)) else set()
    likely = [one for one in hers if sum(word in known for word in one) >= share * len(one)]
    for start, end in reversed(sentence_spans(rest) if likely else []):
        if _only_repeats(rest[start:end], likely, share):
            rest = rest[:start] + rest[end:]
    return text if rest == text else rest.strip()


def _only_repeats(sentence: str, hers: Sequence[Clause], share: float) -> bool:
    """Several may be run together, or misheard. With any more, it is the speaker's own."""
    held = {word for clause in hers if holds(sentence, clause, share) for word in clause}
    said = set(folded_words(_LEAD.sub("", sentence)))
    return bool(held) and len(said - held - FUNCTION_WORDS) <= ceil((1 - share) * len(said))
