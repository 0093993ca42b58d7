"""The live routes: what silence costs, how soon a sentence is stored, and two routes at once.

    python scripts/bench/inlets.py silence
    python scripts/bench/inlets.py delay FOLDER    clips, listed in FOLDER/transcripts.tsv
    python scripts/bench/inlets.py twice FOLDER

Sound is sent in real time, in frames of 10 ms, as the phone and `annie listen` send it.
"""

import asyncio
import csv
import io
import json
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import numpy as np
import psutil
from harness import annie, machine, percentiles, scratch_home, settle
from rapidfuzz.distance import Levenshtein
from websockets.asyncio.client import connect

from annie import Annie
from annie.cli.listening.recorder import Recorder
from annie.cli.listening.session import listen
from annie.core.addresses import service_url
from annie.core.clients import VoiceClient
from annie.core.clock import SystemClock
from annie.core.settings import Settings
from annie.core.wire.inlets import Listened
from annie.core.words import folded_words
from annie.voice.speech.activity import WINDOW, Activity
from annie.voice.speech.audio import RATE, Audio, from_file

Send = Callable[[bytes], Awaitable[None]]
FRAME = RATE // 100


@asynccontextmanager
async def phone(settings: Settings) -> AsyncIterator[Send]:
    secret = settings.omi_secret.get_secret_value()
    address = f"{service_url(settings, 'voice').replace('http', 'ws')}/omi/{secret}/stt"
    async with connect(address, proxy=None, max_queue=None) as socket:
        yield socket.send


@asynccontextmanager
async def listener(settings: Settings) -> AsyncIterator[Send]:
    frames: asyncio.Queue[bytes] = asyncio.Queue()

    async def hear(recorder: Recorder) -> None:
        while True:
            recorder.add(await frames.get())

    who = Listened(device="microphone", name="bench")
    task = asyncio.create_task(listen(settings, SystemClock(), who, hear, hours=1))
    yield frames.put
    task.cancel()
    await asyncio.wait([task])


ROUTES = {"WS /omi/stt": phone, "annie listen": listener}


def hiss(seconds: float, level: float = 0.002) -> Audio:
    return np.random.default_rng(0).normal(0, level, round(seconds * RATE)).astype(np.float32)


async def play(send: Send, audio: Audio) -> None:
    began, samples = time.monotonic(), (np.clip(audio, -1, 1) * 32767).astype("<i2")
    for start in range(0, len(samples), FRAME):
        await asyncio.sleep(began + (start + FRAME) / RATE - time.monotonic())
        await send(samples[start : start + FRAME].tobytes())


def clips(folder: Path) -> list[tuple[Audio, str]]:
    """The English ones, each once."""
    with (folder / "transcripts.tsv").open(encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["language"] == "en"]
    files = {row["transcript"]: folder / row["file"] for row in rows}
    return [(from_file(io.BytesIO(file.read_bytes())), text) for text, file in files.items()]


async def silence(settings: Settings, seconds: int = 20) -> None:
    services = json.loads(annie(settings.home, "status", "--json"))["services"]
    voice = psutil.Process(next(one["pid"] for one in services if one["name"] == "voice"))

    async def measure(label: str, work: Awaitable[None]) -> None:
        voice.cpu_percent()
        await work
        print(f"{label}: {voice.cpu_percent():.1f}% of a core")

    await measure("nothing arriving", asyncio.sleep(seconds / 2))
    for name, route in ROUTES.items():
        async with route(settings) as send:
            await play(send, hiss(3))
            await measure(f"silence by {name}", play(send, hiss(seconds)))


async def delay(settings: Settings, folder: Path) -> None:
    short = [audio for audio, _ in clips(folder) if len(audio) < 7 * RATE]
    await VoiceClient(settings).transcribe(min(folder.glob("*.wav")).read_bytes())  # Loads Whisper.
    for name, route in ROUTES.items():
        delays = []
        async with route(settings) as send:
            for audio in short:
                (activity := Activity()).score(audio)
                end = (np.flatnonzero(np.array(activity.scores) > 0.5)[-1] + 1) * WINDOW
                await play(send, audio[:end])
                stored = asyncio.create_task(asyncio.to_thread(time_to_store, settings))
                await play(send, np.concatenate([audio[end:], hiss(4)])[: 4 * RATE])
                delays.append(await stored)
        print(f"end of speech to stored, by {name}: {percentiles(delays)}")


def time_to_store(settings: Settings) -> float:
    began = time.monotonic()
    with Annie(settings.home) as client:
        before = list(client.segments())
        while list(client.segments()) == before and time.monotonic() - began < 10:
            time.sleep(0.03)
    return time.monotonic() - began


async def twice(settings: Settings, folder: Path) -> None:
    """The second route hears it in a noisy room, so that its words and its cuts differ."""
    spoken = clips(folder)
    audio = np.concatenate([part for clip, _ in spoken for part in (clip, hiss(1.5))])
    async with phone(settings) as near, listener(settings) as far:
        await asyncio.gather(play(near, audio), play(far, audio + hiss(len(audio) / RATE, 0.006)))
    with Annie(settings.home) as client:
        settle(client)
        stored = list(client.segments())
    for segment in stored:
        print(f"  {segment.said_at:%M:%S} {segment.source:<24} {segment.text}")
    said = folded_words(" ".join(text for _, text in spoken))
    kept = folded_words(" ".join(segment.text for segment in stored))
    errors = Levenshtein.distance(said, kept) / len(said)
    print(f"{len(said)} words said, {len(kept)} stored, word errors {errors:.1%}")


if __name__ == "__main__":
    parts: dict[str, Callable[..., Awaitable[None]]] = {
        part.__name__: part for part in (silence, delay, twice)
    }
    if len(sys.argv) < 2 or sys.argv[1] not in parts:
        sys.exit(__doc__)
    print(machine())
    with scratch_home("context", "worker", "voice") as home:
        asyncio.new_event_loop().run_until_complete(
            parts[sys.argv[1]](home, *map(Path, sys.argv[2:]))
        )
