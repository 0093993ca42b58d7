"""What a message says of the last thing that she said or did. Only how it opens is read."""

import re

from annie.core.words import folded_text
from annie.kernel.intents.reading import without_address
from annie.kernel.trust.phrases import LEAD, MANNERS, PHRASES, TAIL, THAT, Reaction


def _clause(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"{LEAD}(?:{'|'.join(patterns)}){TAIL}")


_REACTIONS = {reaction: _clause(*patterns) for reaction, patterns in PHRASES.items()}
_MANNERS = {manner: _clause(pattern) for manner, pattern in MANNERS.items()}
_PAUSE = re.compile(r"[,.;:!?\n—–]+| - | but ")
_DECLINES = re.compile(r"no (?:thanks|thank you)")
_OWN_FAULT = re.compile(
    r"\b(?:(?<!not )my (?:own )?(?:mistake|fault|bad)|i misspoke"
    r"|i (?:was|got|gave|had) (?:\w+ ){0,2}wrong)\b"
)
_OPENING = 200
_CLAUSES = 3


def reaction_in(message: str) -> Reaction | None:
    """The gravest. It must be a whole clause, so "it's wrong to lie" is none."""
    found = {reaction for clause in _reacting(message) for reaction in _reactions_of(clause)}
    if re.match(r"[^,.;:!]*\?", message):  # "That's right?" asks.
        found -= {"right", "wrong"}
    said = folded_text(message[:_OPENING])
    if _DECLINES.match(said):
        found -= {"thanks"}
    if _OWN_FAULT.search(said):
        found -= {"wrong", "unwanted"}
    return next((reaction for reaction in PHRASES if reaction in found), None)


def manner_in(message: str) -> str | None:
    """Which of `MANNERS` it complains of."""
    clauses = _reacting(message)
    return next((name for name, its in _MANNERS.items() if any(map(its.fullmatch, clauses))), None)


def phrases_of(reaction: Reaction) -> str:
    """For an intent: a message that is this reaction and nothing more."""
    return _REACTIONS[reaction].pattern.replace(".+", THAT)


def _reacting(message: str) -> list[str]:
    clauses: list[str] = []
    for clause in filter(None, map(folded_text, _PAUSE.split(without_address(message[:_OPENING])))):
        if not (_reactions_of(clause) or re.fullmatch(LEAD, f"{clause} ")):
            break  # What follows is about this, as in "Sam said Friday, that's wrong".
        clauses.append(clause)
    return clauses[:_CLAUSES]


def _reactions_of(clause: str) -> set[Reaction]:
    return {reaction for reaction, pattern in _REACTIONS.items() if pattern.fullmatch(clause)}
