"""From speech to a voiceprint, with an ONNX model that takes samples or Kaldi's filterbanks."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import kaldi_native_fbank
import numpy as np
import onnxruntime
from numpy.typing import NDArray

from annie.voice.speech.audio import RATE, Audio

Voiceprint = NDArray[np.float32]

WINDOW_SECONDS = 1.8
_SHORTEST = RATE // 3
_FRAME = RATE // 50
_QUIET_BELOW_PEAK = 10 ** (-30 / 10)
_LONGEST_HUSH = 9  # In frames. A shorter one is part of a word.
_WESPEAKER_THRESHOLDS = "0.25,0.4,0.5"


class Thresholds(NamedTuple):
    """Of the cosine between a window of speech and a voiceprint."""

    different: float
    same: float
    owner: float

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(*map(float, text.split(",")))

    @property
    def likely(self) -> float:
        return (self.different + self.same) / 2

    @property
    def margin(self) -> float:
        """By how much a voice must beat the next likeliest."""
        return (self.same - self.different) / 4

    @property
    def whisper(self) -> float:
        """Whispers are more alike than voices."""
        return self.owner + 2 * self.margin


@dataclass(frozen=True, eq=False)
class Sample:
    """Some speech, as the model hears it. Samples add up."""

    total: Voiceprint
    """Each window's unit vector, times its seconds."""
    seconds: float

    def __add__(self, other: "Sample") -> "Sample":
        return Sample(self.total + other.total, self.seconds + other.seconds)

    @property
    def voiceprint(self) -> Voiceprint:
        return _unit(self.total)

    def likeness(self, voiceprint: Voiceprint) -> float:
        """The mean over its windows, so that one threshold serves speech of any length."""
        return float(np.sum(self.total * voiceprint)) / self.seconds if self.seconds else 0


SILENCE = Sample(np.zeros(1, np.float32), 0)


class SpeakerModel:
    def __init__(self, file: Path, thresholds: str | None = None) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        self._session = onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
        self._input = self._session.get_inputs()[0]
        metadata = self._session.get_modelmeta().custom_metadata_map
        self.thresholds = Thresholds.parse(
            thresholds or metadata.get("annie_thresholds", _WESPEAKER_THRESHOLDS)
        )
        with file.open("rb") as weights:
            self.digest = hashlib.file_digest(weights, "sha256").hexdigest()
        # A model of something else fails here, and not in the middle of a conversation.
        sizes = {len(self._embed(np.ones(length, np.float32))) for length in (_SHORTEST, RATE)}
        if len(sizes) > 1:
            raise ValueError("its output is not one vector")

    def sample(self, clip: Audio) -> Sample:
        """Blocking. Each moment is heard once, since a pass can cost half of what Whisper does."""
        speech = _without_pauses(clip)
        if len(speech) < _SHORTEST:
            return SILENCE
        seconds = len(speech) / RATE
        windows = np.array_split(speech, max(round(seconds / WINDOW_SECONDS), 1))
        return Sample(np.mean([*map(self._embed, windows)], axis=0) * seconds, seconds)

    def _embed(self, window: Audio) -> Voiceprint:
        _, _, *bands = self._input.shape
        features = _filterbanks(window, bands[0]) if bands else window
        return _unit(self._session.run(None, {self._input.name: features[None]})[0].ravel())


def _unit(vector: Voiceprint) -> Voiceprint:
    return np.asarray(vector / max(float(np.linalg.norm(vector)), 1e-9), np.float32)


def _without_pauses(clip: Audio) -> Audio:
    frames = clip[: len(clip) // _FRAME * _FRAME].reshape(-1, _FRAME)
    if len(frames) < _LONGEST_HUSH:
        return clip
    power = np.mean(frames**2, axis=1)
    is_loud = power > np.percentile(power, 95) * _QUIET_BELOW_PEAK
    return frames[np.convolve(is_loud, np.ones(_LONGEST_HUSH), "same") > 0].ravel()


def _filterbanks(window: Audio, bands: int) -> NDArray[np.float32]:
    """As WeSpeaker makes them: of 16-bit values, in Hamming windows, less their mean."""
    options = kaldi_native_fbank.FbankOptions()
    options.frame_opts.dither = 0
    options.frame_opts.window_type = "hamming"
    options.mel_opts.num_bins = bands
    bank = kaldi_native_fbank.OnlineFbank(options)
    bank.accept_waveform(RATE, (window * 32768).tolist())
    bank.input_finished()
    frames = np.stack([bank.get_frame(number) for number in range(bank.num_frames_ready)])
    return np.asarray(frames - frames.mean(axis=0), np.float32)
