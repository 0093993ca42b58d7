"""Anthropic's Messages API."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import anthropic

from annie.kernel.models.protocol import Call, Draft, Message, Prompt, Reply, failure, is_alive
from annie.kernel.models.thinking import ReasoningSwitch, with_reasoning

_LEAST_BUDGET = 1024


class AnthropicBackend:
    def __init__(self, name: str, url: str | None, model: str, key: str, timeout: float) -> None:
        self.name = name
        self.model = model
        self._client = anthropic.AsyncAnthropic(
            base_url=url, api_key=key, timeout=anthropic.Timeout(timeout, connect=5), max_retries=0
        )
        self._messages = self._client.messages  # Its first use imports for a second.
        # Newer models take only the first way, and older ones only the second.
        self._reasoning = ReasoningSwitch(
            {"thinking": {"type": "adaptive", "display": "summarized"}},
            {"thinking": {"type": "enabled", "budget_tokens": _LEAST_BUDGET}},
        )

    async def complete(self, prompt: Prompt, draft: Draft) -> Reply:
        if not prompt.reasons:
            return await self._ask(prompt, draft, {})
        roomy = replace(prompt, max_tokens=prompt.max_tokens + _LEAST_BUDGET)
        return await self._reasoning.ask(partial(self._ask, roomy, draft))

    async def _ask(self, prompt: Prompt, draft: Draft, extra: dict[str, Any]) -> Reply:
        options: dict[str, Any] = extra | {"messages": _messages(prompt.messages)}
        if prompt.tools:
            options["tools"] = [
                {
                    "name": tool.name,
                    "description": tool.description,
                    "input_schema": tool.parameters,
                }
                for tool in prompt.tools
            ]
        if prompt.schema:
            options["output_config"] = {"format": {"type": "json_schema", "schema": prompt.schema}}
        reasoning = text = ""
        try:
            async with self._messages.stream(
                model=self.model, system=prompt.system, max_tokens=prompt.max_tokens, **options
            ) as stream:
                async for event in stream:
                    if event.type == "text":
                        text += event.text
                    elif event.type == "thinking" and prompt.reasons:
                        reasoning += event.thinking
                    else:
                        continue
                    draft(with_reasoning(reasoning, text))
                final = await stream.get_final_message()
        except Exception as error:  # A stream that breaks raises the HTTP library's own errors.
            raise failure(error) from error
        # A reply that stopped for any other reason may hold a call that was cut short.
        blocks = final.content if final.stop_reason in ("tool_use", "end_turn") else []
        calls = tuple(
            Call(b.id, b.name, json.dumps(b.input)) for b in blocks if b.type == "tool_use"
        )
        usage = final.usage
        cached = (usage.cache_creation_input_tokens or 0) + (usage.cache_read_input_tokens or 0)
        return Reply(
            with_reasoning(reasoning, text),
            calls,
            self.name,
            usage.input_tokens + cached,
            usage.output_tokens,
            final.stop_reason == "max_tokens",
        )

    async def is_up(self) -> bool:
        try:
            await self._client.models.with_raw_response.list(limit=1, timeout=5)
        except anthropic.AnthropicError as error:
            return is_alive(error)
        return True

    async def close(self) -> None:
        await self._client.close()


def _messages(messages: Sequence[Message]) -> list[dict[str, Any]]:
    """All the results of one reply's calls must be in the one user message that follows it."""
    sent: list[dict[str, Any]] = []
    for message in messages:
        role = "assistant" if message.role == "assistant" else "user"
        if not sent or sent[-1]["role"] != role:
            sent.append({"role": role, "content": []})
        blocks = sent[-1]["content"]
        if message.answers:
            blocks.append(
                {"type": "tool_result", "tool_use_id": message.answers.id, "content": message.text}
            )
        elif message.text:
            blocks.append({"type": "text", "text": message.text})
        blocks += [
            {"type": "tool_use", "id": call.id, "name": call.tool, "input": call.parsed() or {}}
            for call in message.calls
        ]
    return sent
