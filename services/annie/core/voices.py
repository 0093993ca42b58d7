"""Telling a speaker's name from a transcriber's label for a voice."""

import re

_LABEL = re.compile(
    r"(?:(?:unknown|unidentified)[\s_-]*+)?(?:speaker|spk|voice|guest|participant|person|user)?"
    r"[\s_#-]*+(?:\d+|\b[a-z])?",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"(?:mrs?|ms|miss|dr|doctor|nurse|prof(?:essor)?|sir|uncle|aunt(?:ie|y)?)\.?", re.IGNORECASE
)
_BROADCAST = re.compile(
    r"(?:the )?(?:tv|television|radio|podcast|youtube|narrator|announcer|presenter|advert"
    r"|(?:ai )?assistant|ai|chatgpt|claude|gemini|copilot|alexa|siri|(?:\w+_)?bot)",
    re.IGNORECASE,
)


def is_broadcast(label: str) -> bool:
    """A speaker or source that is nobody in the owner's life: a television, or an assistant."""
    return _BROADCAST.fullmatch(label.strip()) is not None


def name_of(speaker: str | None) -> str | None:
    """None for "Speaker 2", "SPEAKER_00" or "Unknown": a number never becomes a person."""
    return None if speaker is None or _LABEL.fullmatch(speaker.strip()) else speaker.strip()


def short_name(name: str) -> str:
    """As one would say it at home: "Mira", but "Mrs Okafor" and "the plumber"."""
    first, *rest = name.split() or [""]
    if rest and _TITLE.fullmatch(first):
        return f"{first} {rest[-1]}"
    return name if first.islower() or first == "The" else first
