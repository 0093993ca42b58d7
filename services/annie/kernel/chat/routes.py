import asyncio
import json
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Path
from fastapi.sse import EventSourceResponse, format_sse_event

from annie.core.errors import AnnieError
from annie.core.web import create_router
from annie.core.wire.chat import Answer, ChatRequest
from annie.core.wire.fields import Id
from annie.kernel.events.feed import LIVE
from annie.kernel.queue.scheduler import Scheduler


def chat_routes(scheduler: Scheduler) -> APIRouter:
    router = create_router()

    @router.post("/v1/chat", response_model=Answer)
    async def chat(request: ChatRequest) -> Answer | EventSourceResponse:
        """Ask a question or make a statement. With `stream`, the reply is server-sent events."""
        if request.stream:
            return EventSourceResponse(_stream(scheduler, request), headers=LIVE)
        return await scheduler.chat(request, lambda _: None)

    @router.delete("/v1/chat/{request_id}", status_code=204)
    async def cancel_chat(request_id: Annotated[Id, Path()]) -> None:
        """Stop the owner's chat that was sent with this `request_id`, if it is still running."""
        await scheduler.cancel_chat(request_id)

    return router


async def _stream(scheduler: Scheduler, request: ChatRequest) -> AsyncIterator[bytes]:
    """`text` events add to the reply, `reset` takes it back, and `reply` or `error` ends it."""
    drafts: asyncio.Queue[str | None] = asyncio.Queue()
    chat = asyncio.create_task(scheduler.chat(request, drafts.put_nowait), name="streamed-chat")
    chat.add_done_callback(lambda _: drafts.put_nowait(None))
    sent = ""
    try:
        while (draft := await drafts.get()) is not None:
            yield _difference(sent, draft)
            sent = draft
        answer = chat.result()
        yield _difference(sent, answer.reply) + _event("reply", answer.model_dump(mode="json"))
    except Exception as error:
        detail = str(error) if isinstance(error, AnnieError) else "Annie failed; see her logs."
        yield _event("error", {"detail": detail})
    finally:
        chat.cancel()


def _difference(sent: str, draft: str) -> bytes:
    if not draft.startswith(sent):
        return _event("reset", {}) + _difference("", draft)
    return _event("text", {"text": draft[len(sent) :]}) if draft != sent else b""


def _event(name: str, data: object) -> bytes:
    return format_sse_event(event=name, data_str=json.dumps(data, ensure_ascii=False))
