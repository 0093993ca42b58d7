"""Telling a speaker's name from a transcriber's label for a voice."""

import re

_LABEL = re.compile(
    r"(?:(?:unknown|unidentified)[\s_-]*)?(?:speaker|spk|voice|guest|participant|person|user)?"
    r"[\s_#-]*(?:\d+|\b[a-z])?",
    re.IGNORECASE,
)


def name_of(speaker: str | None) -> str | None:
    """None for "Speaker 2", "SPEAKER_00" or "Unknown": a number never becomes a person."""
    return None if speaker is None or _LABEL.fullmatch(speaker.strip()) else speaker.strip()
