"""A stand-in model server that streams in OpenAI's protocol and in Anthropic's."""

import asyncio
import json
from dataclasses import dataclass

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse, StreamingResponse


@dataclass
class Reply:
    pieces: tuple = ()
    status: int = 200
    breaks: bool = False
    """The stream ends in an error after its pieces."""
    blocks: bool = False
    """Nothing is sent until `release`."""


def says(*pieces):
    return Reply(pieces)


class ModelServer:
    def __init__(self):
        self.url = None
        self.requests = []
        self.script = []
        self._released = asyncio.Event()
        self.app = FastAPI()
        self.app.post("/v1/chat/completions")(self._openai)
        self.app.post("/v1/messages")(self._anthropic)
        self.app.get("/v1/models")(lambda: {"data": [{"id": "stand-in"}]})

    def release(self):
        self._released.set()

    def prompt(self):
        """All the text of the last request."""
        return json.dumps(self.requests[-1], ensure_ascii=False)

    async def _next(self, request):
        self.requests.append(await request.json())
        reply = self.script.pop(0) if self.script else says("Hello from the stand-in.")
        if reply.blocks:
            await self._released.wait()
        return reply

    async def _openai(self, request: Request):
        reply = await self._next(request)
        if reply.status != 200:
            return JSONResponse({"error": {"message": "stand-in fault"}}, reply.status)

        def chunk(delta, finish=None):
            choice = {"index": 0, "delta": delta, "finish_reason": finish}
            return {"id": "c", "object": "chat.completion.chunk", "created": 0, "choices": [choice]}

        events = [chunk({"reasoning_content": "private reasoning"})]
        events += [chunk({"content": piece}) for piece in reply.pieces]
        usage = {"prompt_tokens": 20, "completion_tokens": 5, "total_tokens": 25}
        ending = [chunk({}, "stop"), {"id": "c", "choices": [], "usage": usage}]
        events += [{"error": {"message": "stand-in fault"}}] if reply.breaks else ending
        return _stream(
            [f"data: {json.dumps(event)}\n\n" for event in events] + ["data: [DONE]\n\n"]
        )

    async def _anthropic(self, request: Request):
        reply = await self._next(request)
        body = self.requests[-1]
        roles = [message["role"] for message in body["messages"]]
        invalid = {"temperature", "top_p", "top_k"} & set(body) or "max_tokens" not in body
        if reply.status != 200 or invalid or "system" in roles or roles[-1] != "user":
            error = {"type": "error", "error": {"type": "api_error", "message": "stand-in fault"}}
            return JSONResponse(error, reply.status if reply.status != 200 else 400)
        message = {"id": "m", "type": "message", "role": "assistant", "model": "m", "content": []}
        events = [
            {
                "type": "message_start",
                "message": message | {"usage": {"input_tokens": 20, "output_tokens": 0}},
            },
            {
                "type": "content_block_start",
                "index": 0,
                "content_block": {"type": "text", "text": ""},
            },
            *(
                {
                    "type": "content_block_delta",
                    "index": 0,
                    "delta": {"type": "text_delta", "text": piece},
                }
                for piece in reply.pieces
            ),
        ]
        ending = [
            {"type": "content_block_stop", "index": 0},
            {
                "type": "message_delta",
                "delta": {"stop_reason": "end_turn"},
                "usage": {"output_tokens": 5},
            },
            {"type": "message_stop"},
        ]
        fault = {
            "type": "error",
            "error": {"type": "overloaded_error", "message": "stand-in fault"},
        }
        events += [fault] if reply.breaks else ending
        return _stream(
            [f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events]
        )


def _stream(frames):
    async def send():
        for frame in frames:
            yield frame

    return StreamingResponse(send(), media_type="text/event-stream")
