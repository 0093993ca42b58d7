"""A stand-in model server that streams in OpenAI's protocol and in Anthropic's.

It refuses what the real ones refuse: a call without its result, a result without its call, and a
prompt past the window.
"""

import asyncio
import json
from dataclasses import dataclass

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse, StreamingResponse


@dataclass
class Reply:
    pieces: tuple = ()
    calls: tuple = ()
    status: int = 200
    breaks: bool = False
    """The stream ends in an error after its pieces."""
    blocks: bool = False
    """Nothing is sent until `release`."""
    reasoning: tuple = ()
    """Pieces for the reasoning channel."""
    stalls: bool = False
    """The stream stays open after its pieces, until `release`."""
    is_cut: bool = False
    """It ran out of tokens."""


def says(*pieces):
    return Reply(pieces)


def calls(tool, **arguments):
    return Reply(calls=((tool, arguments),))


def together(*replies):
    return Reply(calls=tuple(call for reply in replies for call in reply.calls))


class ModelServer:
    def __init__(self):
        self.url = None
        self.requests = []
        self.script = []
        """Replies in order. One that is a function is called when its turn comes."""
        self.otherwise = says("Hello from the stand-in.")
        self.is_down = False
        self.has_tools = True
        self.window = 10**9
        self.reasoning_field = "reasoning_content"
        self.unknown = ()
        """A request that has one of these words outside its messages is refused."""
        self.refused = 0
        self.abandoned = 0
        self.health_checks = 0
        self._released = asyncio.Event()
        self.app = FastAPI()
        self.app.post("/v1/chat/completions")(self._openai)
        self.app.post("/v1/messages")(self._anthropic)
        self.app.get("/v1/models")(self._models)

    def release(self):
        self._released.set()

    def hold_again(self):
        self._released.clear()

    def prompt(self):
        """All the text of the last request."""
        return json.dumps(self.requests[-1], ensure_ascii=False)

    def last_message(self):
        return json.dumps(self.requests[-1]["messages"][-1], ensure_ascii=False)

    def offered(self):
        return [tool.get("function", tool)["name"] for tool in self.requests[-1].get("tools", [])]

    async def _models(self):
        self.health_checks += 1
        return _error(503, "down") if self.is_down else {"data": [{"id": "stand-in"}]}

    async def _next(self, request, fault_in):
        body = await request.json()
        if self.is_down:
            return _error(503, "down")
        if body.get("tools") and not self.has_tools:
            return _error(400, "stand-in does not support tools")
        if len(json.dumps(body["messages"])) / 4 > self.window:
            return _error(400, "This model's maximum context length is exceeded")
        if any(word in json.dumps(body | {"messages": []}) for word in self.unknown):
            return _error(400, "Unrecognized request argument")
        if fault := fault_in(body):
            self.refused += 1
            return _error(400, fault)
        self.requests.append(body)
        reply = self.script.pop(0) if self.script else self.otherwise
        reply = reply() if callable(reply) else reply
        while reply.blocks and not self._released.is_set():
            if await request.is_disconnected():
                self.abandoned += 1
                break
            await asyncio.sleep(0.005)
        return reply if reply.status == 200 else _error(reply.status, "stand-in fault")

    async def _openai(self, request: Request):
        reply = await self._next(request, _openai_fault)
        if not isinstance(reply, Reply):
            return reply

        def chunk(delta, finish=None):
            choice = {"index": 0, "delta": delta, "finish_reason": finish}
            return {"id": "c", "object": "chat.completion.chunk", "created": 0, "choices": [choice]}

        reasoning = reply.reasoning or ["private reasoning"] * bool(self.reasoning_field)
        events = [chunk({self.reasoning_field: piece}) for piece in reasoning]
        events += [chunk({"content": piece}) for piece in reply.pieces]
        for index, (tool, arguments) in enumerate(reply.calls):
            opening = {"index": index, "id": f"same{index}", "function": {"name": tool}}
            parts = [
                {"index": index, "function": {"arguments": part}} for part in _halves(arguments)
            ]
            events += [chunk({"tool_calls": [piece]}) for piece in [opening, *parts]]
        usage = {"prompt_tokens": 20, "completion_tokens": 5, "total_tokens": 25}
        finish = "length" if reply.is_cut else "stop"
        ending = [chunk({}, finish), {"id": "c", "choices": [], "usage": usage}]
        events += [{"error": {"message": "stand-in fault"}}] if reply.breaks else ending
        frames = [f"data: {json.dumps(event)}\n\n" for event in events] + ["data: [DONE]\n\n"]
        return self._stream(frames, reply)

    async def _anthropic(self, request: Request):
        reply = await self._next(request, _anthropic_fault)
        if not isinstance(reply, Reply):
            return reply
        message = {"id": "m", "type": "message", "role": "assistant", "model": "m", "content": []}
        message["usage"] = {"input_tokens": 20, "output_tokens": 0}
        blocks = [
            (
                {"type": "text", "text": ""},
                [{"type": "text_delta", "text": p} for p in reply.pieces],
            )
        ]
        if reply.reasoning:
            deltas = [{"type": "thinking_delta", "thinking": piece} for piece in reply.reasoning]
            blocks.insert(0, ({"type": "thinking", "thinking": "", "signature": ""}, deltas))
        for tool, arguments in reply.calls:
            parts = [
                {"type": "input_json_delta", "partial_json": part} for part in _halves(arguments)
            ]
            blocks.append(({"type": "tool_use", "id": "toolu", "name": tool, "input": {}}, parts))
        events = [{"type": "message_start", "message": message}]
        for index, (block, deltas) in enumerate(blocks):
            events.append({"type": "content_block_start", "index": index, "content_block": block})
            events += [{"type": "content_block_delta", "index": index, "delta": d} for d in deltas]
            events.append({"type": "content_block_stop", "index": index})
        stop = {"stop_reason": "tool_use" if reply.calls else "end_turn"}
        ending = [
            {"type": "message_delta", "delta": stop, "usage": {"output_tokens": 5}},
            {"type": "message_stop"},
        ]
        fault = {"type": "error", "error": {"type": "overloaded_error", "message": "fault"}}
        events += [fault] if reply.breaks else ending
        frames = [f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in events]
        return self._stream(frames, reply)

    def _stream(self, frames, reply):
        async def send():
            for frame in frames:
                if reply.stalls and frame is frames[-2]:
                    await self._released.wait()
                yield frame

        return StreamingResponse(send(), media_type="text/event-stream")


