"""BM25 over each row's terms, in tantivy."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path

import tantivy
from tantivy import FieldType, Occur, Query

from annie.context.search.catalog import Entry, Limits

_WRITER_BYTES = 15_000_000


class Keywords:
    def __init__(self, folder: Path) -> None:
        builder = tantivy.SchemaBuilder()
        builder.add_integer_field("row", indexed=True, fast=True)
        builder.add_float_field("time", fast=True)
        builder.add_boolean_field("family", indexed=True)
        builder.add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
        self._schema = builder.build()
        folder.mkdir(exist_ok=True)
        self._index = tantivy.Index(self._schema, str(folder))
        self._index.config_reader(reload_policy="manual")
        self._writer: tantivy.IndexWriter | None = None

    def write(self, rows: Iterable[tuple[Entry, Sequence[str]]]) -> None:
        """Add or replace rows, durably. Searches do not see them until `reveal`."""
        writer, self._writer = self._writer or self._index.writer(_WRITER_BYTES, 1), None
        try:
            for entry, terms in rows:
                writer.delete_documents_by_query(Query.term_query(self._schema, "row", entry.row))
                document = tantivy.Document()
                document.add_integer("row", entry.row)
                document.add_float("time", entry.time)
                document.add_boolean("family", entry.family)
                document.add_text("terms", " ".join(terms))
                writer.add_document(document)
            writer.commit()
        except ValueError as error:
            raise OSError("the keyword index could not be written") from error
        self._writer = writer  # One that failed is dropped, with what it held.

    def reveal(self) -> None:
        self._index.reload()

    def best(self, terms: Sequence[str], limits: Limits, count: int) -> dict[int, float]:
        any_term = Query.boolean_query(
            [
                (Occur.Should, Query.term_query(self._schema, "terms", term, "freq"))
                for term in terms
            ]
        )
        filters = [
            (Occur.Must, Query.const_score_query(query, 0)) for query in self._filters(limits)
        ]
        query = Query.boolean_query([(Occur.Must, any_term), *filters]) if filters else any_term
        searcher = self._index.searcher()
        hits = searcher.search(query, count, count=False).hits
        rows = searcher.fast_field_values("row", [address for _, address in hits])
        return {int(row or 0): score for row, (score, _) in zip(rows, hits, strict=True)}

    def rarity(self, term: str) -> float:
        """BM25's inverse document frequency."""
        searcher = self._index.searcher()
        holding = min(searcher.doc_freq("terms", term), searcher.num_docs)
        return math.log(1 + (searcher.num_docs - holding + 0.5) / (holding + 0.5))

    def close(self) -> None:
        if self._writer:
            self._writer.wait_merging_threads()

    def _filters(self, limits: Limits) -> list[Query]:
        filters = [Query.term_query(self._schema, "family", True)] if limits.family_only else []
        if limits.period:
            since, until = limits.period
            filters.append(
                Query.range_query(
                    self._schema, "time", FieldType.Float, since, until, include_upper=False
                )
            )
        return filters
