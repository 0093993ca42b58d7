"""Reading "send this to Mira": what, to whom, and by which app."""

import re
from dataclasses import dataclass

from annie.core.words import FUNCTION_WORDS, folded_text
from annie.kernel.intents.reading import without_address
from annie.kernel.sharing.items import ITEM
from annie.kernel.sharing.links import App, is_address

_WHAT = r"""(?:
    (?:this|that|it)(?:\s(?:one|message))?
    | (?:the|your)\slast\s(?:one|message|answer)
    | (?:the|this|that|today['’]s|the\slast)\s(?:daily\s|morning\s|evening\s)?
      (?P<kind>wonder|comic|briefing|reflection|quote)
    | item\s(?P<turn>\d{1,18})
    | ["“](?P<words>\s*+\S.*)["”]
)"""
_VERB = (
    r"(?:(?:can|could|would|will)\syou\s(?:please\s)?)?(?P<verb>send|share|forward|e?mail|whatsapp)"
)
_END = r"""(?:\s(?:by|on|via|over|in\san?|as\san?)\s(?P<app>e?-?mail|whatsapp))?
    (?:,?\s(?:too|as\swell|please))*[\s.!?]*"""
_ORDERS = [
    re.compile(pattern, re.IGNORECASE | re.VERBOSE | re.DOTALL)
    for pattern in (
        rf"{_VERB}\s{_WHAT}\s(?:to|with)\s(?P<to>.{{1,100}}?){_END}",
        rf"{_VERB}\s(?P<to>.{{1,100}}?)\s{_WHAT}{_END}",
        rf"{_VERB}\s{_WHAT}(?P<to>){_END}",
    )
]
_WHOSE = re.compile(r"(?:my|our|the) ")
_LONGEST_NAME = 3


@dataclass(frozen=True)
class Order:
    to: str
    item: str | None = None
    """An item's id or kind. None is "this"."""
    words: str | None = None
    """The owner's own, instead of an item."""
    app: App | None = None

    def names_someone(self) -> bool:
        """ "Me" does not, nor "Mira when she is back", which asks for more than sharing does."""
        name = _WHOSE.sub("", folded_text(self.to), count=1).split()
        is_name = 0 < len(name) <= _LONGEST_NAME and FUNCTION_WORDS.isdisjoint(name)
        return is_name or is_address(self.to)

    def command(self) -> str:
        """What a button says to choose this item."""
        by = f" by {self.app}" if self.app else ""
        return f"send item {(self.item or '').removeprefix(ITEM)} to {self.to}{by}"


def read_order(message: str) -> Order | None:
    said = without_address(message)
    if not (found := next(filter(None, (order.fullmatch(said) for order in _ORDERS)), None)):
        return None
    way = (found["app"] or found["verb"]).lower()
    return Order(
        to=" ".join(found["to"].split()),
        item=f"{ITEM}{int(found['turn'])}"
        if found["turn"]
        else (found["kind"] or "").lower() or None,
        words=found["words"],
        app="mail" if "mail" in way else "whatsapp" if way == "whatsapp" else None,
    )
