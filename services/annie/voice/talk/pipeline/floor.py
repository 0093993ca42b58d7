"""Her side of a turn: what she shows and says, or only shows if she was whispered to."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from pipecat.frames.frames import Frame

from annie.core.wire.talk import Said, Settled
from annie.voice.talk.aloud import Script, one_line
from annie.voice.talk.pipeline.frames import Phrase, Played, shown

SLOW_SECONDS = 3.0
_STILL_SLOW_SECONDS = 15


class Floor:
    def __init__(
        self, push: Callable[[Frame], Awaitable[None]], *, english: bool, is_silent: bool
    ) -> None:
        self._push = push
        self._english = english
        self.is_silent = is_silent
        self._script = Script(english=english)
        self._spoke = asyncio.Event()

    async def draft(self, text: str) -> None:
        if not self.is_silent:
            await self._push(shown(Said(type="draft", text=text)))
            await self._speak(self._script.next_phrases(text, is_whole=False))

    async def reply(self, said: Said) -> None:
        """What the drafts led up to."""
        await self.show(said)
        await self._speak(self._script.next_phrases(said.text, is_whole=True))

    async def notice(self, text: str) -> None:
        await self.show(Said(type="notice", text=text))
        await self.say(text)

    async def show(self, said: Said | Settled) -> None:
        if self.is_silent and isinstance(said, Said) and not said.approval:
            said = Said(type=said.type, text=one_line(said.text))
        await self._push(shown(said))

    async def say(self, text: str) -> None:
        await self._speak(Script(english=self._english).next_phrases(text, is_whole=True))

    async def played(self) -> bool:
        """Wait until all that she has said has been heard. False if some could not be."""
        await self._push(mark := Played())
        await mark.reached.wait()
        return mark.is_whole

    @asynccontextmanager
    async def thinking(self) -> AsyncIterator[None]:
        """While it lasts, she says so whenever she has been silent for a while."""
        filling = asyncio.create_task(self._fill_silences(), name="talk-thinking")
        try:
            yield
        finally:
            filling.cancel()

    async def _fill_silences(self) -> None:
        await asyncio.sleep(SLOW_SECONDS)
        filler = "One moment."
        while True:
            if not self._spoke.is_set():
                await self.say(filler)
            self._spoke.clear()
            filler = "I'm still working on it."
            await asyncio.sleep(_STILL_SLOW_SECONDS)

    async def _speak(self, phrases: list[str]) -> None:
        for phrase in phrases * (not self.is_silent):
            self._spoke.set()
            await self._push(Phrase(phrase))
