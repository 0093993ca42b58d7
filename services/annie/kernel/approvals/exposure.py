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

    def __or__(self, other: "Exposure") -> "Exposure":
        return Exposure(
            self.private or other.private,
            self.untrusted or other.untrusted,
            self.links | other.links,
        )


def link_key(url: str) -> str:
    """One spelling for addresses that differ only in ways that carry no message."""
    return re.sub(r"^https?://", "", url.strip().partition("#")[0], flags=re.IGNORECASE).rstrip("/")


def links_in(texts: Iterable[str]) -> frozenset[str]:
    links = set()
    for text in texts:
        for found in _ADDRESS.findall(text):
            # Where an address ends and the sentence resumes is a guess, so keep each reading.
            trimmed = found.rstrip(".,;:!?'")
            links |= {found, trimmed, trimmed.removesuffix(")"), trimmed.rstrip(")].,")}
    return frozenset(map(link_key, links))
