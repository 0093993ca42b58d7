"""Keeping hold of the pendant over Bluetooth."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from pathlib import Path
from typing import Protocol

from annie.cli.listening.packets import Decoder
from annie.cli.listening.recorder import Recorder
from annie.cli.output import say
from annie.core.errors import AnnieError, Unavailable
from annie.core.files import replace_file

SERVICE = "19b10000-e8f2-537e-4f6c-d104768a1214"
AUDIO = "19b10001-e8f2-537e-4f6c-d104768a1214"
CODEC = "19b10002-e8f2-537e-4f6c-d104768a1214"
BATTERY = "00002a19-0000-1000-8000-00805f9b34fb"

_BATTERY_SECONDS = 60
_BATTERY_STEP = 10


class Link(Protocol):
    """One connection. Its methods raise `Unavailable`."""

    lost: asyncio.Event

    async def read(self, characteristic: str) -> bytes: ...

    async def subscribe(self, characteristic: str, on_value: Callable[[bytes], None]) -> None: ...


Connect = Callable[[], AbstractAsyncContextManager[Link]]
"""Scans, and connects. Raises `Unavailable`."""


async def hear_pendant(connect: Connect, recorder: Recorder) -> None:
    """Until the link is lost."""
    async with connect() as link:
        decoder = Decoder(int.from_bytes((await link.read(CODEC))[:1]))
        await link.subscribe(AUDIO, lambda value: recorder.add(decoder.decode(value)))
        say("Listening to the pendant.", "green")
        while not link.lost.is_set():
            await _read_battery(link, recorder)
            with suppress(TimeoutError):
                await asyncio.wait_for(link.lost.wait(), _BATTERY_SECONDS)
    raise Unavailable("The pendant is out of reach.")


async def _read_battery(link: Link, recorder: Recorder) -> None:
    with suppress(Unavailable, IndexError):  # Early pendants do not report it.
        level, before = min((await link.read(BATTERY))[0], 100), recorder.battery
        if before is None or level // _BATTERY_STEP != before // _BATTERY_STEP:
            say(f"Its battery is at {level}%.", "yellow" if level < 20 else None)
        recorder.battery = level


def choose_pendant(found: list[tuple[str, str]], wanted: str | None, remembered: Path) -> str:
    """The first one is remembered, so that a visitor's pendant is never taken for the owner's."""
    address = wanted or (remembered.read_text() if remembered.exists() else None)
    if address is None:
        if not found:
            raise AnnieError(
                "No pendant is in reach. Switch it on and disconnect it from the Omi app, "
                "or try `annie listen --microphone`."
            )
        if len(found) > 1:
            listed = ", ".join(address for address, _ in found)
            raise AnnieError(f"Several pendants are in reach ({listed}). Choose with --device.")
        address = found[0][0]
    replace_file(remembered, address.encode())
    return address
