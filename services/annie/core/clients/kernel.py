"""Calls to the kernel."""

from collections.abc import Callable

from httpx_sse import EventSource

from annie.core.clients.awakening import AwakeningCalls
from annie.core.clients.base import fields
from annie.core.clients.temper import TemperCalls
from annie.core.clients.upkeep import UpkeepCalls
from annie.core.wire.approvals import Approval, ApprovalQuery, Approvals, Card, Decision
from annie.core.wire.calendar import CalendarEvents, CalendarQuery
from annie.core.wire.chat import Answer, ChatRequest, Pointing
from annie.core.wire.conversation import ChatTurns, TurnQuery
from annie.core.wire.imports import ImportReport
from annie.core.wire.inbox import NewSave, Receipt, SaveOptions
from annie.core.wire.listening import Spells, SpokenAnswer, SpokenRequest
from annie.core.wire.messages import Draft, MessageQuery, Messages, Notice
from annie.core.wire.models import Completion, CompletionRequest
from annie.core.wire.people import BotName, ChatMoved, Pairing, People, Person
from annie.core.wire.review import Review, ReviewRequest
from annie.core.wire.routines import Claim, Claimed, Outcome, Run
from annie.core.wire.tasks import Task


class KernelClient(AwakeningCalls, TemperCalls, UpkeepCalls):
    service = "kernel"
    seconds = 600.0

    async def chat(self, request: ChatRequest) -> Answer:
        return await self._call(Answer, "POST", "/v1/chat", json=fields(request))

    async def follow_spells(self, has: str) -> Spells:
        """The kernel answers when it has another version than `has`, or after a while."""
        return await self._call(
            Spells, "GET", "/v1/listening/spells", params={"has": has}, timeout=30
        )

    async def note_spells(self, spells: Spells) -> None:
        await self._bytes("POST", "/v1/listening/spells", json=fields(spells), timeout=30)

    async def answer_spoken(self, spoken: SpokenRequest) -> SpokenAnswer:
        return await self._call(SpokenAnswer, "POST", "/v1/listening/requests", json=fields(spoken))

    async def complete(self, request: CompletionRequest) -> Completion:
        return await self._call(Completion, "POST", "/v1/completions", json=fields(request))

    async def chat_turns(self, query: TurnQuery) -> ChatTurns:
        return await self._call(ChatTurns, "GET", "/v1/turns", params=fields(query))

    async def messages(self, query: MessageQuery) -> Messages:
        return await self._call(Messages, "GET", "/v1/messages", params=fields(query))

    async def calendar(self, query: CalendarQuery) -> CalendarEvents:
        params = fields(query)
        return await self._call(CalendarEvents, "GET", "/v1/calendar", params=params, timeout=20)

    async def notify(self, notice: Notice) -> None:
        await self._bytes("POST", "/v1/notices", json=fields(notice), timeout=10)

    async def claim_run(self, claim: Claim) -> Run | None:
        return (await self._call(Claimed, "POST", "/v1/runs", json=fields(claim))).run

    async def finish_run(self, run_id: str, drafts: list[Draft]) -> None:
        await self._call(Claimed, "PUT", f"/v1/runs/{run_id}", json=fields(Outcome(drafts=drafts)))

    async def review(self, request: ReviewRequest) -> Review:
        return await self._call(Review, "POST", "/v1/reviews", json=fields(request), timeout=30)

    async def undelivered(self, channel: str) -> Messages:
        return await self._call(Messages, "GET", f"/v1/outbox/{channel}")

    async def delivered(self, channel: str, message_id: str) -> Messages:
        return await self._call(Messages, "DELETE", f"/v1/outbox/{channel}/{message_id}")

    async def picture(self, message_id: str) -> bytes:
        return await self._bytes("GET", f"/v1/messages/{message_id}/picture")

    async def drawing(self, picture_id: str) -> bytes:
        return await self._bytes("GET", f"/v1/pictures/{picture_id}")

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

    async def cancel_chat(self, request_id: str) -> None:
        await self._bytes("DELETE", f"/v1/chat/{request_id}", timeout=5)

    async def task(self, task_id: str) -> Task:
        return await self._call(Task, "GET", f"/v1/tasks/{task_id}", timeout=5)

    async def pending_approvals(self, task_id: str) -> list[Approval]:
        query = fields(ApprovalQuery(state="pending"))
        listed = await self._call(Approvals, "GET", "/v1/approvals", params=query, timeout=5)
        return [approval for approval in listed.approvals if approval.task_id == task_id]

    async def decide(self, approval_id: str, decision: Decision) -> None:
        await self._bytes("POST", f"/v1/approvals/{approval_id}", json=fields(decision), timeout=5)

    async def send_card(self, approval_id: str) -> Card:
        return await self._call(Card, "POST", f"/v1/approvals/{approval_id}/card", timeout=5)

    async def point_at(self, pointing: Pointing) -> None:
        await self._bytes("POST", "/v1/turns/pointed", json=fields(pointing))

    async def import_file(self, name: str, content: bytes) -> ImportReport:
        upload = {"file": (name, content)}
        return await self._call(ImportReport, "POST", "/v1/imports", files=upload)

    async def save(self, new: NewSave) -> Receipt:
        return await self._call(Receipt, "POST", "/v1/inbox", json=fields(new))

    async def save_file(self, name: str, content: bytes, options: SaveOptions) -> Receipt:
        form = {"files": {"file": (name, content)}, "data": fields(options)}
        return await self._call(Receipt, "POST", "/v1/inbox/files", **form)

    async def people(self) -> list[Person]:
        return (await self._call(People, "GET", "/v1/people")).people

    async def pair(self, pairing: Pairing) -> Person:
        return await self._call(Person, "POST", "/v1/pairings", json=fields(pairing))

    async def move_group(self, person_id: str, moved: ChatMoved) -> Person:
        return await self._call(Person, "PATCH", f"/v1/pairings/{person_id}", json=fields(moved))

    async def name_bot(self, bot: BotName) -> None:
        await self._bytes("PUT", "/v1/pairings/bot", json=fields(bot))
