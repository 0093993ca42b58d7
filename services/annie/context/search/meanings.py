"""The part of the index that needs the embedding model."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from annie.context.search.catalog import Rows
from annie.context.search.embedder import Embedder
from annie.context.search.progress import Progress
from annie.context.search.space import Meaning, Space
from annie.context.search.vectors import FILES, Vectors

_LAYOUT = 1  # Raise it when vectors or their files change, and all are made again.


class Meanings:
    def __init__(self, folder: Path, embedder: Embedder, changes: int) -> None:
        """Blocking. The stored vectors are not touched unless the model answers."""
        self.space = space = Space(embedder)
        recipe = f"{_LAYOUT} {embedder.name} {space.dimensions}"
        self.progress = Progress(folder, recipe, FILES, changes)
        self.vectors = Vectors(folder, space.dimensions, space.word_dimensions)

    def embed(self, turns: Iterable[tuple[str, str | None]]) -> list[Meaning]:
        return [self.space.of_segment(text, speaker) for text, speaker in turns]

    def write(self, rows: Rows, meanings: Sequence[Meaning], change: int) -> None:
        self.vectors.write(rows, meanings)
        self.progress.save(change)

    def reveal(self, rows: Rows, change: int) -> None:
        self.vectors.reveal(rows)
        self.progress.indexed = change

    def close(self) -> None:
        self.space.close()
        self.vectors.close()
