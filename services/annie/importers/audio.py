"""Recordings of any length, cut at quiet moments into clips that voice can take."""

import hashlib
import io
import wave
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

import av
import numpy as np
from av.container import InputContainer

from annie.importers.dating import date_of
from annie.importers.reading import Clip, Fault, Hints, Item, Source, Unreadable

CLIP_SECONDS = 120
_RATE = 16_000
_BYTES_A_SECOND = 2 * _RATE
_CUT_WITHIN_SECONDS = 20
_PAUSE_SAMPLES = _RATE // 4
# Playlists are left out: they make the decoder open other files and addresses.
_CONTAINERS = "aac,aiff,amr,caf,flac,matroska,mov,mp3,ogg,wav"
_NOT_AUDIO = "It is damaged, or is not audio; Annie reads WAV, FLAC, Ogg, MP3 and M4A."


def read_audio(source: Source, hints: Hints) -> Iterator[Item]:
    conversation = f"audio-{_digest(source)}"
    source.stream.seek(0)
    try:
        container = av.open(source.stream, "r", options={"format_whitelist": _CONTAINERS})
    except (av.FFmpegError, ValueError, OSError):
        raise Unreadable(_NOT_AUDIO) from None
    with container:
        if not container.streams.audio:
            raise Unreadable("It has no sound track.")
        dating = date_of(source, hints, metadata=_created(container))
        yield from dating.notes()
        began = dating.at
        for number, pcm in enumerate(_stretches(container)):
            if isinstance(pcm, Fault):
                yield pcm
            else:
                ended = began + timedelta(seconds=len(pcm) / _BYTES_A_SECOND)
                yield Clip(conversation, number, _as_wav(pcm), began, ended)
                began = ended


def _digest(source: Source) -> str:
    source.stream.seek(0)
    digest = hashlib.sha256()
    for chunk in iter(partial(source.stream.read, 1 << 20), b""):
        digest.update(chunk)
    return digest.hexdigest()[:24]


def _created(container: InputContainer) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(container.metadata.get("creation_time", ""))
    return None


def _stretches(container: InputContainer) -> Iterator[bytes | Fault]:
    resampler = av.AudioResampler("s16", "mono", _RATE)
    pcm = bytearray()
    fault = None
    try:
        for frame in container.decode(audio=0):
            for piece in resampler.resample(frame):
                pcm += piece.to_ndarray().tobytes()
            if len(pcm) >= CLIP_SECONDS * _BYTES_A_SECOND:
                cut = _quietest(bytes(pcm))
                yield bytes(pcm[:cut])
                del pcm[:cut]
    except (av.FFmpegError, ValueError):
        fault = Fault("The recording is damaged; what comes before the damage was heard.")
    if pcm:
        yield bytes(pcm)
    if fault:
        yield fault


def _quietest(pcm: bytes) -> int:
    """The place in the last few seconds where a cut is least likely to split a word."""
    tail = np.frombuffer(pcm, "<i2")[-_CUT_WITHIN_SECONDS * _RATE :].astype(np.float32)
    pause = int(np.square(tail).reshape(-1, _PAUSE_SAMPLES).sum(axis=1).argmin())
    return len(pcm) - 2 * (len(tail) - pause * _PAUSE_SAMPLES - _PAUSE_SAMPLES // 2)


def _as_wav(pcm: bytes) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, _RATE, 0, "NONE", ""))
        sound.writeframes(pcm)
    return file.getvalue()
