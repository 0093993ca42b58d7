"""`annie listen`."""

import asyncio
import re
import signal
import socket
from contextlib import suppress
from functools import partial
from typing import Annotated

import typer

from annie.cli.output import say
from annie.core.addresses import service_url
from annie.core.clock import SystemClock
from annie.core.errors import AnnieError
from annie.core.home import open_home
from annie.core.settings import Settings
from annie.core.wire.inlets import NAME, Listened

_CHOSEN_PENDANT = "pendant-address"


def listen(
    microphone: Annotated[
        bool, typer.Option("--microphone", help="Use this computer's microphone.")
    ] = False,
    device: Annotated[
        str | None,
        typer.Option(help="A pendant's address, or part of a microphone's name; see --list."),
    ] = None,
    show: Annotated[bool, typer.Option("--list", help="List what could be listened to.")] = False,
    name: Annotated[
        str | None, typer.Option(help="What to call this listener. The host's name by default.")
    ] = None,
    buffer_hours: Annotated[
        float,
        typer.Option(min=0, max=168, help="How much to keep while Annie is away; 115 MB an hour."),
    ] = 8,
) -> None:
    """Send Annie the pendant's sound over Bluetooth, or a microphone's, until Ctrl-C.

    On another machine, set ANNIE_VOICE_URL and ANNIE_TOKEN.
    """
    name = name or re.sub(r"[^\w-]", "", socket.gethostname().partition(".")[0])[:40] or "home"
    if not re.fullmatch(NAME, name):
        raise AnnieError("--name: use up to 40 letters, digits, dots and dashes.")
    who = Listened(device="microphone" if microphone else "pendant", name=name)
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_show(microphone) if show else _listen(open_home(), who, device, buffer_hours))


async def _listen(settings: Settings, who: Listened, device: str | None, hours: float) -> None:
    from annie.cli.listening import session

    hear: session.Hear
    if who.device == "microphone":
        from annie.cli.listening.microphone import hear_microphone, open_microphone

        open_microphone(device).close()
        hear = partial(hear_microphone, device)
    else:
        from annie.cli.listening.bluetooth import connect, find_pendants
        from annie.cli.listening.pendant import choose_pendant, hear_pendant

        say("Looking for the pendant.")
        file = settings.home / "run" / f"{_CHOSEN_PENDANT}-{who.name}"
        address = choose_pendant(await find_pendants(), device, file)
        hear = partial(hear_pendant, partial(connect, address))
    if task := asyncio.current_task():
        for number in (signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    say(f"Sending to {service_url(settings, 'voice')}. Ctrl-C stops.")
    await session.listen(settings, SystemClock(), who, hear, hours)


async def _show(only_microphones: bool) -> None:
    from annie.cli.listening.bluetooth import find_pendants
    from annie.cli.listening.microphone import find_microphones

    say("\n".join(f"Microphone: {one}" for one in find_microphones()) or "No microphone.")
    if not only_microphones:
        pendants = [f"Pendant: {address} ({name})" for address, name in await find_pendants()]
        say("\n".join(pendants) or "No pendant in reach.")
