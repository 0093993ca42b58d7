"""Typed clients with which one service calls another."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any, Self, TypeVar
from urllib.parse import quote

import httpx
from httpx_sse import EventSource
from pydantic import BaseModel

from annie.core.addresses import WebService, service_url
from annie.core.errors import AnnieError, Refused, Unavailable
from annie.core.settings import Settings
from annie.core.wire.chat import Answer, ChatRequest, Pointing
from annie.core.wire.entities import Entities, Entity, EntityQuery, FactQuery, Facts, Split
from annie.core.wire.events import EventQuery, Events
from annie.core.wire.forgetting import Forget, Forgetting
from annie.core.wire.habits import Consent, Habit, HabitQuery, Habits
from annie.core.wire.heard import Heard, TimedTranscription, Transcription
from annie.core.wire.imports import Amendable, ImportReport
from annie.core.wire.lists import ListChange, ListChanged, ListQuery, SharedList
from annie.core.wire.messages import Draft, MessageQuery, Messages
from annie.core.wire.models import Completion, CompletionRequest
from annie.core.wire.notes import NewNote, Note, NoteQuery, Notes
from annie.core.wire.people import BotName, ChatMoved, Pairing, People, Person
from annie.core.wire.promises import (
    NewPromise,
    Promise,
    PromiseChange,
    PromiseQuery,
    Promises,
    Verdict,
)
from annie.core.wire.routines import Claim, Claimed, Outcome, Run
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
from annie.core.wire.speech import Speech
from annie.core.wire.understanding import Understanding, Unread

Reply = TypeVar("Reply", bound=BaseModel)


def fields(model: BaseModel) -> dict[str, Any]:
    return model.model_dump(mode="json", exclude_none=True, by_alias=True)


def segment_path(segment_id: str) -> str:
    return f"/v1/segments/{quote(segment_id, safe='')}"


def list_path(name: str) -> str:
    return f"/v1/lists/{quote(name, safe='')}"


def entity_path(entity_id: str) -> str:
    return f"/v1/entities/{quote(entity_id, safe='')}"


def promise_path(promise_id: str) -> str:
    return f"/v1/promises/{quote(promise_id, safe='')}"


def unreachable(service: WebService) -> Unavailable:
    return Unavailable(f"Annie's {service} service does not answer. Start it with `annie up`.")


def read_reply(response: httpx.Response, shape: type[Reply]) -> Reply:
    """The reply as `shape`, or the error that the service's status stands for."""
    if response.is_success:
        return shape.model_validate_json(response.content)
    raise _failure(response)


def _failure(response: httpx.Response) -> AnnieError:
    is_json = response.headers.get("content-type") == "application/json"
    detail = str(response.json().get("detail")) if is_json else f"HTTP {response.status_code}"
    if response.status_code in (502, 503, 504):
        return Unavailable(detail)
    retry_after = response.headers.get("retry-after", "")
    return Refused(
        response.status_code,
        detail,
        retry_after=int(retry_after) if retry_after.isdigit() else None,
    )


