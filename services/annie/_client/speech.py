from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from annie._client.connection import Connection
from annie.core.clients import (
    fields,
    segment_path,
)
from annie.core.wire.chat import Answer, ChatRequest
from annie.core.wire.fields import MAX_PAGE, Health, Scope
from annie.core.wire.forgetting import Forget, Forgetting
from annie.core.wire.imports import DateOrder, Format, ImportOptions, ImportReport
from annie.core.wire.search import Found, SearchQuery, SearchResults
from annie.core.wire.segments import (
    MAX_BATCH,
    NewSegment,
    Segment,
    SegmentBatch,
    SegmentChange,
    SegmentPage,
    SegmentQuery,
    Stored,
)


class Speech(Connection):
    def ask(
        self, message: str, *, session: str | None = None, now: datetime | None = None
    ) -> Answer:
        """Ask a question, or tell her something to remember."""
        request = ChatRequest(message=message, session=session, now=now)
        return self._call(Answer, "kernel", "POST", "/v1/chat", json=fields(request))

    def remember(self, segments: Iterable[NewSegment]) -> Stored:
        """Store segments, a thousand at a time; each thousand is stored whole or not at all."""
        stored = duplicates = 0
        remaining = iter(segments)
        while batch := list(islice(remaining, MAX_BATCH)):
            body = fields(SegmentBatch(segments=batch))
            result = self._call(Stored, "context", "POST", "/v1/segments", json=body)
            stored += result.stored
            duplicates += result.duplicates
        return Stored(stored=stored, duplicates=duplicates)

    def import_file(
        self,
        path: str | Path,
        *,
        me: Sequence[str] = (),
        mine: bool = False,
        date_order: DateOrder | None = None,
        date: datetime | None = None,
        encoding: str = "utf-8",
        format: Format | None = None,
    ) -> ImportReport:
        """Upload a chat export, transcript, document, recording or zip. Safe to repeat."""
        path = Path(path).expanduser()
        options = ImportOptions(
            me=[me] if isinstance(me, str) else list(me),
            mine=mine,
            date_order=date_order,
            date=date,
            encoding=encoding,
            format=format,
        )
        modified = datetime.fromtimestamp(path.stat().st_mtime, UTC)
        form = fields(options) | {"modified": modified.isoformat()}
        with path.open("rb") as file:
            upload = {"data": form, "files": {"file": (path.name, file)}}
            # The reply comes when all is stored, which for a long recording takes minutes.
            return self._call(ImportReport, "kernel", "POST", "/v1/imports", timeout=None, **upload)

    def search(
        self,
        query: str,
        *,
        limit: int = 10,
        scope: Scope | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
        now: datetime | None = None,
    ) -> list[Found]:
        """The segments that best match, best first."""
        asked = SearchQuery(q=query, limit=limit, scope=scope, since=since, until=until, now=now)
        return self._call(
            SearchResults, "context", "POST", "/v1/search", json=fields(asked)
        ).results

    def segments(
        self,
        *,
        conversation: str | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
    ) -> Iterator[Segment]:
        """Every matching segment, oldest first."""
        query = SegmentQuery(conversation=conversation, since=since, until=until, limit=MAX_PAGE)
        while True:
            page = self._call(SegmentPage, "context", "GET", "/v1/segments", params=fields(query))
            yield from page.segments
            if len(page.segments) < MAX_PAGE:
                return
            query = query.model_copy(update={"offset": query.offset + MAX_PAGE})

    def correct(self, segment_id: str, change: SegmentChange) -> Segment:
        """Correct a segment's text, speaker or scope, and with it all that rests on it."""
        path = segment_path(segment_id)
        return self._call(Segment, "context", "PATCH", path, json=fields(change))

    def forget(self, order: Forget) -> Forgetting:
        """Say what would be forgotten or, if the order has `confirm`, forget it for good."""
        return self._call(Forgetting, "context", "POST", "/v1/forget", json=fields(order))

    def pending(self) -> int:
        """How much of what she was given is not yet searchable and understood."""
        return self._call(Health, "context", "GET", "/health").pending or 0
