"""A video's words, and reading them from captions."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import webencodings

from annie.core.wire.fields import storable
from annie.core.words import ends_sentence, is_unspaced
from annie.importers.cues import Cue, read_cues
from annie.importers.subtitles import without_markup

_LONGEST_LINE = 200
_ROLLING_SHARE = 1 / 3
_NOT_SPEECH = re.compile(r"\[[^][]*\]|♪|>>+")


@dataclass(frozen=True)
class Line:
    start: float
    """In seconds from the video's start."""
    text: str


@dataclass(frozen=True)
class Transcript:
    title: str
    seconds: float | None
    language: str | None
    lines: tuple[Line, ...]
    heard_until: float | None = None
    """How much of the sound was transcribed. None if the words are from captions."""
    is_whole: bool = True


def read_captions(captions: bytes) -> tuple[Line, ...]:
    text = storable(webencodings.decode(captions, "utf-8")[0])
    cues = [
        replace(cue, lines=[line for line in map(without_markup, cue.lines) if line])
        for cue in read_cues(line.rstrip() for line in text.splitlines())
        if isinstance(cue, Cue)
    ]
    shown = [" ".join(cue.lines) for cue in cues]
    new = list(_new_words(cue.lines for cue in cues))
    # Automatic captions roll: each cue shows the line before it again. People only repeat at times.
    rolls = sum(map(str.__ne__, shown, new)) >= _ROLLING_SHARE * len(cues)
    return as_lines(map(Line, (cue.start for cue in cues), new if rolls else shown))


def _new_words(cues: Iterable[list[str]]) -> Iterator[str]:
    before: list[str] = []
    for lines in cues:
        text = " ".join(lines)
        tails = (" ".join(before[start:]) for start in range(len(before))[-4:])
        repeated = next((tail for tail in tails if _opens_with(text, tail)), "")
        yield text[len(repeated) :].strip()
        before = lines or before


def _opens_with(text: str, opening: str) -> bool:
    return f"{text} ".startswith(opening if is_unspaced(opening) else f"{opening} ")


def as_lines(parts: Iterable[Line]) -> tuple[Line, ...]:
    """Joined up to a full stop, or to a readable length where there are none."""
    lines: list[Line] = []
    for part in parts:
        said = " ".join(_NOT_SPEECH.sub("", part.text).split())
        for text in textwrap.wrap(said, _LONGEST_LINE):
            last = lines[-1].text if lines else ""
            if last and not ends_sentence(last) and len(last) + len(text) < _LONGEST_LINE:
                lines[-1] = replace(lines[-1], text=f"{last}{' ' * (not is_unspaced(text))}{text}")
            else:
                lines.append(Line(part.start, text))
    return tuple(lines)


def stamp(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
