from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import count, islice
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import quote

import httpx

from annie.core.addresses import WebService, service_url
from annie.core.clients import (
    Reply,
    entity_path,
    fields,
    list_path,
    promise_path,
    read_reply,
    segment_path,
    unreachable,
)
from annie.core.errors import AnnieError
from annie.core.settings import load_settings
from annie.core.wire.chat import Answer, ChatRequest
from annie.core.wire.entities import (
    Entities,
    Entity,
    EntityDetail,
    EntityQuery,
    Fact,
    FactQuery,
    Facts,
    FactState,
    NewFact,
    Profile,
    Renaming,
    Seeded,
    Seen,
    Split,
)
from annie.core.wire.fields import MAX_PAGE, Health, Scope
from annie.core.wire.findings import EntityType
from annie.core.wire.forgetting import Forget, Forgetting
from annie.core.wire.imports import DateOrder, Format, ImportOptions, ImportReport
from annie.core.wire.lists import (
    GROCERIES,
    ListChange,
    ListChanged,
    ListItem,
    ListQuery,
    SharedList,
)
from annie.core.wire.promises import (
    NewPromise,
    Promise,
    PromiseChange,
    PromiseQuery,
    Promises,
    PromiseState,
)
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
from annie.core.wire.tasks import QueuePriority, Reprioritise, Task, TaskRequest, Tasks


