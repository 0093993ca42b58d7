"""Finding speech with Silero, in a whole recording or in sound that is still arriving."""

from collections.abc import Sequence

import numpy as np
from faster_whisper.vad import get_vad_model

from annie.voice.speech.audio import RATE, Audio

Span = tuple[int, int]
"""In samples."""

WINDOW = 512
_CONTEXT = 64  # Silero is given this much of the window before.
_BEGINS, _ENDS = 0.4, 0.25
_A_SECOND = RATE / WINDOW
_SHORTEST, _PAD = round(0.1 * _A_SECOND), round(0.25 * _A_SECOND)
# A pause ends speech. Once that has gone on for long, a breath does, and at last anything.
_PAUSE, _BREATH = round(0.7 * _A_SECOND), round(0.2 * _A_SECOND)
_LONG, _LONGEST = round(12 * _A_SECOND), round(27 * _A_SECOND)
_AT_ONCE = 2000  # Windows. An hour of them would take gigabytes.
_LIFTED_LEVEL, _MOST_GAIN = 0.2, 30


class Activity:
    """How likely each window of one stream is to be speech."""

    def __init__(self) -> None:
        self.scores: list[float] = []
        self._h = self._c = np.zeros((1, 1, 128), np.float32)
        self._context = np.zeros(_CONTEXT, np.float32)

    def score(self, audio: Audio) -> None:
        """Blocking. `audio` begins with the windows that are already scored."""
        new = audio[len(self.scores) * WINDOW : len(audio) // WINDOW * WINDOW]
        if not len(new):
            return
        joined = np.concatenate([self._context, new])
        windows = np.lib.stride_tricks.sliding_window_view(joined, _CONTEXT + WINDOW)[::WINDOW]
        for first in range(0, len(windows), _AT_ONCE):
            inputs = {"input": windows[first : first + _AT_ONCE].copy(), "h": self._h, "c": self._c}
            scores, self._h, self._c = get_vad_model().session.run(None, inputs)
            self.scores += scores.ravel().tolist()
        self._context = new[-_CONTEXT:].copy()

    @property
    def ends_in_a_word(self) -> bool:
        return bool(self.scores) and self.scores[-1] >= _BEGINS

    def drop(self, samples: int) -> None:
        del self.scores[: samples // WINDOW]


def lifted(audio: Audio) -> Audio:
    """With its quiet stretches made loud, or a whisper would be missed."""
    frames = np.pad(audio, (0, WINDOW - len(audio) % WINDOW)).reshape(-1, WINDOW)
    reach = RATE // WINDOW
    around = np.lib.stride_tricks.sliding_window_view(np.pad(frames.std(1), reach), 2 * reach + 1)
    gains = np.clip(_LIFTED_LEVEL / (around.max(1) + 1e-9), 1, _MOST_GAIN)
    louder: Audio = (frames * gains[:, None]).ravel()[: len(audio)]
    return louder


def speech_in(audio: Audio, *, is_over: bool = True) -> tuple[list[Span], int]:
    """Blocking. The spans that are over, and how many samples are done with."""
    activity = Activity()
    activity.score(lifted(np.pad(audio, (0, -len(audio) % WINDOW * is_over))))
    spans, done, _ = finished_speech(activity.scores, is_over=is_over)
    return [(start, min(end, len(audio))) for start, end in spans], done


def finished_speech(scores: Sequence[float], *, is_over: bool) -> tuple[list[Span], int, bool]:
    """The spans that are over, how many samples are done with, and whether speech is under way."""
    spans: list[Span] = []
    start: int | None = None
    voiced = 0

    def close(start: int, end: int, pad: int) -> None:
        if end - start > _SHORTEST:
            spans.append((lead_in(start), min(end + pad, len(scores))))

    def lead_in(start: int) -> int:
        return max(start - _PAD, spans[-1][1] if spans else 0)

    for now, score in enumerate(scores):
        if start is None and score >= _BEGINS:
            start = now
        if start is None:
            continue
        if score >= _ENDS:
            voiced = now + 1
        pause = _PAUSE if voiced - start < _LONG else _BREATH
        if now + 1 - voiced >= pause:
            close(start, voiced, min(_PAD, pause // 2))
            start = None
        elif now - start >= _LONGEST:
            # Whisper takes 30 s at most, so cut where a word is least likely.
            cut = min(range(now, start + _LONGEST // 2, -1), key=scores.__getitem__)
            close(start, cut, 0)
            start = cut
    if is_over and start is not None:
        close(start, voiced, _PAD)
        start = None
    done = lead_in(len(scores) if start is None else start)
    return [(a * WINDOW, b * WINDOW) for a, b in spans], done * WINDOW, start is not None
