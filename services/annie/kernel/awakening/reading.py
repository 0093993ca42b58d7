"""Reading one page, and thinking about it a sentence at a time."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime
from math import ceil

from annie.core.background import to_the_end, within
from annie.core.prose.tact import is_sayable
from annie.core.wire.awakening import Ending, MusingKind
from annie.core.wire.journal import JournalPage
from annie.core.words import sentences
from annie.kernel.awakening.checks import LONGEST_SENTENCE, fault_in
from annie.kernel.awakening.discretion import Discretion
from annie.kernel.awakening.prompts import lines_of, lines_that_fit, prompt_for
from annie.kernel.awakening.stage import Stage
from annie.kernel.awakening.wording import heading, insight, owner_name, why_kept
from annie.kernel.models.protocol import ModelFailed, Prompt
from annie.kernel.models.routing import backends_for
from annie.kernel.models.thinking import thinking_and_answer
from annie.kernel.parts import Parts

_MOST_SENTENCES = 6


class PageReading:
    def __init__(
        self, parts: Parts, stage: Stage, page: JournalPage, now: datetime, room: int
    ) -> None:
        """`room` is how many characters may be said of it."""
        self._parts = parts
        self._stage = stage
        self._page = page
        # A forgetting of other words, or an outage, may have stopped her part of the way.
        earlier = [one for one in stage.musings.values() if one.page == page.id]
        self._room = room - sum(len(one.text) for one in earlier)
        self._owner = owner_name(parts.settings)
        self._heading = heading(page, now, parts.settings)
        self._discretion = Discretion(page)
        self._models = backends_for("standard", parts.models.backends, parts.settings)
        self.thought = [one.text for one in earlier if one.kind == "thinking"]
        self.faults = Counter[str]()

    async def read(self, share: float, seconds: float) -> Ending:
        """The last part has all the `seconds` left, and those before it this page's `share`."""
        self._say("heading", self._heading)
        try:
            is_whole = await within(self._parts.clock, seconds, self._think(share))
            ending: Ending = "finished" if is_whole else "out_of_time"
        except ModelFailed as failure:
            ending = "no_model" if failure.cause == "no_model" else "model_failed"
        if not self.thought:
            kind: MusingKind = "footnote" if self._page.footnote else "heading"
            for sentence in sentences(insight(self._page) or why_kept(self._page)):
                self._say(kind, sentence)
        return ending

    async def _think(self, share: float) -> bool:
        """Whether every part was read in its time."""
        clock, lines, is_whole = self._parts.clock, lines_of(self._page, self._owner), True
        began, bare = clock.now(), self._prompt([], is_last=True)
        while (count := lines_that_fit(lines, bare, self._window())) < len(lines):
            part, lines = lines[:count], lines[count:]
            left = share - (clock.now() - began).total_seconds()
            room = self._room // ceil(len(lines) / count + 1)
            # What the last part needs is kept for it, since it has the footnote.
            has_room = self._room > 2 * LONGEST_SENTENCE
            is_whole &= has_room and bool(await within(clock, left, self._think_about(part, room)))
        await self._think_about(lines, self._room, is_last=True)
        return is_whole

    async def _think_about(self, lines: Sequence[str], room: int, *, is_last: bool = False) -> bool:
        footnote = self._page.footnote if is_last else None
        sources = [self._heading, self._owner, *lines, footnote or ""]
        sieve = _Sieve(lambda sentence: self._keep(sentence, sources), room)
        prompt, models = self._prompt(lines, is_last=is_last), self._parts.models
        asking = asyncio.create_task(
            models.complete_patiently(prompt, self._models, "BACKGROUND", sieve.pour)
        )
        filling = asyncio.create_task(sieve.full.wait())
        try:
            await asyncio.wait([asking, filling], return_when=asyncio.FIRST_COMPLETED)
        finally:
            asking.cancel()
            filling.cancel()
            await to_the_end(asyncio.wait([asking, filling]))
        if not asking.cancelled():
            sieve.drain(asking.result().text)
        return True

    def _keep(self, sentence: str, sources: Sequence[str]) -> bool:
        if fault := fault_in(sentence, sources, self.thought):
            self.faults[fault] += 1
        elif self._say("thinking", sentence):
            self.thought.append(sentence)
            return True
        return False

    def _say(self, kind: MusingKind, text: str) -> bool:
        if len(text) > self._room:
            return False
        self._room -= len(text)
        # A heading tells only who and when.
        is_said = (
            is_sayable(text, is_weekend=False)
            if kind == "heading"
            else self._discretion.allows(text)
        )
        self._stage.add(self._page.id, kind, text, is_sayable=is_said)
        return True

    def _prompt(self, lines: Sequence[str], *, is_last: bool) -> Prompt:
        return prompt_for(self._heading, lines, self._page.footnote, self._owner, is_last=is_last)

    def _window(self) -> int:
        return min(map(self._parts.models.window, self._models), default=0)


class _Sieve:
    """Offers each whole sentence of a growing reply once, until enough have been kept."""

    def __init__(self, keep: Callable[[str], bool], room: int) -> None:
        self._keep = keep
        self._room = room
        self._offered: set[str] = set()
        self._kept = 0
        self.full = asyncio.Event()

    def pour(self, written: str) -> None:
        thinking, answer = thinking_and_answer(written)
        self._offer(sentences(thinking)[: None if answer else -1])

    def drain(self, written: str) -> None:
        thinking, answer = thinking_and_answer(written)
        self._offer(sentences(thinking))
        if not self._kept:  # It reasoned only about its task, or not at all.
            self._offer(sentences(answer))

    def _offer(self, found: Sequence[str]) -> None:
        for sentence in found:
            if sentence in self._offered or self.full.is_set():
                continue
            self._offered.add(sentence)
            if self._keep(" ".join(sentence.lstrip("-*• ").split())):
                self._kept += 1
                self._room -= len(sentence)
                if self._kept == _MOST_SENTENCES or self._room <= 0:
                    self.full.set()
