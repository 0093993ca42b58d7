"""Any server that speaks OpenAI's chat completions: Ollama, llama.cpp, vLLM and the rest."""

import json
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import openai

from annie.kernel.models.protocol import Call, Draft, Message, Prompt, Reply, failure, is_alive
from annie.kernel.models.thinking import ReasoningSwitch, with_reasoning


class OpenAIBackend:
    def __init__(self, name: str, url: str, model: str, key: str | None, timeout: float) -> None:
        self.name = name
        self.model = model
        self._client = openai.AsyncOpenAI(
            base_url=url,
            api_key=key or "none",  # Left out, the SDK would send OPENAI_API_KEY to this server.
            timeout=openai.Timeout(timeout, connect=3),
            max_retries=0,
        )
        self._completions = self._client.chat.completions  # Its first use imports for a second.
        # For llama.cpp and vLLM. Ollama ignores it, and lets any model reason that can.
        self._reasoning = ReasoningSwitch(
            {"extra_body": {"chat_template_kwargs": {"enable_thinking": True}}}
        )

    async def complete(self, prompt: Prompt, draft: Draft) -> Reply:
        ask = partial(self._ask, prompt, draft)
        return await (self._reasoning.ask(ask) if prompt.reasons else ask({}))

    async def _ask(self, prompt: Prompt, draft: Draft, extra: dict[str, Any]) -> Reply:
        options: dict[str, Any] = extra | {
            "messages": [
                {"role": "system", "content": prompt.system},
                *map(_message, prompt.messages),
            ]
        }
        if prompt.tools:
            options["tools"] = [
                {"type": "function", "function": asdict(tool)} for tool in prompt.tools
            ]
            options["parallel_tool_calls"] = True
        if prompt.schema:
            shape = {"name": "reply", "schema": prompt.schema}
            options["response_format"] = {"type": "json_schema", "json_schema": shape}
        reasoning, text, calls, usage, is_cut = "", "", _Calls(), None, False
        try:
            async with await self._completions.create(
                model=self.model,
                max_tokens=prompt.max_tokens,
                temperature=0.2,
                stream=True,
                stream_options={"include_usage": True},
                **options,
            ) as chunks:
                async for chunk in chunks:
                    usage = chunk.usage or usage
                    is_cut |= any(c.finish_reason == "length" for c in chunk.choices or [])
                    for delta in (choice.delta for choice in chunk.choices or [] if choice.delta):
                        for piece in delta.tool_calls or []:
                            calls.add(piece)
                        reasoned = _reasoning_in(delta) if prompt.reasons else ""
                        if reasoned or delta.content:
                            reasoning += reasoned
                            text += delta.content or ""
                            draft(with_reasoning(reasoning, text))
        except Exception as error:  # A stream that breaks raises the HTTP library's own errors.
            raise failure(error) from error
        tokens = (usage.prompt_tokens or 0, usage.completion_tokens or 0) if usage else (0, 0)
        return Reply(
            with_reasoning(reasoning, text), tuple(calls.whole), self.name, *tokens, is_cut
        )

    async def is_up(self) -> bool:
        try:
            await self._client.models.with_raw_response.list(timeout=5)
        except openai.OpenAIError as error:
            return is_alive(error)
        return True

    async def close(self) -> None:
        await self._client.close()


class _Calls:
    """Calls come in fragments by index; some servers reuse an index, and change only the id."""

    def __init__(self) -> None:
        self.whole: list[Call] = []
        self._places: dict[int, int] = {}

    def add(self, piece: Any) -> None:
        place = self._places.get(piece.index)
        if place is None or (piece.id and piece.id != self.whole[place].id):
            place = self._places[piece.index] = len(self.whole)
            self.whole.append(Call(piece.id or "", "", ""))
        if function := piece.function:
            call = self.whole[place]
            arguments = call.arguments + (function.arguments or "")
            self.whole[place] = replace(call, tool=function.name or call.tool, arguments=arguments)


def _reasoning_in(delta: object) -> str:
    """Servers have two names for it, and some send both."""
    given = (getattr(delta, name, None) for name in ("reasoning", "reasoning_content"))
    return next((one for one in given if one and isinstance(one, str)), "")


def _message(message: Message) -> dict[str, Any]:
    sent: dict[str, Any] = {"role": message.role, "content": message.text}
    if message.answers:
        sent["tool_call_id"] = message.answers.id
    if message.calls:
        sent["tool_calls"] = [
            {
                "id": call.id,
                "type": "function",
                "function": {"name": call.tool, "arguments": json.dumps(call.parsed() or {})},
            }
            for call in message.calls
        ]
    return sent
