"""A real speaker model, and a recogniser that makes up its words."""

import itertools

from annie.voice.speech.audio import RATE
from annie.voice.speech.whisper import Utterance, Word
from scripts.make_speaker_model import make_model
from tests.support.sound import recording


class Babbler:
    """Hears each clip as one sentence, of a word every 0.4 s that is never said again."""

    def __init__(self):
        self.orders = []
        self._numbers = itertools.count()

    def warm(self):
        pass

    def recognise(self, clip, order):
        self.orders.append(order)
        starts = [step * 0.4 for step in range(round(len(clip) / RATE / 0.4))]
        words = tuple(Word(f" word{next(self._numbers)}", at, at + 0.4) for at in starts)
        text = "".join(word.text for word in words).strip()
        return [Utterance(text, 0, words[-1].end, words if order.timed_words else ())]


def tell_voices_apart(world):
    """Takes effect when voice starts."""
    world.configure(speaker_model=make_model(world.settings.cache))


async def enrol(world, name, *recordings, **form):
    files = [("file", recording(one)) for one in recordings]
    return await world.voice.post(f"/v1/speakers/{name}", files=files, data=form)
