"""Any sound, as the samples that Whisper takes: mono, 16 kHz, from -1 to 1."""

import itertools
from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import BinaryIO

import av
import numpy as np
import soxr
from av.container import InputContainer
from numpy.typing import NDArray

from annie.core.errors import Refused

Audio = NDArray[np.float32]

RATE = 16_000
MAX_MINUTES = 60
_MOST_SECONDS = MAX_MINUTES * 60 + 5  # Encoders add a little.
_LOWEST_RATE = 4000
# Playlists are left out: they make the decoder open other files and addresses.
_CONTAINERS = "aac,aiff,amr,caf,flac,matroska,mov,mp3,ogg,wav"


def from_pcm(pcm: bytes, rate: int) -> Audio:
    samples = np.frombuffer(pcm, "<i2", len(pcm) // 2).astype(np.float32)
    samples /= 32768
    resampled: Audio = samples if rate == RATE else soxr.resample(samples, rate, RATE)
    return resampled


def to_pcm(audio: Audio) -> bytes:
    return (np.clip(audio, -1, 1) * 32767).astype("<i2").tobytes()


def from_file(file: BinaryIO) -> Audio:
    return np.concatenate(list(blocks_of(file, 60)))


def blocks_of(file: BinaryIO, seconds: int) -> Generator[Audio, None, None]:
    """Decodes as it goes. Every block is `seconds` long but the last, which is shorter."""
    size, pcm, total = 2 * RATE * seconds, bytearray(), 0
    with _opened(file) as container:
        for piece in _resampled(_frames(container)):
            pcm += piece
            total += len(piece)
            _check_length(total / 2 / RATE)
            while len(pcm) >= size:
                yield from_pcm(bytes(pcm[:size]), RATE)
                del pcm[:size]
    yield from_pcm(bytes(pcm), RATE)


def _opened(file: BinaryIO) -> InputContainer:
    options = {"format_whitelist": _CONTAINERS}
    try:
        return av.open(file, "r", options=options, metadata_errors="ignore")
    except (av.FFmpegError, ValueError, OSError):
        raise Refused(
            415, "The file is not audio that Annie can read; send WAV, FLAC, Ogg, MP3 or M4A."
        ) from None


def _frames(container: InputContainer) -> Iterator[av.AudioFrame]:
    """Of a file that is damaged or cut short, what there is can still be heard."""
    if not container.streams.audio:
        raise Refused(415, "The file has no sound track.")
    _check_length((container.duration or 0) / av.time_base)
    has_data = has_sound = False
    with suppress(av.FFmpegError, OSError):
        for packet in container.demux(container.streams.audio[0]):
            has_data |= packet.size > 0
            with suppress(av.FFmpegError):
                for frame in packet.decode():
                    has_sound = True
                    yield frame
    if has_data and not has_sound:
        raise Refused(415, "The file is damaged: none of its sound can be decoded.")


def _resampled(frames: Iterator[av.AudioFrame]) -> Iterator[bytes]:
    """Recordings that were joined end to end may change their rate or channels on the way."""
    runs = itertools.groupby(frames, lambda one: (one.rate, one.layout.name, one.format.name))
    for (rate, *_), run in runs:
        if rate < _LOWEST_RATE:
            raise Refused(422, f"The sample rate is {rate} Hz; speech needs {_LOWEST_RATE} Hz.")
        resampler = av.AudioResampler("s16", "mono", RATE)
        try:
            for frame in itertools.chain(run, [None]):
                yield from (piece.to_ndarray().tobytes() for piece in resampler.resample(frame))
        except av.FFmpegError:
            raise Refused(415, "The file's channels cannot be mixed; send it as mono.") from None


def _check_length(seconds: float) -> None:
    if seconds > _MOST_SECONDS:
        raise Refused(413, f"The audio is longer than {MAX_MINUTES} minutes.")
