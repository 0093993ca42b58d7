"""What a model is shown of a page: people's words, and never any of hers."""

import re
from dataclasses import dataclass

from annie.core.wire.fields import MAX_TEXT
from annie.core.wire.journal import OPENING, JournalPage
from annie.core.words import folded_words, shortened

_BYTES_A_TOKEN = 3.2
_FOR_IDENTITY = 1250
_FOR_THE_REST = 250
"""Tokens, for the instructions. The kernel leaves a fifth of the window for the reply."""
_LONGEST_NAME = 40
# The pendant may hear a footnote being read aloud.
_HER_OWN = re.compile(r"\W+".join(folded_words(OPENING)) + r".*", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class Part:
    text: str
    end: int
    """Where in the script the next begins."""
    is_last: bool


def script_of(page: JournalPage, owner: str) -> str:
    """A line a turn. Her replies in a chat are left out: they may hold earlier reflections."""
    lines = []
    for turn in page.turns:
        said = " ".join(_HER_OWN.sub("", turn.text).split())
        if said and (page.conversation or turn.is_owner):
            name = owner if turn.is_owner else turn.speaker or "Someone"
            lines.append(f"{shortened(name, _LONGEST_NAME)}: {said}\n")
    return "".join(lines)


def room_in(window: int) -> int:
    """The bytes of a script that fit, so that the kernel never has to cut a prompt."""
    tokens = 0.8 * (window - min(_FOR_IDENTITY, window / 3)) - _FOR_THE_REST
    return min(int(tokens * _BYTES_A_TOKEN), MAX_TEXT - 2000)


def part_from(script: str, start: int, room: int) -> Part:
    """It ends between turns, or else between words. A turn that goes on keeps its speaker."""
    line = script.rfind("\n", 0, start) + 1
    lead = "" if line == start else f"{script[line:].partition(': ')[0]}: … "
    fitting = script[start : start + room].encode()[: max(room - len(lead.encode()), 4)]
    text = fitting.decode(errors="ignore")
    if start + len(text) < len(script):
        cut = text.rfind("\n", len(text) // 2) + 1 or text.rfind(" ", len(text) // 2) + 1
        text = text[: cut or None]
    end = start + len(text)
    return Part(lead + text, end, end >= len(script))
