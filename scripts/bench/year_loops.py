"""The services' loops rest as long as in real life, so the year wakes those that it waits for."""

import asyncio
from typing import Any

from annie.core.background import Bell

_wait = Bell.wait
_bells: dict[str, Bell] = {}


async def _wait_by_name(bell: Bell, seconds: float) -> None:
    task = asyncio.current_task()
    if task and not task.get_name().startswith("Task-"):
        _bells[task.get_name()] = bell
    await _wait(bell, seconds)


def listen_for_loops() -> None:
    bell: Any = Bell
    bell.wait = _wait_by_name


def wake(*prefixes: str) -> None:
    for name, bell in _bells.items():
        if name.startswith(prefixes):
            bell.ring()
