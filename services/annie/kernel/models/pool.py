"""The one way to call a model: within its window, the budget and its turn, with failover."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Protocol

from annie.core.background import to_the_end
from annie.core.clock import Clock
from annie.core.settings import Settings
from annie.core.wire.tasks import Priority
from annie.kernel.models.fitting import FULL, fit
from annie.kernel.models.floor import Floor
from annie.kernel.models.health import FAILURES, BackendHealth
from annie.kernel.models.pace import Pace
from annie.kernel.models.protocol import (
    Backend,
    Draft,
    ModelFailed,
    Prompt,
    Reply,
    cut_to,
    tokens_in,
)
from annie.kernel.models.thinking import without_thinking
from annie.kernel.models.usage import BUDGET_SPENT, Meter
from annie.kernel.queue.job import Preempted

NO_MODEL = (
    "That needs a language model, and none is set up. "
    "Add one with `annie setup`, or set ANNIE_LLM_URL and ANNIE_LLM_MODEL."
)
_SMALLEST_WINDOW = 1024
_CLOUD_WINDOW = 32_000  # Far less than it could take: every token is paid for again each turn.
_ROOM_TO_REASON = 2000


class Preface(Protocol):
    """Who she is. It opens every prompt, so a server reads it once for all of them."""

    text: str

    async def refresh(self) -> object: ...


class ModelPool:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        backends: Sequence[Backend],
        health: BackendHealth,
        meter: Meter,
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._meter = meter
        self.health = health
        self.backends = {backend.name: backend for backend in backends}
        self.floor = Floor(settings.task_slots)
        self.pace = Pace()
        self.preface: Preface | None = None
        self._learned_windows: dict[str, int] = {}

    def window(self, name: str) -> int:
        """The tokens that are left after the preface."""
        whole = self._whole_window(name)
        return whole - int(tokens_in(self._opening(whole)) / FULL)

    def _opening(self, window: int) -> str:
        return f"{cut_to(self.preface.text, window // 3)}\n\n" if self.preface else ""

    def _whole_window(self, name: str) -> int:
        stated = _CLOUD_WINDOW if name == "cloud" else self._settings.llm_window
        return self._learned_windows.get(name, stated)

    async def complete(
        self,
        prompt: Prompt,
        names: Sequence[str],
        priority: Priority,
        draft: Draft = lambda _: None,
    ) -> Reply:
        """Asks the first of `names` that is up. Raises `ModelFailed`, or `Preempted` for a chat."""
        if not names:
            raise ModelFailed("no_model", NO_MODEL)
        affordable = [name for name in names if await self._meter.allows(name)]
        if not affordable:
            raise ModelFailed("budget", BUDGET_SPENT)
        # With all of them down the first is still tried: it may be back before the next check.
        *others, last = [name for name in affordable if self.health.is_healthy(name)] or affordable[
            :1
        ]
        for name in others:
            with suppress(ModelFailed):
                return await self._persist(name, prompt, priority, draft, FAILURES)
        # A chat has an answer to fall back on, and someone waiting for it.
        return await self._persist(
            last, prompt, priority, draft, 1 if priority == "REALTIME" else FAILURES
        )

    async def complete_patiently(
        self,
        prompt: Prompt,
        names: Sequence[str],
        priority: Priority,
        draft: Draft = lambda _: None,
    ) -> Reply:
        """For work outside the queue: after giving way to a chat, it asks again."""
        while True:
            await self.floor.until_free()
            with suppress(Preempted):
                return await self.complete(prompt, names, priority, draft)

    async def _persist(
        self, name: str, prompt: Prompt, priority: Priority, draft: Draft, attempts: int
    ) -> Reply:
        window, failures = self._whole_window(name), 0
        if self.preface:
            await self.preface.refresh()
        while True:
            whole = replace(prompt, system=self._opening(window) + prompt.system)
            call = partial(self._call, self.backends[name], fit(whole, window), draft)
            try:
                reply = await self.floor.run(priority, call)
            except ModelFailed as failure:
                if failure.cause == "too_long" and window > _SMALLEST_WINDOW:
                    # The setting is too hopeful.
                    window = max(min(window, whole.tokens()) * 2 // 3, _SMALLEST_WINDOW)
                    self._learned_windows[name] = window
                    continue
                if failure.cause in ("http_400", "http_422"):
                    raise  # The request is at fault, not the server.
                failures += 1
                self.health.note(name, worked=False)
                if failures >= attempts or failure.cause == "timeout":
                    raise
                if priority != "REALTIME":
                    await self._clock.sleep(min(failure.retry_after or 2**failures, 60))
            else:
                self.health.note(name, worked=True)
                if not _is_starved(prompt, reply):
                    return reply
                prompt = replace(prompt, max_tokens=_ROOM_TO_REASON)

    async def _call(self, backend: Backend, prompt: Prompt, draft: Draft) -> Reply:
        began = self._clock.now()
        try:
            reply = await backend.complete(prompt, draft)
        except asyncio.CancelledError:
            await to_the_end(self._meter.count(backend.name, prompt.tokens(), 0))  # Still paid for.
            raise
        reply = replace(
            reply,
            input_tokens=reply.input_tokens or prompt.tokens(),
            output_tokens=reply.output_tokens or tokens_in(reply.text),
        )
        self.pace.note(backend.name, reply, (self._clock.now() - began).total_seconds())
        await self._meter.count(backend.name, reply.input_tokens, reply.output_tokens)
        return reply


def _is_starved(prompt: Prompt, reply: Reply) -> bool:
    """A model that reasons unasked spends a short allowance before it has written a word."""
    if prompt.reasons or prompt.max_tokens >= _ROOM_TO_REASON or reply.calls:
        return False
    return reply.is_cut and not without_thinking(reply.text, finished=True)
