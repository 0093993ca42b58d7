"""What kind of thing a turn says, and what kind a question wants. The cues are English."""

import re
from enum import IntFlag, auto

from annie.core.dates.names import MONTHS, WEEKDAYS
from annie.core.words import folded_words


class Trait(IntFlag):
    ASKS = auto()
    """It ends in a question, so the next turn may be the answer."""
    TIME = auto()
    NUMBER = auto()
    NAME = auto()
    SELF = auto()
    LISTENER = auto()
    CHANGE = auto()
    UNCASED = auto()
    """Written without capitals, so that names look like any word."""


_CUES = {
    Trait.TIME: f"""
        yesterday today tonight tomorrow ago last next recently since morning afternoon evening
        night noon midnight o'clock weekend week weeks month months year years spring summer autumn
        winter {" ".join(f"{day} {day}s" for day in WEEKDAYS)}
        {" ".join(month for month in MONTHS if month != "may")}
    """,
    Trait.NUMBER: """
        two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
        seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred
        thousand million dozen twice
    """,
    Trait.SELF: "i i'm i've i'll i'd my mine we we're we've our",
    Trait.LISTENER: "you you're you've you'll you'd your yours",
    Trait.CHANGE: """
        now changed moved moves shifted switched swapped postponed rescheduled delayed pushed
        cancelled canceled instead actually anymore correction updated revised final
    """,
}
_TRAIT_OF = {word: trait.value for trait, cues in _CUES.items() for word in cues.split()}
_ON_THE_CLOCK = re.compile(
    r"\b(?:at|past|by) (?:1?\d|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b"
)
_PATTERNS = {
    Trait.TIME.value: re.compile(
        r"\d(?::\d\d|st|nd|rd|th| ?[ap]m)\b|\b(?:19|20)\d\d\b|[^o]th\b(?<=[nfxe]th)(?<!month)"
        r"|\b(?:fourth|eighth|(?:twenty|thirty)[ -](?:first|second|third))\b"
        r"|\bthe (?:first|second|third)(?: of| at|[.,]|$)"
    ),
    Trait.NUMBER.value: re.compile(r"\d"),
    Trait.NAME.value: re.compile(r"[a-z] [\"“']?[A-Z][a-z]+\b(?![!?])"),
    Trait.CHANGE.value: re.compile(r"no longer|any more|after all|brought forward|change of plan"),
}
# Transcripts often lack the question mark.
_OPENS_A_QUESTION = re.compile(
    r"(?:^|[.!,] )(?:(?:and|so|but) )?(?:what|when|where|which|who|why|how)\b[^.!]*$", re.IGNORECASE
)
_WANTS = {
    Trait.TIME: r"^\W*(?:\w+ )?when\b|how (?:long|soon|early|late)|"
    r"(?:what|which) (?:day|date|time|month|year)",
    Trait.NUMBER: r"how (?:much|many|old|long|far|big|often|early|late)|what time|"
    r"\b(?:number|price|cost|amount|code)\b",
    Trait.NAME: r"^\W*(?:who|whose|where|which)\b|\b(?:names?|called)\b",
}


def traits_of(text: str) -> int:
    traits = 0
    for word in folded_words(_ON_THE_CLOCK.sub("o'clock", text)):
        traits |= _TRAIT_OF.get(word, 0)
    for trait, pattern in _PATTERNS.items():
        if not traits & trait and pattern.search(text):
            traits |= trait
    if text.replace("I", "")[1:].islower():
        traits |= Trait.UNCASED.value
    ending = text.rstrip()[-200:]
    if ending.endswith(("?", "？", "؟")) or _OPENS_A_QUESTION.search(ending):
        traits |= Trait.ASKS.value
    return traits


def wanted_by(question: str) -> int:
    """The traits of which an answer should have one."""
    wanted = sum(trait for trait, cue in _WANTS.items() if re.search(cue, question, re.IGNORECASE))
    return wanted & ~Trait.NAME.value or wanted
