import asyncio

from annie.core.clock import SystemClock
from annie.core.process import run_service, serving
from annie.core.settings import Settings
from annie.voice.service import open_voice
from annie.voice.speech.model import fetch_whisper
from annie.voice.speech.whisper import Whisper


async def main(settings: Settings, stopping: asyncio.Event) -> None:
    whisper = Whisper(fetch_whisper(settings.whisper_model, settings.cache), background_niceness=10)
    async with open_voice(settings, SystemClock(), whisper) as app, serving(app, settings, "voice"):
        await stopping.wait()


run_service("voice", main)