class Annie:
    """A running Annie. Whatever is not given is read from the home's settings.

    Calls raise `Refused` when the request is at fault, and `Unavailable` when a service is down.
    """

    def __init__(
        self,
        home: str | Path | None = None,
        *,
        token: str | None = None,
        kernel_url: str | None = None,
        context_url: str | None = None,
        timeout: float = 300,
    ) -> None:
        settings = load_settings(Path(home).expanduser() if home else None)
        token = token or settings.token.get_secret_value()
        if not token:
            raise AnnieError(f"Annie has never run in {settings.home}. Start her with `annie up`.")
        self._urls = {
            "kernel": (kernel_url or service_url(settings, "kernel")).rstrip("/"),
            "context": (context_url or service_url(settings, "context")).rstrip("/"),
        }
        self._http = httpx.Client(
            headers={"Authorization": f"Bearer {token}"}, timeout=timeout, trust_env=False
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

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

    def promises(
        self, state: PromiseState | Literal["all"] = "open", *, now: datetime | None = None
    ) -> Iterator[Promise]:
        """Open promises, the most urgent first; or those in another state, newest first."""
        for offset in count(0, MAX_PAGE):
            query = fields(PromiseQuery(state=state, now=now, limit=MAX_PAGE, offset=offset))
            page = self._call(Promises, "context", "GET", "/v1/promises", params=query).promises
            yield from page
            if len(page) < MAX_PAGE:
                return

    def add_promise(self, promise: NewPromise) -> Promise:
        """Add a promise that she did not hear."""
        return self._call(Promise, "context", "POST", "/v1/promises", json=fields(promise))

    def change_promise(self, promise_id: str, change: PromiseChange) -> Promise:
        """Close, reopen, dismiss, move or snooze a promise."""
        path = promise_path(promise_id)
        return self._call(Promise, "context", "PATCH", path, json=fields(change))

    def list_items(
        self, name: str = GROCERIES, *, scope: Scope | None = None, now: datetime | None = None
    ) -> list[ListItem]:
        """What is on a shared list, the longest wanted first."""
        query = fields(ListQuery(scope=scope, now=now, limit=MAX_PAGE))
        return self._call(SharedList, "context", "GET", list_path(name), params=query).items

    def change_list(self, change: ListChange, name: str = GROCERIES) -> ListChanged:
        """Add items to a shared list, remove some, or clear it."""
        return self._call(ListChanged, "context", "POST", list_path(name), json=fields(change))

    def entities(
        self,
        part: str | None = None,
        *,
        called: str | None = None,
        type: EntityType | None = None,
        scope: Scope | None = None,
    ) -> Iterator[Entity]:
        """Every matching entity, the most in mind first."""
        for offset in count(step=MAX_PAGE):
            query = EntityQuery(
                q=part, called=called, type=type, scope=scope, limit=MAX_PAGE, offset=offset
            )
            page = self._call(Entities, "context", "GET", "/v1/entities", params=fields(query))
            yield from page.entities
            if offset + MAX_PAGE >= page.total:
                return

    def entity(self, entity_id: str, *, scope: Scope | None = None) -> EntityDetail:
        """One entity, with its facts and links."""
        seen = fields(Seen(scope=scope))
        return self._call(EntityDetail, "context", "GET", entity_path(entity_id), params=seen)

    def facts(
        self,
        *,
        entity: str | None = None,
        relation: str | None = None,
        state: FactState | Literal["all"] = "current",
        scope: Scope | None = None,
    ) -> Iterator[Fact]:
        """Every matching fact, the latest said first."""
        asked = FactQuery(
            entity=entity, relation=relation, state=state, scope=scope, limit=MAX_PAGE
        )
        for offset in count(step=MAX_PAGE):
            query = fields(asked) | {"offset": offset}
            page = self._call(Facts, "context", "GET", "/v1/facts", params=query)
            yield from page.facts
            if offset + MAX_PAGE >= page.total:
                return

    def state_fact(self, fact: NewFact) -> EntityDetail:
        """State or deny a fact, which outranks what was heard. Returns its subject."""
        return self._call(EntityDetail, "context", "POST", "/v1/facts", json=fields(fact))

    def merge_entities(self, entity_id: str, into: str) -> EntityDetail:
        """Make two entities one. Both ids go on working."""
        path = f"{entity_path(entity_id)}/merge"
        return self._call(EntityDetail, "context", "POST", path, json={"into": into})

    def split_entity(
        self, entity_id: str, *, aliases: Sequence[str] = (), segments: Sequence[str] = ()
    ) -> EntityDetail:
        """Move some mentions, with their facts, to a new entity, and return that."""
        split = fields(Split(aliases=list(aliases), segments=list(segments)))
        path = f"{entity_path(entity_id)}/split"
        return self._call(EntityDetail, "context", "POST", path, json=split)

    def rename_entity(
        self, entity_id: str, name: str | None = None, *, type: EntityType | None = None
    ) -> EntityDetail:
        """Correct an entity's name or type."""
        renaming = fields(Renaming(name=name, type=type))
        return self._call(EntityDetail, "context", "PATCH", entity_path(entity_id), json=renaming)

    def seed_profile(self, text: str, *, invented: bool = False) -> Seeded:
        """Keep the owner's profile as evergreen facts, in place of the one before."""
        profile = fields(Profile(text=text, invented=invented))
        return self._call(Seeded, "context", "PUT", "/v1/profile", json=profile)

    def pending(self) -> int:
        """How much of what she was given is not yet searchable and understood."""
        return self._call(Health, "context", "GET", "/health").pending or 0

    def submit(
        self, message: str, *, name: str | None = None, priority: QueuePriority = "NORMAL"
    ) -> Task:
        """Queue a task and return at once."""
        request = TaskRequest(message=message, name=name, priority=priority)
        return self._call(Task, "kernel", "POST", "/v1/tasks", json=fields(request))

    def task(self, task_id: str) -> Task:
        """A task as it stands now."""
        return self._call(Task, "kernel", "GET", _task_path(task_id))

    def tasks(self) -> list[Task]:
        """Unfinished tasks in the order they will run, then the last day's finished ones."""
        return self._call(Tasks, "kernel", "GET", "/v1/tasks", params={"limit": MAX_PAGE}).tasks

    def reprioritise(self, task_id: str, priority: QueuePriority) -> Task:
        """Give an unfinished task another priority."""
        change = fields(Reprioritise(priority=priority))
        return self._call(Task, "kernel", "PATCH", _task_path(task_id), json=change)

    def cancel(self, task_id: str) -> Task:
        """Cancel a task. One that has finished stays as it is."""
        return self._call(Task, "kernel", "DELETE", _task_path(task_id))

    def _call(
        self, shape: type[Reply], service: WebService, method: str, path: str, **options: Any
    ) -> Reply:
        try:
            response = self._http.request(method, self._urls[service] + path, **options)
        except httpx.TransportError as error:
            raise unreachable(service) from error
        return read_reply(response, shape)


def _task_path(task_id: str) -> str:
    return f"/v1/tasks/{quote(task_id, safe='')}"
