"""What all documents share, once they are read into headings and paragraphs."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from annie.core.ids import derived_id
from annie.importers.dating import Dating
from annie.importers.passages import passages, tidy
from annie.importers.reading import Hints, Item, Source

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
    for text in _headed(blocks):
        if not seen:
            yield from dating.notes()
        content = derived_id(dating.written, text)
        seen[content] += 1
        yield from passages(
            text,
            id=f"document-{derived_id(content, seen[content])}",
            speaker=None,
            is_owner=hints.is_owner(None),
            said_at=dating.at,
            conversation=conversation,
        )


def _headed(blocks: Iterable[Block]) -> Iterator[str]:
    """A heading alone answers nothing, so it joins the paragraph below it."""
    held: list[str] = []
    for block in blocks:
        if text := tidy(block.text):
            held.append(text)
            if not block.is_heading:
                yield "\n".join(held)
                held = []
    if held:
        yield "\n".join(held)
