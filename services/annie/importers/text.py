"""Plain text."""

from collections.abc import Iterator

from annie.importers.dating import date_of
from annie.importers.decoding import lines
from annie.importers.documents import MAX_TEXT_BYTES, Block, document_segments
from annie.importers.passages import paragraphs
from annie.importers.reading import Hints, Item, Source


def read_text(source: Source, hints: Hints) -> Iterator[Item]:
    source.refuse_above(MAX_TEXT_BYTES)
    blocks = [Block(paragraph) for paragraph in paragraphs(lines(source, hints))]
    yield from document_segments(blocks, date_of(source, hints), source, hints)
