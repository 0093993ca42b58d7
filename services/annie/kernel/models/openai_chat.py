"""Any server that speaks OpenAI's chat completions: Ollama, llama.cpp, vLLM and the rest."""

from collections.abc import AsyncIterator
from typing import Any

import openai

from annie.kernel.models.protocol import Prompt, failure


class OpenAIBackend:
    def __init__(self, name: str, url: str, model: str, key: str | None, timeout: float) -> None:
        self.name = name
        self._model = model
        self._client = openai.AsyncOpenAI(
            base_url=url,
            api_key=key or "none",  # Left out, the SDK would send OPENAI_API_KEY to this server.
            timeout=openai.Timeout(timeout, connect=3),
            max_retries=0,
        )

    async def stream(self, prompt: Prompt) -> AsyncIterator[str]:
        messages: list[Any] = [{"role": "system", "content": prompt.system}]
        messages += [{"role": message.role, "content": message.text} for message in prompt.messages]
        try:
            async with await self._client.chat.completions.create(
                model=self._model,
                messages=messages,
                max_tokens=prompt.max_tokens,
                temperature=0.2,
                stream=True,
            ) as chunks:
                async for chunk in chunks:
                    for choice in chunk.choices or []:
                        if choice.delta and choice.delta.content:
                            yield choice.delta.content
        except Exception as error:  # A stream that breaks raises the HTTP library's own errors.
            raise failure(error) from error

    async def close(self) -> None:
        await self._client.close()
