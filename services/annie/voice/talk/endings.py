"""How long a pause must last to end the owner's turn, from the words and the tone before it."""

import re

from annie.core.words import folded_text, folded_words

_ASKS = re.compile(
    r"(?:annie )?(?:what|where|when|who|why|how)(?:'s| (?:is|are|was|were|did|does|do|will|has))\b"
)
_ORDERS_POLITELY = re.compile(r"(?:annie )?(?:can|could|would|will) you (?!tell me)")
_NEVER_LAST = re.compile("the|an?|my|y?our|their|and|or|but|because|if|whether|than|u[mh]|erm?")
# Whisper makes a sentence of anything, so it writes a last "to" as "too" or "two".
_SELDOM_LAST = re.compile("too?|two|of|for|with|about|from|at|in|on|by|into|his|i|we")


def is_question(text: str) -> bool:
    said = folded_text(text)
    asks = text.rstrip().endswith(("?", "？", "؟")) or bool(_ASKS.match(said))
    return asks and not _ORDERS_POLITELY.match(said)


def patience(text: str, *, sounds_finished: bool) -> float:
    """Seconds of silence. A question that is cut short is simply asked again with its ending,
    so it can go at once. A statement or an order takes effect, so it waits."""
    last = "".join(folded_words(text)[-1:])
    if _NEVER_LAST.fullmatch(last) or text.rstrip().endswith((",", "...", "…", "-", "—")):
        return 2.5
    is_finished = sounds_finished and not _SELDOM_LAST.fullmatch(last)
    if is_question(text):
        return 0 if is_finished else 0.6
    return 0.9 if is_finished else 2
