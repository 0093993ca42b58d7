"""A live call, beside a stock Pipecat pipeline: time to her first sound, and to her silence.

Invented questions, spoken by another Piper voice, go over the socket at the pace of speech. Each
one interrupts the answer to the last. Annie is called through the kernel, as her page calls her.
"""

import argparse
import asyncio
import json
import socket
import subprocess
import sys
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import soxr
from harness import bearer, machine, percentiles, scratch_home
from websockets.asyncio.client import ClientConnection, connect

from annie import Annie, NewSegment
from annie.core.ports import free_port
from annie.core.settings import Settings
from annie.core.wire.speech import SPEECH_RATE
from annie.voice.speech.audio import RATE, Audio
from annie.voice.speech.voices import load_voice

FACTS = {
    "Where is the spare key?": "The spare key is under the blue flowerpot.",
    "When is the plumber coming?": "The plumber is coming on Thursday after lunch.",
    "What is the gate code?": "The gate code is four seven one nine.",
    "Where did we park the car?": "We parked the car on level three, by the lifts.",
    "What time does the ferry leave on Sunday?": "The ferry leaves at ten on Sunday.",
    "Which paint did we choose for the kitchen?": "We chose the sage paint for the kitchen.",
    "How much was the electricity bill?": "The electricity bill was ninety euros.",
    "Who is looking after the dog next weekend?": "Ravi is looking after the dog next weekend.",
    "When does my passport expire?": "Your passport expires in November.",
    "What did the doctor say about the tablets?": "The doctor said to take the tablets with food.",
}
FRAME = RATE // 50
AUDIBLE = 0.02


@dataclass
class Figures:
    answers: list[float] = field(default_factory=list)
    silences: list[float] = field(default_factory=list)
    stages: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    right: int = 0


class Caller:
    """A microphone that never stops, and a note of when each thing came back."""

    def __init__(self, line: ClientConnection) -> None:
        self._line = line
        self._unsent: deque[Audio] = deque()
        self._frame_began = 0.0
        self.sounds: list[float] = []
        self.flushes: list[float] = []
        self.reply = ""
        self.arrivals: dict[str, float] = {}

    async def send(self) -> None:
        room = np.random.default_rng(0)
        self._frame_began = time.perf_counter()
        while True:
            frame = self._unsent.popleft() if self._unsent else np.zeros(FRAME, np.float32)
            self._frame_began += FRAME / RATE
            # A microphone hands a frame over only when it is full.
            await asyncio.sleep(self._frame_began - time.perf_counter())
            samples = (frame * 0.5 + room.normal(0, 0.001, FRAME)) * 32767
            await self._line.send(samples.astype("<i2").tobytes())

    async def receive(self) -> None:
        async for data in self._line:
            if isinstance(data, bytes):
                if np.abs(np.frombuffer(data, "<i2")).max() > AUDIBLE * 32767:
                    self.sounds.append(time.perf_counter())
                continue
            message = json.loads(data)
            self.arrivals[message["type"]] = time.perf_counter()
            if message["type"] == "flush":
                self.flushes.append(time.perf_counter())
            elif message["type"] == "reply":
                self.reply = message["text"]

    async def ask(self, question: Audio, fact: str, figures: Figures) -> None:
        """The question starts and ends on an audible sample."""
        was_speaking = bool(self.sounds) and time.perf_counter() - self.sounds[-1] < 0.5
        began, self.reply = self._frame_began, ""
        ended = began + len(question) / RATE
        self._unsent.extend(np.pad(question, (0, -len(question) % FRAME)).reshape(-1, FRAME))
        while not (self.reply and self.sounds and self.sounds[-1] > ended):
            if time.perf_counter() > ended + 10:
                return
            await asyncio.sleep(0.02)
        figures.answers.append(next(at for at in self.sounds if at > ended) - ended)
        for kind in self.arrivals.keys() & {"heard", "reply"}:
            figures.stages[kind].append(self.arrivals[kind] - ended)
        figures.right += fact in self.reply
        if was_speaking:
            flushed = next(at for at in self.flushes if at > began)
            figures.silences.append(max([flushed, *(t for t in self.sounds if t < ended)]) - began)
        await asyncio.sleep(1.2)


async def measure(port: int, settings: Settings, questions: list[tuple[Audio, str]]) -> Figures:
    headers, figures = bearer(settings), Figures()
    async with connect(
        f"ws://127.0.0.1:{port}/v1/talk", additional_headers=headers, compression=None, proxy=None
    ) as line:
        await line.recv()
        caller = Caller(line)
        tasks = [asyncio.create_task(work) for work in (caller.send(), caller.receive())]
        await asyncio.sleep(0.5)
        for question, fact in questions:
            await caller.ask(question, fact, figures)
        for task in tasks:
            task.cancel()
    return figures


def spoken(settings: Settings, count: int) -> list[tuple[Audio, str]]:
    voice = load_voice(settings.model_copy(update={"piper_voice": "en_US-john-medium"}))
    questions = []
    for question, fact in list(FACTS.items())[:count]:
        sound = soxr.resample(voice(question, 1), SPEECH_RATE, RATE)
        audible = np.flatnonzero(np.abs(sound) > AUDIBLE)
        questions.append((sound[audible[0] : audible[-1] + 1], fact))
    return questions


def measure_stock(settings: Settings, questions: list[tuple[Audio, str]]) -> Figures:
    port = free_port(0)
    script = Path(__file__).with_name("stock_talk.py")
    with subprocess.Popen([sys.executable, script, settings.home, str(port)]) as server:
        try:
            while server.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.2)
            return asyncio.run(measure(port, settings, questions))
        finally:
            server.kill()


def report(name: str, figures: Figures, asked: int) -> None:
    print(f"{name}: {figures.right} of {asked} answered rightly")
    print(f"  end of speech to first sound: {percentiles(figures.answers)}")
    for kind, seconds in sorted(figures.stages.items()):
        print(f"    of which, until `{kind}`: {percentiles(seconds)}")
    print(f"  interruption to silence: {percentiles(figures.silences)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=len(FACTS))
    parser.add_argument("--no-stock", action="store_true")
    options = parser.parse_args()
    print(machine())
    with scratch_home("context", "kernel", "voice") as settings:
        with Annie(settings.home) as client:
            client.remember([NewSegment(text=fact, speaker="Ines") for fact in FACTS.values()])
        questions = spoken(settings, options.questions)
        ours = asyncio.run(measure(settings.kernel_port, settings, questions))
        report("Annie", ours, len(questions))
        if not options.no_stock:
            stock = measure_stock(settings, questions)
            report("Stock Pipecat", stock, len(questions))
            print(f"Annie takes {np.median(ours.answers) / np.median(stock.answers):.0%} as long")


if __name__ == "__main__":
    main()
