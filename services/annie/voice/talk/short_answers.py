"""Telling a clear yes, a clear no and "hush" from everything else. Every word must fit."""

import re
from typing import Literal

from annie.core.words import folded_words

_POLITE = "please|thanks|thank you|annie"
_YES = (
    "yes|yeah|yep|yup|absolutely|definitely|certainly|correct|of course|go ahead|do it|do that"
    "|send it|please do|(?:i )?(?:approve|confirm)d?|that's (?:right|correct|what i want)"
)
_AGREEABLE = "ok|okay|sure|it is|that is|i do"
"""These may go with a yes. Alone, they are also what people say while they think."""
_NO = (
    "no|nope|nah|deny|denied|(?<!don't )(?<!not )stop|cancel(?: it| that)?|never mind"
    "|forget it|no way|(?:absolutely|definitely|certainly|of course) not"
    "|(?:don't|do not)(?: (?:do|send) (?:it|that))?"
)
_HUSH = (
    "stop|wait|hold on|hang on|never mind|enough|that's enough|(?:be )?quiet|shh+|ok|okay|got it"
)


def decision_in(text: str) -> Literal["approve", "deny"] | None:
    if "?" in text or text.rstrip().endswith(("...", "…")):
        return None
    if _is_only(text, _YES, f"{_POLITE}|{_AGREEABLE}"):
        return "approve"
    return "deny" if _is_only(text, _NO, _POLITE) else None


def is_hush(text: str) -> bool:
    return _is_only(text, f"{_HUSH}|thanks|thank you", _POLITE)


def _is_only(text: str, needed: str, allowed: str) -> bool:
    said = "".join(f"{word} " for word in folded_words(text))
    rest, count = re.subn(rf"\b(?:{needed}) ", "", said)
    return count > 0 and not re.sub(rf"\b(?:{allowed}) ", "", rest)
