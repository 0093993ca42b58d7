"""What requests to a model share."""

import asyncio
from typing import Any

from annie.core.clients import KernelClient
from annie.core.errors import Refused, Unavailable
from annie.core.wire.models import CompletionRequest


async def reply_within(
    seconds: float, kernel: KernelClient, request: CompletionRequest
) -> str | None:
    """None if the model is down or too slow, or the day's budget is spent."""
    try:
        async with asyncio.timeout(seconds):
            return (await kernel.complete(request)).text
    except (Refused, Unavailable, TimeoutError):
        return None


def object_of(**properties: object) -> dict[str, Any]:
    """The JSON schema of an object that has just these."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
