"""How a process tells `annie status` that it is alive, or why it is not."""

import asyncio
import os
import socket
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

from annie.core.clock import Clock
from annie.core.files import replace_file
from annie.core.wire.fields import Wire

_BEAT_SECONDS = 2
_STALE_AFTER = timedelta(seconds=20)


class Vitals(Wire):
    """The health of a service that has no port."""

    healthy: bool = True
    note: str | None = None
    is_set_up: bool = True
    """False while it waits for the owner to set it up."""

    @property
    def state(self) -> Literal["up", "waiting", "down"]:
        return "down" if not self.healthy else "up" if self.is_set_up else "waiting"


class _Pulse(Wire):
    pid: int
    at: datetime
    vitals: Vitals


async def beat(home: Path, service: str, clock: Clock, vitals: Vitals) -> None:
    pulse = _Pulse(pid=os.getpid(), at=clock.now(), vitals=vitals)
    replace_file(_pulse_file(home, service), pulse.model_dump_json().encode(), durable=False)
    await asyncio.sleep(_BEAT_SECONDS)


def read_vitals(home: Path, service: str, pid: int, clock: Clock) -> Vitals | None:
    """None if that process has not reported lately."""
    try:
        pulse = _Pulse.model_validate_json(_pulse_file(home, service).read_bytes())
    except (FileNotFoundError, ValueError):
        return None
    return pulse.vitals if pulse.pid == pid and clock.now() - pulse.at < _STALE_AFTER else None


def failure_file(home: Path, service: str) -> Path:
    """Holds the sentence with which a service last gave up."""
    return home / "run" / f"{service}.failure"


def last_failure(home: Path, service: str) -> str | None:
    try:
        return failure_file(home, service).read_text()
    except FileNotFoundError:
        return None


def _pulse_file(home: Path, service: str) -> Path:
    """Containers share a home, and each is asked about itself."""
    return home / "run" / f"{service}@{socket.gethostname()}.pulse"
