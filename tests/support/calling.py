"""Calling Annie over her socket, with stand-ins for the slow ends of the pipeline."""

import asyncio
import json
from contextlib import asynccontextmanager

import numpy as np
from websockets.asyncio.client import connect

from annie.voice.speech import speaker
from annie.voice.speech.whisper import Utterance
from tests.support.sound import hiss, pcm

LONG = "at length"
"""A phrase with these words in it lasts 100 seconds."""


class Scripted:
    """Hears whatever `words` is, and speaks noise. Voice activity and the turn model are real."""

    def __init__(self, world, monkeypatch):
        self.words = ""
        self.clips = []
        self.said = []
        self.is_hoarse = False
        world.recogniser = self
        monkeypatch.setattr(speaker, "load_voice", lambda _: self._speak)
        monkeypatch.setattr(speaker, "_silence", lambda _: np.zeros(0, np.float32))

    def warm(self):
        pass

    def recognise(self, clip, order):
        if isinstance(words := self.words, Exception):
            raise words
        self.clips.append(clip)
        return [Utterance(words, 0, 1)]

    def _speak(self, phrase, speed):
        if self.is_hoarse:
            raise RuntimeError(phrase)
        self.said.append(phrase)
        samples = 2_400_000 if LONG in phrase else 960
        return np.random.default_rng(len(self.said)).normal(0, 0.1, samples).astype(np.float32)


class Caller:
    def __init__(self, line, scripted):
        self.line = line
        self.sound = b""
        self._scripted = scripted

    async def send(self, sound):
        for start in range(0, len(sound), 3200):
            await self.line.send(sound[start : start + 3200])

    async def speak(self, words, quiet=2.2, sound=None):
        self._scripted.words = words
        await self.send((sound or pcm("question")) + hiss(quiet))

    async def receive(self):
        data = await self.line.recv()
        if isinstance(data, str):
            return json.loads(data)
        self.sound += data
        return {"type": "sound"}

    async def until(self, kind):
        """The messages up to the next of that type, by type."""
        messages = {}
        while kind not in messages:
            message = await self.receive()
            messages[message["type"]] = message
        return messages

    async def ask(self, words, **manner):
        self.sound, self._scripted.said = b"", []
        await self.speak(words, **manner)
        return await self.until("done")

    def aloud(self):
        return " ".join(self._scripted.said)


def dial(world, service="kernel", **options):
    client = getattr(world, service)
    options = {"additional_headers": {"Authorization": client.headers["Authorization"]}} | options
    address = f"ws://127.0.0.1:{client.base_url.port}/v1/talk"
    return connect(address, proxy=None, max_queue=None, **options)


@asynccontextmanager
async def calling(world, scripted, service="kernel"):
    async with asyncio.timeout(120), dial(world, service) as line:
        caller = Caller(line, scripted)
        await caller.until("ready")
        yield caller
