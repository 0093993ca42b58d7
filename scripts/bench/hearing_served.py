"""The parts of the hearing benchmark that run Annie's own processes (Linux)."""

import asyncio
import itertools
import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import numpy as np
import psutil
from clips import Clip, synthesised, word_errors
from harness import from_tests, http_to, percentiles, scratch_home, settle
from soundscapes import as_opus

from annie import Annie, NewSegment
from annie.cli.processes.roster import Roster
from annie.core.process import serving_on
from annie.core.settings import Settings
from annie.voice.speech.audio import RATE, Audio, to_pcm

_PERIOD = 5  # Seconds between Omi's deliveries.
_QUESTION = "Can you please tell me again where I left the spare key?"


class Voice:
    """A running voice service, as the pendant and other programs see it."""

    def __init__(self, settings: Settings, http: httpx.Client) -> None:
        running = Roster(settings.home).running("voice")
        assert running, "voice died"
        self.settings = settings
        self._process = psutil.Process(running.pid)
        self._http = http

    def cpu_seconds(self) -> float:
        return sum(self._process.cpu_times()[:2])

    def megabytes(self) -> int:
        return round(self._process.memory_info().rss / 1e6)

    def deliver(self, audio: Audio) -> None:
        webhook = f"/omi/{self.settings.omi_secret.get_secret_value()}/audio"
        query = {"uid": "bench", "sample_rate": str(RATE)}
        self._http.post(webhook, content=to_pcm(audio), params=query).raise_for_status()

    def play(self, audio: Audio) -> float:
        """In real time and as Omi does, a second a request. Returns the CPU seconds it took."""
        began, before = time.monotonic(), self.cpu_seconds()
        for second in range(len(audio) // RATE):
            self.deliver(audio[second * RATE : (second + 1) * RATE])
            if (second + 1) % _PERIOD == 0:
                time.sleep(max(began + second + 1 - time.monotonic(), 0))
        return self.cpu_seconds() - before

    def backlog(self) -> int:
        return int(self._http.get("/health").json()["pending"])

    def transcribe(self, file: bytes, seconds: float = 600) -> str:
        response = self._http.post(
            "/v1/audio/transcriptions", files={"file": file}, timeout=seconds
        )
        return str(response.raise_for_status().json()["text"])


@contextmanager
def _voice(model: str) -> Iterator[Voice]:
    services = "postgres", "redis", "context", "voice"
    with scratch_home(*services, whisper_model=model) as made, http_to(made, "voice") as http:
        yield Voice(made, http)


def all_day(recordings: list[Clip], model: str, stock: Callable[[Clip], str]) -> None:
    clips = [clip for clip in recordings if clip.language == "en"]
    speech = sum(len(clip.audio) for clip in clips[1:]) / RATE
    with _voice(model) as voice:
        voice.play(_in_a_room(clips[:1], 4))  # Loads the models.
        talking = voice.play(_in_a_room(clips[1:], 3, then=_PERIOD))
        silent = voice.play(_in_a_room([], 0, then=20)) / 20
        with Annie(voice.settings.home) as client:
            heard = " ".join(segment.text for segment in client.segments())
    errors = word_errors([" ".join(clip.text for clip in clips)], [heard])
    before = time.process_time()
    for clip in clips[1:]:
        stock(clip)
    print(f"all day, share of one core ({speech:.0f} s of speech):")
    print(f"  stock, Whisper alone: {(time.process_time() - before) / speech:.1%} in speech")
    print(f"  annie, all of voice: {talking / speech:.1%} in speech, {silent:.1%} in silence")
    print(f"  {errors:.1%} word errors in what was stored")


def simulated_day(recordings: list[Clip], model: str) -> None:
    """A recording every half hour, in deliveries of two minutes, as fast as voice takes them."""
    clips, quiet = itertools.cycle(recordings), _in_a_room([], 0, then=121)
    sizes = []
    with _voice(model) as voice:
        for delivery in range(16 * 30):
            audio = quiet[delivery : delivery + 120 * RATE].copy()  # Or it would be a retry.
            if delivery % 15 == 0:
                said = next(clips).audio
                audio[RATE : RATE + len(said)] += said / 2
            voice.deliver(audio)
            while voice.backlog() > 240:
                time.sleep(0.05)
            if delivery % 60 == 59:
                sizes.append(voice.megabytes())
    print("voice's memory every 2 of 16 simulated hours, MB:", sizes)


def long_upload(recordings: list[Clip], model: str) -> None:
    clips = [clip for clip in recordings if clip.language == "en"]
    talk = _in_a_room(clips, 1)
    short = _opus(min((clip.audio for clip in clips), key=len))
    hour = _opus(np.resize(talk, 3600 * RATE))

    def waits() -> list[float]:
        seconds = []
        for _ in range(15):
            began = time.perf_counter()
            voice.transcribe(short)
            seconds.append(time.perf_counter() - began)
            time.sleep(0.6)
        return seconds

    with _voice(model) as voice, ThreadPoolExecutor(1) as thread:
        began, heard = time.perf_counter(), voice.transcribe(_opus(talk))
        errors = word_errors([" ".join(clip.text for clip in clips)], [heard])
        took = time.perf_counter() - began
        print(f"an upload of {len(talk) / RATE:.0f} s: {took:.1f} s, {errors:.1%} word errors")
        voice.transcribe(short)
        print("a short clip, alone:", percentiles(waits()), f"{voice.megabytes()} MB")
        upload = thread.submit(voice.transcribe, hour, 20)
        time.sleep(2)
        print("beside an hour-long upload:", percentiles(waits()), f"{voice.megabytes()} MB")
        with suppress(httpx.TimeoutException):
            upload.result()


def voice_note(cache: Path, model: str, stock: Callable[[Clip], str]) -> None:
    (question,) = synthesised(cache, [_QUESTION])
    waits = asyncio.run(_answered(_opus(question.audio), model))
    began = time.perf_counter()
    stock(question)
    print(f"a voice note of {len(question.audio) / RATE:.1f} s:")
    print(f"  stock, the transcription alone: {(time.perf_counter() - began) * 1000:.0f} ms")
    print(f"  annie, to the reply: {percentiles(waits[1:])}; the first {waits[0] * 1000:.0f} ms")


async def _answered(note: bytes, model: str) -> list[float]:
    stand_in = from_tests("telegram_server")
    telegram = stand_in.TelegramServer()

    def send_notes(port: int) -> list[float]:
        bot = {"telegram_token": telegram.token, "telegram_owner": stand_in.OWNER}
        bot |= {"telegram_url": f"http://127.0.0.1:{port}", "whisper_model": model}
        waits = []
        with scratch_home(**bot) as settings, Annie(settings.home) as client:
            client.remember([NewSegment(text="The spare key is under the blue flowerpot.")])
            settle(client)
            for _ in range(11):
                time.sleep(1)
                began, before = time.perf_counter(), len(telegram.sent)
                telegram.receive_voice(note)
                while not any("flowerpot" in text for text in telegram.texts()[before:]):
                    assert time.perf_counter() - began < 60, "no answer came"
                    time.sleep(0.005)
                waits.append(time.perf_counter() - began)
        return waits

    with socket.create_server(("127.0.0.1", 0)) as listener:
        async with serving_on(telegram.app, listener):
            return await asyncio.to_thread(send_notes, listener.getsockname()[1])


def _in_a_room(clips: list[Clip], pause: int, then: int = 0) -> Audio:
    parts = [np.pad(clip.audio / 2, (0, pause * RATE)) for clip in clips]
    audio = np.concatenate([*parts, np.zeros(then * RATE)])
    return (audio + np.random.default_rng(0).normal(0, 5e-4, len(audio))).astype(np.float32)


def _opus(audio: Audio) -> bytes:
    return as_opus(audio, 24_000, effort="0")
