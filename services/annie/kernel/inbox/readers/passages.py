"""Text cut into passages, each with its markdown."""

import math
import textwrap
from collections.abc import Iterable, Iterator

from annie.core.wire.fields import storable
from annie.core.wire.inbox import SaveKind
from annie.core.words import clipped, counted
from annie.importers.passages import LONGEST_PASSAGE, pieces, tidy
from annie.kernel.inbox.page import escaped
from annie.kernel.inbox.save import Passage, Piece, Role

MOST_CHARACTERS = 500_000
MOST_PASSAGES = 3000
_LONGEST_TITLE = 120
_WORDS_A_MINUTE = 230


def one_line(text: str, longest: int = _LONGEST_TITLE) -> str:
    return clipped(" ".join(tidy(storable(text[: 20 * longest])).split()), longest)


def prose(text: str, *, heading: str = "", mark: str = "", role: Role = "body") -> list[Passage]:
    """A paragraph. A heading alone answers nothing, so it joins the first passage."""
    made = []
    for number, piece in enumerate(pieces(tidy(storable(text)))):
        if number:
            made.append(Passage(text=piece, shown=f" {escaped(piece)}", role=role))
            continue
        above = f"\n\n### {escaped(heading)}" * bool(heading)
        shown = f"{above}\n\n{mark}{escaped(piece)}"
        made.append(Passage(text=f"{heading}\n{piece}".strip(), shown=shown, role=role))
    return made


def listed(items: Iterable[str], heading: str, role: Role) -> list[Passage]:
    """One line for each item."""
    made = []
    for number, lines in enumerate(_in_batches(f"{item}\n" for item in items)):
        above = "" if number else f"{heading}\n"
        bullets = "".join(f"\n- {escaped(line)}" for line in lines.splitlines())
        shown = f"{above and chr(10) * 2 + '### '}{escaped(above)}{bullets}"
        made.append(Passage(text=f"{above}{lines}".strip(), shown=shown, role=role))
    return made


def verbatim(code: str) -> list[Passage]:
    """Their markdown, joined, is the code itself."""
    wrapper = textwrap.TextWrapper(
        LONGEST_PASSAGE, expand_tabs=False, replace_whitespace=False, drop_whitespace=False
    )
    lines = storable(code).splitlines(keepends=True)
    parts = (part for line in lines for part in wrapper.wrap(line))
    return [Passage(text=tidy(batch), shown=batch) for batch in _in_batches(parts)]


def piece_of(kind: SaveKind, title: str, passages: Iterable[Passage], **more: str | None) -> Piece:
    """As much as the limits allow, and it says so if that is not all."""
    kept: list[Passage] = []
    size = 0
    for passage in passages:
        size += len(passage.text)
        if size > MOST_CHARACTERS or len(kept) == MOST_PASSAGES:
            more["trouble"] = "It is very long, so I read only the first part."
            break
        kept.append(passage)
    return Piece.model_validate({"kind": kind, "title": one_line(title), "passages": kept, **more})


def reading_time(passages: Iterable[Passage]) -> str:
    minutes = sum(len(passage.text.split()) for passage in passages) / _WORDS_A_MINUTE
    return f"{counted(math.ceil(minutes), 'minute')} to read" if minutes > 1 else ""


def _in_batches(parts: Iterable[str]) -> Iterator[str]:
    batch = ""
    for part in parts:
        if batch and len(batch) + len(part) > LONGEST_PASSAGE:
            yield batch
            batch = ""
        batch += part
    if batch:
        yield batch
