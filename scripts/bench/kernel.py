"""What supervision costs a tool call, and how soon a chat reaches a model that is busy."""

import asyncio
import json
import socket
import time
from dataclasses import dataclass, field
from typing import Any

import httpx
from fastapi import FastAPI, Request
from fastapi.responses import Response
from harness import bearer, machine, percentiles, scratch_home
from pydantic import BaseModel

from annie.core.addresses import local_url
from annie.core.clients import ContextClient
from annie.core.clock import SystemClock
from annie.core.process import serving, serving_on
from annie.core.settings import Settings
from annie.kernel.models.protocol import Call, Draft, Prompt, Reply
from annie.kernel.service import open_kernel
from annie.kernel.tools.result import ToolResult, done
from annie.kernel.tools.tool import Tier, Tool, Use

TASKS, CALLS_A_TASK, CHATS = 15, 20, 50


class Numbered(BaseModel):
    number: int


async def echo(arguments: Numbered, _use: Use) -> ToolResult:
    return done(f"Result number {arguments.number}.")


@dataclass
class InstantModel:
    """Calls a tool that takes no time, so all the time between its calls is the kernel's."""

    tool: str
    name: str = "local"
    model: str = "instant"
    gaps: list[float] = field(default_factory=list)
    replied_at: float = 0

    async def complete(self, prompt: Prompt, draft: Draft) -> Reply:
        made = sum(message.role == "tool" for message in prompt.messages)
        if made:
            self.gaps.append(time.perf_counter() - self.replied_at)
        calls = (Call("", self.tool, json.dumps({"number": made})),) * (made < CALLS_A_TASK)
        self.replied_at = time.perf_counter()
        return Reply("Done." * (not calls), calls, self.name, 1, 1)

    async def is_up(self) -> bool:
        return True

    async def close(self) -> None:
        pass


def kernel_client(settings: Settings) -> httpx.AsyncClient:
    url = local_url(settings, "kernel")
    return httpx.AsyncClient(base_url=url, headers=bearer(settings), timeout=60, trust_env=False)


async def supervision_cost(settings: Settings, has_effects: bool) -> list[float]:
    """From one model reply to the next model request: hooks, detector, policy and journal."""
    model = InstantModel("echo")
    tool = Tool("echo", "Echoes.", Numbered, echo, Tier.LOG, "echo", has_effects=has_effects)
    async with (
        ContextClient(settings) as context,
        open_kernel(settings, SystemClock(), context, [model], asyncio.Event(), [tool]) as app,
        serving(app, settings, "kernel"),
        kernel_client(settings) as kernel,
    ):
        for _ in range(TASKS):
            chat = {"message": "Run echo", "session": str(time.time())}
            (await kernel.post("/v1/chat", json=chat)).raise_for_status()
    assert len(model.gaps) == TASKS * CALLS_A_TASK
    return model.gaps


class BusyServer:
    """Has one slot, as a home server does, which background work holds until it hangs up."""

    def __init__(self) -> None:
        self.slot = asyncio.Lock()
        self.is_held = asyncio.Event()
        self.chat_reached_at = 0.0
        self.app = FastAPI()
        self.app.post("/v1/chat/completions")(self._complete)

    async def _complete(self, request: Request) -> Response:
        body: Any = await request.json()
        async with self.slot:
            if "essay" in body["messages"][-1]["content"]:
                self.is_held.set()
                await request.receive()  # Returns when the kernel disconnects.
                self.is_held.clear()
            else:
                self.chat_reached_at = time.perf_counter()
        chunk = {"choices": [{"index": 0, "delta": {"content": "At nine."}}]}
        return Response(
            f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n", media_type="text/event-stream"
        )


async def chat_delay() -> list[float]:
    """From sending a question, which also searches memory, to its request having the slot."""
    server, delays = BusyServer(), []
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
        with scratch_home("context", "kernel", llm_url=url, llm_model="busy") as settings:
            async with serving_on(server.app, listener), kernel_client(settings) as kernel:
                await kernel.post("/v1/chat", json={"message": "The ferry leaves at nine."})
                task = await kernel.post(
                    "/v1/tasks", json={"message": "Write an essay", "kind": "musing"}
                )
                for _ in range(CHATS):
                    await server.is_held.wait()
                    began = time.perf_counter()
                    await kernel.post("/v1/chat", json={"message": "When does the ferry leave?"})
                    assert server.chat_reached_at > began
                    delays.append(server.chat_reached_at - began)
                await kernel.delete(f"/v1/tasks/{task.json()['task_id']}")
    return delays


def main() -> None:
    print(machine())
    with scratch_home("context") as settings:
        for label, has_effects in (("a tool call", False), ("a call with effects", True)):
            print(
                f"supervising {label}:",
                percentiles(asyncio.run(supervision_cost(settings, has_effects))),
            )
    print("a chat reaching a busy model:", percentiles(asyncio.run(chat_delay())))


if __name__ == "__main__":
    main()
