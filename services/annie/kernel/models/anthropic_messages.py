"""Anthropic's Messages API."""

from collections.abc import AsyncIterator
from typing import Any

import anthropic

from annie.kernel.models.protocol import Prompt, failure


class AnthropicBackend:
    def __init__(self, name: str, url: str | None, model: str, key: str, timeout: float) -> None:
        self.name = name
        self._model = model
        self._client = anthropic.AsyncAnthropic(
            base_url=url, api_key=key, timeout=anthropic.Timeout(timeout, connect=5), max_retries=0
        )

    async def stream(self, prompt: Prompt) -> AsyncIterator[str]:
        messages: list[Any] = [{"role": m.role, "content": m.text} for m in prompt.messages]
        try:
            async with self._client.messages.stream(
                model=self._model,
                system=prompt.system,
                messages=messages,
                max_tokens=prompt.max_tokens,
            ) as reply:
                async for piece in reply.text_stream:
                    yield piece
        except Exception as error:  # A stream that breaks raises the HTTP library's own errors.
            raise failure(error) from error

    async def close(self) -> None:
        await self._client.close()
