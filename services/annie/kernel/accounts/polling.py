"""Polling accounts, each in a task of its own, so that none waits for another."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Generic, TypeVar

import structlog

from annie.core.accounts.account import CalendarAccount, MailAccount
from annie.core.accounts.trouble import REFUSALS, AccountTrouble
from annie.core.background import stop_all
from annie.core.clock import Clock

log = structlog.get_logger()

Polled = TypeVar("Polled", bound=MailAccount | CalendarAccount)

AFTER_REFUSAL = (timedelta(hours=1), timedelta(hours=24))
_AFTER_OUTAGE = (timedelta(minutes=1), timedelta(minutes=15))
"""The first wait, and the longest to which it doubles."""


@dataclass
class _Turns(Generic[Polled]):
    account: Polled
    due_at: datetime | None = None
    """None until its first poll has ended."""
    failures: int = 0
    """In a row, and of one sort: an outage does not lengthen the wait after a refusal."""
    is_refused: bool = False
    task: asyncio.Task[None] | None = None


class Poller(Generic[Polled]):
    def __init__(
        self,
        name: str,
        clock: Clock,
        look_seconds: float,
        accounts: Callable[[], Sequence[Polled]],
        every: timedelta,
        poll: Callable[[Polled], Awaitable[None]],
        last_refused: Callable[[Polled], Awaitable[datetime | None]],
    ) -> None:
        self._name = name
        self._clock = clock
        self._look_seconds = look_seconds
        self._accounts = accounts
        self._every = every
        self._poll = poll
        self._last_refused = last_refused
        self._turns: dict[str, _Turns[Polled]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        try:
            while True:
                for turns in self._follow():
                    if turns.task is None and self._is_due(turns):
                        self._start(turns, is_asked=False)
                await asyncio.sleep(self._look_seconds)
        finally:
            await stop_all(self._tasks)

    async def check(self, name: str) -> None:
        """Returns when a poll that began after this call has ended."""
        for _ in range(2):
            turns = next((one for one in self._follow() if one.account.name == name), None)
            if turns is None:
                return
            under_way = turns.task
            await asyncio.wait([under_way or self._start(turns, is_asked=True)])
            if under_way is None:
                return

    def _follow(self) -> list[_Turns[Polled]]:
        """An account that was connected anew starts afresh, even if its last poll hangs."""
        earlier, self._turns = self._turns, {}
        for account in self._accounts():
            turns = earlier.get(account.name)
            if turns and turns.account.is_same_connection(account):
                self._turns[account.name] = earlier.pop(account.name)
                turns.account = account
            else:
                self._turns[account.name] = _Turns(account, self._clock.now() if turns else None)
        for turns in earlier.values():
            if turns.task:
                turns.task.cancel()
        return list(self._turns.values())

    def _is_due(self, turns: _Turns[Polled]) -> bool:
        if turns.due_at is None:
            return True
        longest = max(self._every, AFTER_REFUSAL[1])  # Beyond it, the clock was set back.
        return not timedelta() < turns.due_at - self._clock.now() <= longest

    def _start(self, turns: _Turns[Polled], *, is_asked: bool) -> asyncio.Task[None]:
        turns.task = task = asyncio.create_task(self._take(turns, is_asked), name=self._name)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _take(self, turns: _Turns[Polled], is_asked: bool) -> None:
        began = self._clock.now()
        try:
            # A restart is no reason to try a wrong password again.
            is_first = turns.due_at is None and not is_asked
            if is_first and (refused_at := await self._last_refused(turns.account)):
                turns.due_at = refused_at + AFTER_REFUSAL[0]
                return
            await self._poll(turns.account)
            turns.due_at, turns.failures = began + self._every, 0
        except Exception as error:
            is_refusal = isinstance(error, AccountTrouble) and error.cause in REFUSALS
            if is_refusal != turns.is_refused:
                turns.failures, turns.is_refused = 0, is_refusal
            first, longest = AFTER_REFUSAL if is_refusal else _AFTER_OUTAGE
            turns.due_at = began + min(first * 2 ** min(turns.failures, 10), longest)
            turns.failures += 1
            if turns.failures == 1:
                log.warning("poll_failed", loop=self._name, error=error)
        finally:
            turns.task = None


class Pollers:
    """Every poller of one kernel, so that any part can have an account polled now."""

    def __init__(self) -> None:
        self._checks: list[Callable[[str], Awaitable[None]]] = []

    def add(self, poller: Poller[Polled]) -> None:
        self._checks.append(poller.check)

    async def check(self, names: Sequence[str]) -> None:
        await asyncio.gather(*(check(name) for check in self._checks for name in names))
