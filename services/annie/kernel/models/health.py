"""Which backends are up. Three failures in a row fail one over; one success fails it back."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from annie.core.audit import Auditor
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.kernel.models.protocol import Backend

FAILURES = 3
_CHECK_SECONDS = 10


class BackendHealth:
    def __init__(self, backends: Sequence[Backend], clock: Clock, audit: Auditor) -> None:
        self._backends = backends
        self._clock = clock
        self._audit = audit
        self._failures: Counter[str] = Counter()
        self._checked_at = clock.now()

    def is_healthy(self, name: str) -> bool:
        return self._failures[name] < FAILURES

    def note(self, name: str, worked: bool) -> None:
        was_healthy = self.is_healthy(name)
        self._failures[name] = 0 if worked else self._failures[name] + 1
        if self.is_healthy(name) != was_healthy:
            self._audit.emit(
                Creature.GOLEM,
                "backend_health",
                "failed_back" if worked else "failed_over",
                "{backend} has now failed {failures} times in a row.",
                alternatives=["leave_it_out" if worked else "keep_using_it"],
                backend=name,
                healthy=worked,
                failures=self._failures[name],
            )

    async def step(self) -> None:
        if abs((self._clock.now() - self._checked_at).total_seconds()) >= _CHECK_SECONDS:
            self._checked_at = self._clock.now()
            answers = await asyncio.gather(*(backend.is_up() for backend in self._backends))
            for backend, is_up in zip(self._backends, answers, strict=True):
                self.note(backend.name, is_up)
        await asyncio.sleep(0.25)
