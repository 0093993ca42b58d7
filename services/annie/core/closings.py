"""The ways to end a conversation. Each is a whole message, which tells and asks nothing."""

import re
from typing import Literal

from annie.core.words import folded_text

Closing = Literal["thanks", "farewell", "nod"]

_LONGEST = 80
_WAYS: dict[Closing, str] = {
    "farewell": r"(?:good ?)?night(?: night)?|nighty night|nite|gn|(?:good ?)?bye(?: for now)?"
    r"|(?:see (?:you|ya)|talk(?: to you)?|speak) (?:later|soon|tomorrow)|see (?:you|ya)|cya|ttyl"
    r"|sleep well|that(?:'s| is|'ll be) all(?: for (?:now|today|tonight))?|👋|😴|🌙",
    "thanks": r"(?:many )?(?:thanks|thank you|thx|ty|ta|cheers)"
    r"(?: (?:a lot|so much|very much|again|for that|anyway))?|much appreciated|🙏",
    "nod": r"ok(?:ay)?|kk?|alright|all right|cool|great|nice|perfect|lovely|got it|noted|understood"
    r"|sounds good|makes sense|good to know|you too|👍|👌|🙂|😊|🤗",
}
_ANY = "|".join(_WAYS.values())
_ONE = re.compile(rf"(?:{_ANY}|annie|then|oh|ah)(?: |$)")
# "?", "👎" and ":(" are no words, and each says something.
_ONLY_WORDS = re.compile(r"[\w\s.,!'’…\-👋😴🌙🙏👍👌🙂😊🤗]*")
_TRIMMINGS = re.compile("[\U0001f3fb-\U0001f3ff\ufe0f]|:-?\\)")


def closing_of(message: str) -> Closing | None:
    bare = _TRIMMINGS.sub("", message)
    if len(bare) > _LONGEST or not _ONLY_WORDS.fullmatch(bare):
        return None
    plain = folded_text(bare)
    if not re.fullmatch(f"(?:{_ONE.pattern})+", plain):
        return None
    return next(
        (kind for kind, way in _WAYS.items() if re.search(f"(?:^| )(?:{way})(?: |$)", plain)), None
    )