class _Client:
    service: WebService
    seconds = 30.0

    def __init__(self, settings: Settings) -> None:
        self._http = httpx.AsyncClient(
            base_url=service_url(settings, self.service),
            headers={"Authorization": f"Bearer {settings.token.get_secret_value()}"},
            timeout=httpx.Timeout(self.seconds, connect=3),
            trust_env=False,  # A proxy from the environment must never see these calls.
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    async def _call(self, shape: type[Reply], method: str, path: str, **options: Any) -> Reply:
        return shape.model_validate_json(await self._bytes(method, path, **options))

    async def _bytes(self, method: str, path: str, **options: Any) -> bytes:
        async with self._reply(method, path, **options) as response:
            return await response.aread()

    @asynccontextmanager
    async def _reply(self, method: str, path: str, **options: Any) -> AsyncIterator[httpx.Response]:
        """A successful one, yet to be read."""
        try:
            async with self._http.stream(method, path, **options) as response:
                if response.status_code == 401:
                    raise Unavailable(
                        f"Annie's {self.service} service has another token. Run `annie up`."
                    )
                if not response.is_success:
                    await response.aread()
                    raise _failure(response)
                yield response
        except httpx.TransportError as error:
            raise unreachable(self.service) from error


class ContextClient(_Client):
    service = "context"

    async def store(self, segments: list[NewSegment], amend: Sequence[Amendable] = ()) -> Stored:
        batch = fields(SegmentBatch(segments=segments))
        return await self._call(Stored, "POST", "/v1/segments", json=batch, params={"amend": amend})

    async def reconcile(self, conversation: Heard) -> Stored:
        return await self._call(Stored, "POST", "/v1/heard", json=fields(conversation))

    async def segments(self, query: SegmentQuery) -> SegmentPage:
        return await self._call(SegmentPage, "GET", "/v1/segments", params=fields(query))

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

    async def notes(self, query: NoteQuery) -> Notes:
        return await self._call(Notes, "GET", "/v1/notes", params=fields(query))

    async def save_note(self, note_id: str, note: NewNote) -> Note:
        return await self._call(Note, "PUT", f"/v1/notes/{quote(note_id)}", json=fields(note))

    async def delete_note(self, note_id: str) -> Note:
        return await self._call(Note, "DELETE", f"/v1/notes/{quote(note_id)}")


class KernelClient(_Client):
    service = "kernel"
    seconds = 600.0

    async def chat(self, request: ChatRequest) -> Answer:
        return await self._call(Answer, "POST", "/v1/chat", json=fields(request))

    async def complete(self, request: CompletionRequest) -> Completion:
        return await self._call(Completion, "POST", "/v1/completions", json=fields(request))

    async def messages(self, query: MessageQuery) -> Messages:
        return await self._call(Messages, "GET", "/v1/messages", params=fields(query))

    async def claim_run(self, worker: str) -> Run | None:
        return (
            await self._call(Claimed, "POST", "/v1/runs", json=fields(Claim(worker=worker)))
        ).run

    async def finish_run(self, run_id: str, drafts: list[Draft]) -> None:
        await self._call(Claimed, "PUT", f"/v1/runs/{run_id}", json=fields(Outcome(drafts=drafts)))

    async def undelivered(self, channel: str) -> Messages:
        return await self._call(Messages, "GET", f"/v1/outbox/{channel}")

    async def delivered(self, channel: str, message_id: str) -> Messages:
        return await self._call(Messages, "DELETE", f"/v1/outbox/{channel}/{message_id}")

    async def picture(self, message_id: str) -> bytes:
        return await self._bytes("GET", f"/v1/messages/{message_id}/picture")

    async def streamed_chat(self, request: ChatRequest, progress: Callable[[str], None]) -> Answer:
        """`progress` is told the whole reply so far, each time it changes."""
        draft, body = "", fields(request) | {"stream": True}
        async with self._reply("POST", "/v1/chat", json=body) as response:
            async for event in EventSource(response).aiter_sse():
                if event.event == "reply":
                    return Answer.model_validate_json(event.data)
                if event.event in ("text", "reset"):
                    draft = draft + event.json()["text"] if event.event == "text" else ""
                    progress(draft)
        # An error event has no status, so only a repeat can tell a refusal from an outage.
        return await self.chat(request)

    async def point_at(self, pointing: Pointing) -> None:
        await self._bytes("POST", "/v1/turns/pointed", json=fields(pointing))

    async def import_file(self, name: str, content: bytes) -> ImportReport:
        upload = {"file": (name, content)}
        return await self._call(ImportReport, "POST", "/v1/imports", files=upload)

    async def people(self) -> list[Person]:
        return (await self._call(People, "GET", "/v1/people")).people

    async def pair(self, pairing: Pairing) -> Person:
        return await self._call(Person, "POST", "/v1/pairings", json=fields(pairing))

    async def move_group(self, person_id: str, moved: ChatMoved) -> Person:
        return await self._call(Person, "PATCH", f"/v1/pairings/{person_id}", json=fields(moved))

    async def name_bot(self, bot: BotName) -> None:
        await self._bytes("PUT", "/v1/pairings/bot", json=fields(bot))


class VoiceClient(_Client):
    service = "voice"
    seconds = 600.0

    async def transcribe(self, audio: bytes) -> str:
        upload = {"file": ("audio", audio)}
        return (
            await self._call(Transcription, "POST", "/v1/audio/transcriptions", files=upload)
        ).text

    async def speak(self, speech: Speech) -> bytes:
        return await self._bytes("POST", "/v1/audio/speech", json=fields(speech), timeout=60)

    async def transcribe_timed(self, audio: bytes) -> TimedTranscription:
        return await self._call(
            TimedTranscription,
            "POST",
            "/v1/audio/transcriptions",
            files={"file": ("audio", audio)},
            data={"response_format": "verbose_json"},
        )
