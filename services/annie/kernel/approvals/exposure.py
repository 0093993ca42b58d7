"""What a task has read, which decides what it may do without asking."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

_ADDRESS = re.compile(
    r"""https?://[^\s<>"“”`]+|(?<![\w@/.-])(?:[\w-]{1,63}\.){1,8}[a-z]{2,24}(?::\d+)?(?:/[^\s<>"“”`]*)?""",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Exposure:
    private: bool = False
    """It has read memory or notes."""
    untrusted: bool = False
    """It has read words that are not the owner's: overheard speech, a page, a forward."""
    links: frozenset[str] = frozenset()
    """Addresses that stood whole in the owner's words or in a result."""
    steered: bool = False
    """It was told to act on words that are not the owner's: a skill, or an MCP server's."""
    sole_source: str | None = None
    """The MCP server whose descriptions of its tools are all the untrusted words so far."""
    words: frozenset[str] = frozenset()
    """Those that a search may always hold: the request's, a skill's and a public page's."""
    invited: frozenset[str] = frozenset()
    """The tools that the owner asked for, in the request or in a trusted skill that it set off."""

    def __or__(self, other: "Exposure") -> "Exposure":
        sources = {one.sole_source for one in (self, other) if one.untrusted}
        return Exposure(
            self.private or other.private,
            self.untrusted or other.untrusted,
            self.links | other.links,
            self.steered or other.steered,
            sources.pop() if len(sources) == 1 else None,
            self.words | other.words,
            self.invited | other.invited,
        )

    @property
    def could_leak(self) -> bool:
        return self.private and self.untrusted


PRIVATE_AND_UNTRUSTED = Exposure(private=True, untrusted=True)
"""The owner's own affairs, in words that anyone may have written."""


def link_key(url: str) -> str:
    """One spelling for addresses that differ only in ways that carry no message."""
    return re.sub(r"^https?://", "", url.strip().partition("#")[0], flags=re.IGNORECASE).rstrip("/")


def without_addresses(text: str) -> str:
    return _ADDRESS.sub(" ", text)


def links_in(texts: Iterable[str]) -> frozenset[str]:
    links = set()
    for text in texts:
        for found in _ADDRESS.findall(text):
            # Where an address ends and the sentence resumes is a guess, so keep each reading.
            trimmed = found.rstrip(".,;:!?'")
            links |= {found, trimmed, trimmed.removesuffix(")"), trimmed.rstrip(")].,")}
    return frozenset(map(link_key, links))
