"""The cues of a WebVTT or SRT file: their times, and the lines that they show."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from annie.importers.reading import Fault

CLOCK = r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[.,](\d{1,6}))?"
TIMING = re.compile(rf"\s*{CLOCK}\s*[-–—]{{1,2}}>\s*{CLOCK}(?:\s|$)")
_ASIDE = re.compile(r"NOTE(?:\s|$)|(?:STYLE|REGION)$|\ufeff?WEBVTT")
_CUE_NAME = re.compile(r"[\w/-]*\d")


@dataclass
class Cue:
    start: float
    end: float
    lines: list[str] = field(default_factory=list)


def read_cues(text: Iterable[str]) -> Iterator[Cue | Fault]:
    """A blank line should end a cue, but hand-edited files lack some and have others to spare."""
    cue: Cue | None = None
    blocks: list[list[str]] = [[]]
    for number, line in enumerate(text, 1):
        timing = TIMING.match(line)
        if timing or ("-->" in line and not _is_speech(cue, blocks)):
            if cue:
                cue.lines = _shown(_without_name(blocks))
                yield cue
            cue, blocks = None, [[]]
            if timing:
                cue = Cue(_seconds(*timing.groups()[:4]), _seconds(*timing.groups()[4:]))
            else:
                yield Fault(f"Line {number}: the cue's times cannot be read.")
        elif line:
            blocks[-1].append(line)
        elif blocks[-1] or len(blocks) == 1:
            blocks.append([])
    if cue:
        cue.lines = _shown(blocks)
        yield cue


def _is_speech(cue: Cue | None, blocks: list[list[str]]) -> bool:
    return cue is not None and len(blocks) == 1


def _without_name(blocks: list[list[str]]) -> list[list[str]]:
    """The line above a cue's times is its number or its name, not the end of the cue before."""
    filled = [block for block in blocks if block]
    if len(blocks) > 1 and len(blocks[-1]) == 1:
        return blocks[:-1]
    if blocks[-1]:
        is_name = len(blocks[-1]) > 1 and blocks[-1][-1].strip().isdecimal()
    else:
        is_name = len(filled) > 1 and _CUE_NAME.fullmatch(filled[-1][-1]) is not None
    return [*filled[:-1], filled[-1][:-1]] if is_name else blocks


def _shown(blocks: list[list[str]]) -> list[str]:
    shown = list(blocks[0])
    for block in filter(None, blocks[1:]):
        if _ASIDE.match(block[0]):
            break
        shown += block
    return shown


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return int(hours or 0) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction or 0}")
