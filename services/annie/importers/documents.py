"""What all documents share, once they are read into headings and paragraphs."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from annie.core.ids import derived_id
from annie.importers.dating import Dating, day_named
from annie.importers.passages import passages, tidy
from annie.importers.reading import Hints, Item, Note, Source

MAX_TEXT_BYTES = 20_000_000
MAX_DOCUMENT_BYTES = 100_000_000


@dataclass(frozen=True)
class Block:
    text: str
    is_heading: bool = False


def document_segments(
    blocks: Iterable[Block], dating: Dating, source: Source, hints: Hints
) -> Iterator[Item]:
    """A paragraph is known by its words, so a renamed or longer copy adds only what is new."""
    conversation = f"document-{derived_id(source.name, dating.written)}"
    seen: Counter[str] = Counter()
    is_diary = not (hints.options.date or dating.written)
    day = None
    for headings, text in _headed(blocks):
        was_dated = day is not None
        if is_diary:
            day = next(filter(None, (day_named(one, hints) for one in reversed(headings))), day)
        if day and not was_dated:
            yield Note("Headings that are dates were taken to date what is below them.")
        elif not seen:
            yield from dating.notes()
        content = derived_id(dating.written, text)
        seen[content] += 1
        yield from passages(
            text,
            id=f"document-{derived_id(content, seen[content])}",
            speaker=None,
            is_owner=hints.is_owner(None),
            said_at=day or dating.at,
            conversation=f"{conversation}-{day:%Y%m%d}" if day else conversation,
        )


def _headed(blocks: Iterable[Block]) -> Iterator[tuple[list[str], str]]:
    """A heading alone answers nothing, so it joins the paragraph below it."""
    headings: list[str] = []
    for block in blocks:
        if text := tidy(block.text):
            if block.is_heading:
                headings.append(text)
            else:
                yield headings, "\n".join([*headings, text])
                headings = []
    if headings:
        yield headings, "\n".join(headings)
