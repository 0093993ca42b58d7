"""The kernel's awakening."""

from collections.abc import AsyncGenerator

from httpx_sse import EventSource

from annie.core.clients.base import Client, fields
from annie.core.wire.awakening import EVENTS, News, WakeCall, Wakefulness


class AwakeningCalls(Client):
    async def wake(self, call: WakeCall) -> Wakefulness:
        """Returns as soon as she has begun."""
        return await self._call(Wakefulness, "POST", "/v1/awakening", json=fields(call))

    async def follow_awakening(self) -> AsyncGenerator[News]:
        async with self._reply("GET", "/v1/awakening/stream") as response:
            async for event in EventSource(response).aiter_sse():
                if shape := EVENTS.get(event.event):
                    yield shape.model_validate_json(event.data)