def _openai_fault(body):
    owed = []
    for message in [*body["messages"], {"role": "end"}]:
        if message["role"] == "tool":
            if message["tool_call_id"] not in owed:
                return "a result has no call"
            owed.remove(message["tool_call_id"])
        elif owed:
            return "a call has no result"
        else:
            owed = [call["id"] for call in message.get("tool_calls", [])]
    return None


def _anthropic_fault(body):
    if {"temperature", "top_p", "top_k"} & set(body) or "max_tokens" not in body:
        return "bad parameters"
    if {body["messages"][0]["role"], body["messages"][-1]["role"]} != {"user"}:
        return "the first and last messages must be the user's"
    owed = []
    for message in body["messages"]:
        blocks = message["content"]
        if not blocks or [block.get("tool_use_id") for block in blocks[: len(owed)]] != owed:
            return "an empty message, or a call without its result"
        if any(block["type"] == "tool_result" for block in blocks[len(owed) :]):
            return "a result has no call"
        owed = [block["id"] for block in blocks if block["type"] == "tool_use"]
        if owed and not body.get("tools"):
            return "calls were made but none is declared"
    return None


def _halves(arguments):
    text = json.dumps(arguments)
    return text[: len(text) // 2], text[len(text) // 2 :]


def _error(status, message):
    return JSONResponse({"type": "error", "error": {"type": "error", "message": message}}, status)
