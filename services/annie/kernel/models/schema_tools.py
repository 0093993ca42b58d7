"""Tool calls from a server that has none, by constraining its output to a schema."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from annie.kernel.models.protocol import (
    Backend,
    Call,
    Draft,
    Message,
    ModelFailed,
    Prompt,
    Reply,
    ToolSpec,
    json_object,
)
from annie.kernel.models.thinking import without_thinking

_ANSWER = ToolSpec(
    "answer",
    "Give your final reply. Use it as soon as you have what you need.",
    {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]},
)


class SchemaTools:
    """Wraps a backend, and takes over once its server has refused tools."""

    def __init__(self, backend: Backend, *, always: bool) -> None:
        self._backend = backend
        self._is_needed = always
        self.name, self.model = backend.name, backend.model

    async def complete(self, prompt: Prompt, draft: Draft) -> Reply:
        if not self._is_needed:
            try:
                return await self._backend.complete(prompt, draft)
            except ModelFailed as failure:
                if failure.cause != "no_tools" or not prompt.tools:
                    raise
                self._is_needed = True
        messages = as_plain_messages(prompt.messages, as_json=bool(prompt.tools))
        if not prompt.tools:
            return await self._backend.complete(replace(prompt, messages=messages), draft)
        tools = [*prompt.tools, _ANSWER]
        asked = Prompt(
            f"{prompt.system}\n\n{_manual(tools)}", messages, (), _schema(tools), prompt.max_tokens
        )
        reply = await self._backend.complete(asked, lambda _: None)
        chosen = json_object(without_thinking(reply.text, finished=True)) or {}
        name, arguments = chosen.get("name"), chosen.get("arguments")
        if not (isinstance(name, str) and isinstance(arguments, dict)):
            return reply
        if name == _ANSWER.name:
            return replace(reply, text=str(arguments.get("text", "")))
        return replace(reply, text="", calls=(Call("", name, json.dumps(arguments)),))

    async def is_up(self) -> bool:
        return await self._backend.is_up()

    async def close(self) -> None:
        await self._backend.close()


def as_plain_messages(messages: Sequence[Message], *, as_json: bool = False) -> list[Message]:
    """Calls and results as ordinary turns, for a request that declares no tools."""
    plain: list[Message] = []
    for message in messages:
        text = message.text
        if message.answers:
            text = f"Result of {message.answers.tool}:\n{text}"
        elif message.calls and as_json:
            text = "\n".join(_written(call.tool, call.parsed()) for call in message.calls)
        elif message.calls:
            text = f"I used {', '.join(call.tool for call in message.calls)}."
        elif message.role == "assistant" and as_json:
            text = _written(_ANSWER.name, {"text": text})
        role: Literal["user", "assistant"] = "assistant" if message.role == "assistant" else "user"
        if plain and plain[-1].role == role:
            text = f"{plain.pop().text}\n\n{text}"
        plain.append(Message(role, text))
    return plain


def _written(name: str, arguments: object) -> str:
    return json.dumps({"name": name, "arguments": arguments}, ensure_ascii=False)


def _manual(tools: Sequence[ToolSpec]) -> str:
    lines = [f"- {t.name}({', '.join(t.parameters['properties'])}): {t.description}" for t in tools]
    return "\n".join(
        ['Reply with one JSON object, {"name": …, "arguments": {…}}, that calls one of:', *lines]
    )


def _schema(tools: Sequence[ToolSpec]) -> dict[str, Any]:
    return {
        "anyOf": [
            {
                "type": "object",
                "properties": {"name": {"enum": [tool.name]}, "arguments": tool.parameters},
                "required": ["name", "arguments"],
                "additionalProperties": False,
            }
            for tool in tools
        ]
    }
