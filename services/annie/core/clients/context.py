"""Calls to context."""

from collections.abc import Sequence
from urllib.parse import quote

from annie.core.clients.base import fields
from annie.core.clients.journal import JournalCalls
from annie.core.clients.mood import MoodCalls
from annie.core.clients.paging import every_page
from annie.core.clients.thoughts import ThoughtCalls
from annie.core.clients.upkeep import StepCalls
from annie.core.wire.entities import (
    Entities,
    Entity,
    EntityDetail,
    EntityQuery,
    FactQuery,
    Facts,
    Split,
)
from annie.core.wire.events import EventQuery, Events
from annie.core.wire.forgetting import Forget, Forgetting
from annie.core.wire.habits import Consent, Habit, HabitQuery, Habits
from annie.core.wire.heard import Heard
from annie.core.wire.imports import Amendable
from annie.core.wire.listening import Spells
from annie.core.wire.lists import ListChange, ListChanged, ListQuery, SharedList
from annie.core.wire.notes import NewNote, Note, NoteQuery, Notes
from annie.core.wire.perceptions import NewPerception, PerceptionBatch, PerceptionQuery, Perceptions
from annie.core.wire.promises import (
    NewPromise,
    Promise,
    PromiseChange,
    PromiseQuery,
    Promises,
    Verdict,
)
from annie.core.wire.search import SearchQuery, SearchResults
from annie.core.wire.segments import (
    ConversationPage,
    ConversationQuery,
    NewSegment,
    Segment,
    SegmentBatch,
    SegmentChange,
    SegmentPage,
    SegmentQuery,
    Stored,
)
from annie.core.wire.understanding import Understanding, Unread


def segment_path(segment_id: str) -> str:
    return f"/v1/segments/{quote(segment_id, safe='')}"


def list_path(name: str) -> str:
    return f"/v1/lists/{quote(name, safe='')}"


def entity_path(entity_id: str) -> str:
    return f"/v1/entities/{quote(entity_id, safe='')}"


def promise_path(promise_id: str) -> str:
    return f"/v1/promises/{quote(promise_id, safe='')}"


class ContextClient(ThoughtCalls, JournalCalls, MoodCalls, StepCalls):
    service = "context"

    async def store(self, segments: list[NewSegment], amend: Sequence[Amendable] = ()) -> Stored:
        batch = fields(SegmentBatch(segments=segments))
        return await self._call(Stored, "POST", "/v1/segments", json=batch, params={"amend": amend})

    async def reconcile(self, conversation: Heard) -> Stored:
        return await self._call(Stored, "POST", "/v1/heard", json=fields(conversation))

    async def note_spells(self, spells: Spells) -> None:
        await self._bytes("POST", "/v1/spells", json=fields(spells))

    async def segments(self, query: SegmentQuery) -> SegmentPage:
        return await self._call(SegmentPage, "GET", "/v1/segments", params=fields(query))

    async def all_segments(self, query: SegmentQuery) -> list[Segment]:
        return await every_page(self.segments, query, lambda page: page.segments)

    async def segment(self, segment_id: str) -> Segment:
        return await self._call(Segment, "GET", segment_path(segment_id))

    async def correct(self, segment_id: str, change: SegmentChange) -> Segment:
        return await self._call(Segment, "PATCH", segment_path(segment_id), json=fields(change))

    async def conversations(self, query: ConversationQuery) -> ConversationPage:
        return await self._call(ConversationPage, "GET", "/v1/conversations", params=fields(query))

    async def forget(self, order: Forget) -> Forgetting:
        # Finding a person reads every segment.
        return await self._call(Forgetting, "POST", "/v1/forget", json=fields(order), timeout=600)

    async def search(self, query: SearchQuery) -> SearchResults:
        return await self._call(SearchResults, "POST", "/v1/search", json=fields(query))

    async def events(self, query: EventQuery) -> Events:
        return await self._call(Events, "GET", "/v1/events", params=fields(query))

    async def unread(self) -> Unread:
        return await self._call(Unread, "GET", "/v1/understanding")

    async def understood(self, understanding: Understanding) -> Unread:
        return await self._call(Unread, "POST", "/v1/understanding", json=fields(understanding))

    async def promises(self, query: PromiseQuery) -> Promises:
        return await self._call(Promises, "GET", "/v1/promises", params=fields(query))

    async def promise(self, promise_id: str) -> Promise:
        return await self._call(Promise, "GET", promise_path(promise_id))

    async def add_promise(self, promise: NewPromise) -> Promise:
        return await self._call(Promise, "POST", "/v1/promises", json=fields(promise))

    async def change_promise(self, promise_id: str, change: PromiseChange) -> Promise:
        return await self._call(Promise, "PATCH", promise_path(promise_id), json=fields(change))

    async def doubted(self) -> Promises:
        return await self._call(Promises, "GET", "/v1/doubts")

    async def judge(self, promise_id: str, verdict: Verdict) -> Verdict:
        return await self._call(Verdict, "PUT", f"/v1/doubts/{promise_id}", json=fields(verdict))

    async def shared_list(self, name: str, query: ListQuery) -> SharedList:
        return await self._call(SharedList, "GET", list_path(name), params=fields(query))

    async def change_list(self, name: str, change: ListChange) -> ListChanged:
        return await self._call(ListChanged, "POST", list_path(name), json=fields(change))

    async def entities(self, query: EntityQuery) -> Entities:
        return await self._call(Entities, "GET", "/v1/entities", params=fields(query))

    async def entity(self, entity_id: str) -> EntityDetail:
        return await self._call(EntityDetail, "GET", entity_path(entity_id))

    async def facts(self, query: FactQuery) -> Facts:
        return await self._call(Facts, "GET", "/v1/facts", params=fields(query))

    async def merge(self, entity_id: str, into: str) -> Entity:
        return await self._call(
            Entity, "POST", f"{entity_path(entity_id)}/merge", json={"into": into}
        )

    async def split(self, entity_id: str, split: Split) -> Entity:
        return await self._call(
            Entity, "POST", f"{entity_path(entity_id)}/split", json=fields(split)
        )

    async def habits(self, query: HabitQuery) -> Habits:
        return await self._call(Habits, "GET", "/v1/habits", params=fields(query))

    async def change_habit(self, habit_id: str, consent: Consent) -> Habit:
        path = f"/v1/habits/{quote(habit_id, safe='')}"
        return await self._call(Habit, "PATCH", path, json={"consent": consent})

    async def perceive(self, perceptions: list[NewPerception]) -> Stored:
        batch = fields(PerceptionBatch(perceptions=perceptions))
        return await self._call(Stored, "POST", "/v1/perceptions", json=batch)

    async def perceptions(self, query: PerceptionQuery) -> Perceptions:
        return await self._call(Perceptions, "GET", "/v1/perceptions", params=fields(query))

    async def notes(self, query: NoteQuery) -> Notes:
        return await self._call(Notes, "GET", "/v1/notes", params=fields(query))

    async def save_note(self, note_id: str, note: NewNote) -> Note:
        return await self._call(Note, "PUT", f"/v1/notes/{quote(note_id)}", json=fields(note))

    async def delete_note(self, note_id: str) -> Note:
        return await self._call(Note, "DELETE", f"/v1/notes/{quote(note_id)}")
