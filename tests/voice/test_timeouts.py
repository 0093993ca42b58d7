import asyncio
from importlib import import_module

import pytest


async def test_a_timeout_is_still_a_timeout_after_the_first_call():
    import_module("annie.voice.talk.pipeline.call")

    async def answers_as_it_is_cancelled():
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            return "late"

    async def asks_twice():
        await asyncio.wait_for(answers_as_it_is_cancelled(), 60)
        raise asyncio.CancelledError

    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0):
            await asks_twice()
