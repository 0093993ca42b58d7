"""One run of `annie listen`: a device that may come and go, and a server that may too."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import closing

from annie.cli.listening.backlog import Backlog
from annie.cli.listening.packets import RATE
from annie.cli.listening.recorder import Recorder
from annie.cli.listening.sender import Sender
from annie.cli.output import say
from annie.core.background import to_the_end
from annie.core.clients import VoiceClient
from annie.core.clock import Clock
from annie.core.errors import Unavailable
from annie.core.settings import Settings
from annie.core.wire.inlets import Listened

Hear = Callable[[Recorder], Awaitable[None]]
"""Feeds the recorder until the device is lost, and then raises `Unavailable`."""

_FIRST_PAUSE, _LONGEST_PAUSE = 1, 30


async def listen(settings: Settings, clock: Clock, who: Listened, hear: Hear, hours: float) -> None:
    """Until it is cancelled, when what is left is sent or kept."""
    file = settings.home / "listen" / f"{who.device}-{who.name}.sqlite"
    recorder = Recorder(clock)
    with closing(Backlog(file, int(hours * 3600 * 2 * RATE))) as backlog:
        async with VoiceClient(settings) as voice:
            sender = Sender(voice, clock, recorder, backlog, who)
            hearing = asyncio.create_task(_keep_hearing(hear, recorder, clock), name="hearing")
            try:
                while not hearing.done():
                    await to_the_end(sender.step())
                hearing.result()
            finally:
                hearing.cancel()
                await asyncio.wait([hearing])
                await to_the_end(sender.send_new())
                if seconds := round(backlog.bytes / 2 / RATE):
                    say(f"{seconds} s of sound waits in {file} for the next `annie listen`.")


async def _keep_hearing(hear: Hear, recorder: Recorder, clock: Clock) -> None:
    pause, said = _FIRST_PAUSE, None
    while True:
        before = recorder.samples
        try:
            await hear(recorder)
        except Unavailable as error:
            if recorder.samples > before:
                pause, said = _FIRST_PAUSE, None
            if str(error) != said:
                say(f"{(said := str(error))} Trying again.", "yellow")
        finally:
            recorder.end()
        await clock.sleep(pause)
        pause = min(2 * pause, _LONGEST_PAUSE)
