"""Knowing "summarise this video" by its words, so that no model's speed decides the first reply."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from annie.core.words import folded_text
from annie.kernel.intents.reading import without_address

_HOSTS = (
    r"(?:youtube(?:-nocookie)?\.com|youtu\.be|vimeo\.com|dailymotion\.com|dai\.ly|tiktok\.com"
    r"|twitch\.tv|ted\.com/talks|loom\.com|rumble\.com|bilibili\.com|odysee\.com)/"
)
_VIDEO = r"(?:video|vid|clip|youtube|yt|vlog|webinar|podcast|lecture|talk|keynote)"
CUES = rf"{_HOSTS}|\b(?:videos?|youtube|vlog|webinar)\b"

_ADDRESS = re.compile(
    rf"""(?:https?://|\bwww\.|\b(?:m\.)?(?={_HOSTS}))[^\s<>"“”]*[^\s<>"“”.,;:!?'’)\]]""", re.I
)
IS_A_VIDEO = re.compile(
    rf"\b{_HOSTS}|/watch\?v=|\.(?:mp4|m4[av]|webm|mkv|mov|mp3|ogg|m3u8)(?:$|[?#])", re.IGNORECASE
)
_NAMES_A_VIDEO = re.compile(rf"\b{_VIDEO}\b(?! (?:games?|calls?|cards?|art))")
_NAMES_A_PAGE = re.compile(r"\b(?:article|page|post|blog|paper|review|thread|comments)\b")
_SUMMARY = (
    r"(?:summ?[ae]ri[sz]e|summary|sum (?:\w+ ){0,3}up|tl ?d[rw]|recap|gist|rundown|overview"
    r"|takeaways?|(?:key|main) (?:points?|ideas?)|highlights)"
)
_ASKS = re.compile(
    rf"\b{_SUMMARY}\b|\bwhat(?:'s|s| is| was) (?:\w+ ){{0,3}}about\b|\bwhat(?:'s| is) in th"
    r"|\bwhat (?:does|do|did) (?:\w+ ){1,3}(?:say|cover|talk about)\b|\bwhat (?:it's|it is) about"
    r"|^(?:(?:can|could|would) you )?(?:please )?(?:watch|explain)\b"
)
_NO_ORDER = re.compile(
    r"^(?:remember|note|remind)\b|\b(?:don't|do not|no need to|never) (?:\w+ )?(?:sum|watch)"
    rf"|\b(?:i|we)(?:'ll| will| must| have to| wrote| made) .{{0,300}}\b(?:{_SUMMARY}|watch)"
    r"|\bwatch (?:\w+ ){0,2}later\b"
)
_MORE_WORK = re.compile(
    r"\b(?:and|then) (?:then |also |please )?(?:save|keep|store|remember|send|share|e?mail|forward"
    r"|(?:tell|text|message) (?!me\b)\w+|note|remind|add|compare|research|search|draft|put|make"
    r"|write|draw|book|set)\b"
)
_OF_THE_LAST = re.compile(
    rf"(?:(?:can|could|would) you )?(?:please )?(?:give me (?:an?|the) )?{_SUMMARY} (?:of )?"
    rf"(?:it|that|this|(?P<named>(?:this|that|the) (?:youtube )?{_VIDEO}))(?: for me)?(?: please)?"
    rf"(?P<more> {_MORE_WORK.pattern}.*)?"
)


@dataclass(frozen=True)
class VideoOrder:
    url: str
    """Empty if the owner gave none."""
    has_more: bool = False
    """It asks for more than one summary, which takes a model to arrange."""


def read_order(message: str, before: Sequence[str] = ()) -> VideoOrder | None:
    """`before` holds the addresses in the owner's last message, which "that video" may mean."""
    urls = addresses_in(message)
    said = folded_text(without_address(_ADDRESS.sub(" ", message)))
    if not urls:
        if not (order := _OF_THE_LAST.fullmatch(said)):
            return None
        meant = [url for url in before if order["named"] or IS_A_VIDEO.search(url)]
        is_a_video = "video" in said or meant
        return VideoOrder(meant[-1] if meant else "", bool(order["more"])) if is_a_video else None
    videos = [url for url in urls if IS_A_VIDEO.search(url)]
    is_named = _NAMES_A_VIDEO.search(said) and not _NAMES_A_PAGE.search(said)
    if not (videos or is_named) or not _ASKS.search(said) or _NO_ORDER.search(said):
        return None
    return VideoOrder((videos or urls)[0], len(urls) > 1 or bool(_MORE_WORK.search(said)))


def addresses_in(message: str) -> list[str]:
    return list(dict.fromkeys(_ADDRESS.findall(message)))


def may_mean_the_last(message: str) -> bool:
    return bool(_OF_THE_LAST.fullmatch(folded_text(without_address(message))))
