"""What a source offers, and the reduction of its outside text to a few plain sentences."""

import html
import re
import unicodedata
from dataclasses import dataclass
from datetime import date

from annie.core.fetching.guard import Forbidden, checked_url
from annie.core.words import ends_sentence, sentences, shortened

_MOST_READ = 6000
_LONGEST_TITLE = 200
_LONGEST_TEXT = 450
_LONGEST_LINK = 250
_NOT_PROSE = re.compile(r"(?s)<(script|style|figcaption|h\d)\b.*?(?:</\1>|$)")
_BREAK = re.compile(r"</?(?:p|br|div|li|ul|tr)\b[^<>]*>")
_TAG = re.compile(r"</?[a-zA-Z!][^<>]*>")
_ASIDE = re.compile(r"\[\d+\]| \([^()]*\bpictured\b[^()]*\)|(?<=[.!?])…")
# Telegram would make links, commands and styles of these.
_LIVE = re.compile(r"\b(?:\w+://|www\.)\S+|[\[\]*_`<>|~]|(?<!\w)[/@](?=\w)")
_BOILERPLATE = re.compile(
    r"(?i)://|www\.|\b(?:read more|continue reading|appeared first|click|subscribe|sign up)\b"
    r"|[\\{}^]|\$[^\d]|(?:…|\.\.\.)\W*$"  # LaTeX, and a sentence that the feed cut short.
)


@dataclass(frozen=True)
class Find:
    source: str
    """As it is credited."""
    title: str
    text: str
    link: str
    day: date | None
    """When it was published, or the day that it commemorates."""
    standing: float
    """From 0 to 1: how surely what this source offers is chosen and written for a lay reader."""
    pictures: tuple[str, ...] = ()
    """Addresses, the best first."""
    needs_picture: bool = False
    """Its words are about the picture, and make no sense alone."""
    credit: str = ""
    """Whose the picture is."""
    background: str = ""
    """More about its subject, which is judged but not shown."""


def plain(markup: str, longest: int = _LONGEST_TITLE) -> str:
    return shortened(_LIVE.sub("", _unmarked(markup)), longest)


def opening(markup: str, most_sentences: int = 3, longest: int = _LONGEST_TEXT) -> str:
    """The first whole sentences that fit. It never stops on a question that it leaves open."""
    kept: list[str] = []
    for sentence in sentences(_unmarked(markup))[:most_sentences]:
        is_prose = ends_sentence(sentence) and not _BOILERPLATE.search(sentence)
        if not is_prose or len(" ".join([*kept, sentence])) > longest:
            break
        kept.append(sentence)
    while kept and kept[-1].endswith("?"):
        kept.pop()
    return plain(" ".join(kept), longest)


def web_link(address: str) -> str:
    """Empty unless the owner could safely tap it."""
    try:
        link = str(checked_url(address, ()))
    except Forbidden:
        return ""
    link = re.sub(r"[()\[\]*`]", lambda mark: f"%{ord(mark[0]):02X}", link)
    return link if len(link) <= _LONGEST_LINK else ""


def _unmarked(markup: str) -> str:
    text = _NOT_PROSE.sub(" ", " ".join(markup[:_MOST_READ].split()))
    text = _ASIDE.sub("", html.unescape(_TAG.sub("", _BREAK.sub("\n", text))))
    return "".join(c for c in text if c == "\n" or not unicodedata.category(c).startswith("C"))
