"""Which messages are for the knowledge inbox. Typed links and orders reach it through the chat."""

import re

from telegram import Message

from annie.core.wire.fields import storable
from annie.telegram.commands import read_command

_FEW_WORDS = 12
_LINK = re.compile(r"""https?://[^\s<>"“”]+""", re.IGNORECASE)
_THING = (
    r"(?:one|link|page|article|post|recipe|video|clip|podcast|episode|pdf|paper|doc(?:ument)?|file"
    r"|snippet|code|text|message|quote|picture|photo|image|screenshot)s?"
)
_ORDER = re.compile(
    r"(?:(?:hey|ok|annie|please|(?:can|could|would) you)\b\W*)*"
    r"(?:(?:save|bookmark)(?: (?:this|that|it|these))?|keep (?:this|these))"
    rf"(?: (?:the )?{_THING})?(?: for (?:me|later)| to (?:my|the) inbox|,? (?:please|annie|too))*"
    r"(?:\s*$|\s*[.,:;!?\n–—-]+\s*| and | (?=(?:for|as) ))",
    re.IGNORECASE,
)
# Only enough to know that it is about saving: the kernel decides whether it replaces anything.
_SWAP = re.compile(
    rf"(?:\w+\W+){{0,3}}(?:(?:forget|scrap|scratch|not|wrong) (?:that|it|the last|{_THING})\b"
    rf".{{0,20}}\b(?:take|save|keep) this\b|(?:take|save) this(?: {_THING})? instead\b)",
    re.IGNORECASE,
)
_QUESTION = re.compile(
    r"\?(?!\S*=)|^(?:annie\W+)?"
    r"(?:what(?:['’]?s)?(?! an? )|who|whose|where|which|why|how (?!to\b)\w+"
    r"|(?:is|are|does|do|can|could|should) (?:this|that|these|it|you|i|we)"
    r"|tell me|describe|translate|explain|identify)\b",
    re.IGNORECASE,
)


def order_to_save(words: str) -> str | None:
    """What else the owner says of it, which may be nothing. None if the words are no such order."""
    if command := read_command(words):
        return command.rest if command.name == "save" else None
    if _SWAP.match(words):
        return words
    return words[order.end() :] if (order := _ORDER.match(words)) else None


def asks_to_import(caption: str) -> bool:
    return bool(re.match(r"(?i)(?:(?:annie|please)\W+)*import\b", caption))


def is_question(caption: str) -> bool:
    return bool(_QUESTION.search(caption))


def only_link(message: Message) -> str | None:
    """Its one link, whether written out or hidden behind words."""
    hidden = [one.url for one in (*message.entities, *message.caption_entities) if one.url]
    links = {*_LINK.findall(message.text or message.caption or ""), *hidden}
    return storable(links.pop()) if len(links) == 1 else None


def shared_link(message: Message) -> str | None:
    """Its one link, if it has little else."""
    return only_link(message) if len((message.text or "").split()) <= _FEW_WORDS + 1 else None
