"""BM25 over each row's terms, in tantivy."""

import math
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import tantivy
from tantivy import FieldType, Occur, Query

from annie.context.search.catalog import Period, Rows

_WRITER_BYTES = 15_000_000


@dataclass(frozen=True)
class Document:
    row: int
    time: float
    terms: Sequence[str]
    sounds: Collection[str]
    traits: int


@dataclass(frozen=True)
class Probe:
    """Met by a row that has the term, and a name with the sound. Either may be left out."""

    term: str | None = None
    sound: str | None = None


class Keywords:
    def __init__(self, folder: Path) -> None:
        builder = tantivy.SchemaBuilder()
        builder.add_integer_field("row", indexed=True, fast=True)
        builder.add_float_field("time", fast=True)
        for field in ("terms", "sounds"):
            builder.add_text_field(field, tokenizer_name="whitespace", index_option="freq")
        self._schema = builder.build()
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        self._index = tantivy.Index(self._schema, str(folder))
        self._index.config_reader(reload_policy="manual")
        self._writer: tantivy.IndexWriter | None = None

    def write(self, removed: Sequence[int], added: Sequence[Document]) -> None:
        """Durably. Searches do not see the change until `reveal`."""
        writer, self._writer = self._writer or self._index.writer(_WRITER_BYTES, 1), None
        try:
            writer.delete_documents_by_query(Query.term_set_query(self._schema, "row", [*removed]))
            for one in added:
                document = tantivy.Document()
                document.add_integer("row", one.row)
                document.add_float("time", one.time)
                document.add_text("terms", " ".join(one.terms))
                document.add_text("sounds", " ".join(one.sounds))
                writer.add_document(document)
            writer.commit()
        except ValueError as error:
            raise OSError("the keyword index could not be written") from error
        self._writer = writer  # One that failed is dropped, with what it held.

    def reveal(self) -> None:
        self._index.reload()

    def best(self, probes: Sequence[Probe], period: Period | None, count: int) -> Rows:
        query = Query.boolean_query([(Occur.Should, self._query(probe)) for probe in probes])
        if period:
            during = Query.range_query(
                self._schema, "time", FieldType.Float, *period, include_upper=False
            )
            query = Query.boolean_query(
                [(Occur.Must, query), (Occur.Must, Query.const_score_query(during, 0))]
            )
        searcher = self._index.searcher()
        hits = searcher.search(query, count, count=False).hits
        rows = searcher.fast_field_values("row", [address for _, address in hits])
        return np.array(rows, np.int64)

    def __len__(self) -> int:
        return self._index.searcher().num_docs

    def count_stored(self, rows: Rows) -> int:
        """How many documents the files hold for these rows, whatever searches see."""
        index = tantivy.Index.open(str(self.folder))
        index.config_reader(reload_policy="manual")
        found: Any = index.searcher().search(
            Query.term_set_query(self._schema, "row", rows.tolist()), 1
        )
        return int(found.count)

    def holding(self, probe: Probe) -> int:
        field, word = ("terms", probe.term) if probe.term else ("sounds", probe.sound)
        return self._index.searcher().doc_freq(field, word)

    def rarity(self, probe: Probe) -> float:
        """BM25's inverse document frequency."""
        rows = len(self)
        return math.log((rows + 1) / (min(self.holding(probe), rows) + 0.5))

    def close(self) -> None:
        if self._writer:
            with suppress(ValueError):  # A merge that failed has lost nothing.
                self._writer.wait_merging_threads()

    def _query(self, probe: Probe) -> Query:
        parts = [
            Query.term_query(self._schema, field, word, "freq")
            for field, word in (("terms", probe.term), ("sounds", probe.sound))
            if word is not None
        ]
        return (
            parts[0] if len(parts) == 1 else Query.boolean_query([(Occur.Must, p) for p in parts])
        )
