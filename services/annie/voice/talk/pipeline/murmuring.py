"""Her awakening on an open call, until the owner first speaks."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress

from pipecat.frames.frames import Frame

from annie.core.clients import KernelClient
from annie.core.errors import AnnieError
from annie.core.wire.awakening import Musing, Wakefulness, Withdrawal
from annie.core.wire.talk import Said
from annie.voice.speech.speaker import phrases_of
from annie.voice.talk.pipeline.frames import Hush, Phrase, Played, shown

_RETRY_SECONDS = 2


class Murmurer:
    def __init__(self, kernel: KernelClient, push: Callable[[Frame], Awaitable[None]]) -> None:
        self._kernel = kernel
        self._push = push
        self._waiting: asyncio.Queue[Musing] = asyncio.Queue()
        self._standing: dict[str, bool] = {}
        """Each musing so far, and whether it has not been withdrawn."""
        self._saying: str | None = None

    async def run(self, until: asyncio.Event) -> None:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(self._follow()), group.create_task(self._say())]
            await until.wait()
            for task in tasks:
                task.cancel()

    async def _follow(self) -> None:
        while True:
            with suppress(AnnieError):
                await self._follow_once()
            await self._withdraw([*self._standing])  # No word of a forgetting could come now.
            await asyncio.sleep(_RETRY_SECONDS)

    async def _follow_once(self) -> None:
        is_waking = False  # Someone who calls once she is awake wants to talk.
        async with aclosing(self._kernel.follow_awakening()) as stream:
            async for news in stream:
                match news:
                    case Wakefulness():
                        is_waking = news.presence == "waking"
                    case Musing() if is_waking and news.id not in self._standing:
                        self._standing[news.id] = True
                        self._waiting.put_nowait(news)
                    case Withdrawal():
                        await self._withdraw(news.ids)

    async def _withdraw(self, ids: list[str]) -> None:
        self._standing |= dict.fromkeys(ids, False)
        if self._saying in ids:
            await self._push(Hush())

    async def _say(self) -> None:
        while musing := await self._waiting.get():
            if not self._standing[musing.id]:
                continue
            await self._push(shown(Said(type="notice", text=musing.text)))
            if musing.speech:
                self._saying = musing.id
                for phrase in phrases_of(musing.text):
                    await self._push(Phrase(phrase, is_quiet=True))
                await self._push(mark := Played())
                await mark.reached.wait()
                self._saying = None
