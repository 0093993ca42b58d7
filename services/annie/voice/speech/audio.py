"""Any sound, as the samples that Whisper takes: mono, 16 kHz, from -1 to 1."""

from typing import BinaryIO

import av
import numpy as np
import soxr
from numpy.typing import NDArray

from annie.core.errors import Refused

Audio = NDArray[np.float32]

RATE = 16_000
MAX_MINUTES = 60
# Playlists are left out: they make the decoder open other files and addresses.
_CONTAINERS = "aac,aiff,amr,caf,flac,matroska,mov,mp3,ogg,wav"


def from_pcm(pcm: bytes, rate: int) -> Audio:
    samples = np.frombuffer(pcm, "<i2").astype(np.float32)
    samples /= 32768
    resampled: Audio = samples if rate == RATE else soxr.resample(samples, rate, RATE)
    return resampled


def from_file(file: BinaryIO) -> Audio:
    resampler = av.AudioResampler("s16", "mono", RATE)
    pcm = bytearray()
    try:
        with av.open(file, "r", options={"format_whitelist": _CONTAINERS}) as container:
            for frame in container.decode(audio=0):
                for piece in resampler.resample(frame):
                    pcm += piece.to_ndarray().tobytes()
                if len(pcm) > MAX_MINUTES * 60 * RATE * 2:
                    raise Refused(413, f"The audio is longer than {MAX_MINUTES} minutes.")
    except (av.FFmpegError, IndexError, ValueError, OSError):
        if not pcm:  # Of a file that is cut short, what there is can still be heard.
            raise Refused(
                415, "The file is not audio that Annie can read; send WAV, FLAC, Ogg, MP3 or M4A."
            ) from None
    return from_pcm(bytes(pcm), RATE)
