import asyncio
from contextlib import suppress

from annie.core.clients import KernelClient, VoiceClient
from annie.core.clock import SystemClock
from annie.core.errors import AnnieError
from annie.core.presence import announcing
from annie.core.process import run_service
from annie.core.settings import Settings, load_settings
from annie.core.vitals import Vitals, beat
from annie.telegram.service import open_stores, open_telegram


async def main(settings: Settings, stopping: asyncio.Event) -> None:
    clock = SystemClock()
    if not settings.telegram_token:
        waiting = Vitals(note="waiting for a token", is_set_up=False)
        async with (
            open_stores(settings) as (_, redis),
            announcing(redis, settings.home, "telegram", lambda: waiting),
        ):
            while not settings.telegram_token:
                await beat(settings.home, "telegram", clock, waiting)
                if stopping.is_set():
                    return
                with suppress(AnnieError):  # The owner may be halfway through editing the file.
                    settings = load_settings(settings.home)
    async with (
        KernelClient(settings) as kernel,
        VoiceClient(settings) as voice,
        open_telegram(settings, clock, kernel, voice),
    ):
        await stopping.wait()


run_service("telegram", main)
