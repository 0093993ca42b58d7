"""From text to sound, with Piper. Its voice is fetched and loaded when first needed."""

import asyncio
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import av
import numpy as np
import regex
import soxr

from annie.core.downloads import cached, download, model_folder
from annie.core.errors import AnnieError, Refused, Unavailable
from annie.core.settings import Settings
from annie.core.wire.speech import SoundFormat, Speech
from annie.voice.speech.audio import Audio

if TYPE_CHECKING:
    from piper import PiperVoice

ENGLISH_VOICE = "en_US-ljspeech-medium"

_VOICES = "rhasspy/piper-voices"
_VOICE_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]+)_[A-Z]+)-(?P<name>\w+)-(?P<quality>\w+)")
_RATE = 24_000  # That of OpenAI's raw samples, and one that Opus takes.
_PAUSE_SECONDS = 0.25
# Piper's memory grows with the square of a sentence's length, so none is let run on.
_BREATH = re.compile(r"\S.{0,300}(?=\s|$)|\S{1,300}")
_UNSAYABLE = regex.compile(r"(?:https?://|mailto:)\S+|[\p{Extended_Pictographic}•*_`#\p{Cf}]")
_ENCODINGS: dict[SoundFormat, tuple[str, str]] = {
    "mp3": ("mp3", "libmp3lame"),
    "opus": ("ogg", "libopus"),
    "aac": ("adts", "aac"),
    "flac": ("flac", "flac"),
    "wav": ("wav", "pcm_s16le"),
    "pcm": ("s16le", "pcm_s16le"),
}


class Speaker:
    def __init__(self, settings: Settings, thread: ThreadPoolExecutor) -> None:
        self._settings = settings
        self._thread = thread

    async def speak(self, speech: Speech) -> bytes:
        text = _UNSAYABLE.sub(" ", speech.input)
        is_latin = 2 * len(regex.findall(r"\p{Latin}", text)) >= len(regex.findall(r"\p{L}", text))
        if not self._settings.piper_voice and not (self._settings.language == "en" and is_latin):
            raise Refused(422, "Annie speaks only English until ANNIE_PIPER_VOICE names a voice.")
        if not any(map(str.isalnum, text)):
            raise Refused(422, "There are no words to say in that.")
        return await asyncio.wrap_future(self._thread.submit(self._sound, text, speech))

    def _sound(self, text: str, speech: Speech) -> bytes:
        from piper import SynthesisConfig  # Slow to import.

        voice, manner = self._voice, SynthesisConfig(length_scale=1 / speech.speed)
        pause = np.zeros(int(_PAUSE_SECONDS * voice.config.sample_rate), np.float32)
        pieces = [pause]
        for breath in _BREATH.findall(text):
            for sentence in voice.synthesize(breath, manner):
                pieces += [sentence.audio_float_array, pause]
        audio = soxr.resample(np.concatenate(pieces), voice.config.sample_rate, _RATE)
        return _encoded(audio, speech.response_format)

    @cached_property
    def _voice(self) -> "PiperVoice":
        from piper import PiperVoice

        try:
            model = fetch_voice(self._settings.piper_voice or ENGLISH_VOICE, self._settings.cache)
        except AnnieError as error:
            raise Unavailable(str(error)) from error
        return PiperVoice.load(model, download_dir=model.parent)


def fetch_voice(voice: str, cache: Path) -> Path:
    """`voice` is the name of one of Piper's, or an `.onnx` file with its `.onnx.json` beside it."""
    given = Path(voice).expanduser()
    if given.is_file() and given.with_name(f"{given.name}.json").is_file():
        return given
    if not (parts := _VOICE_NAME.fullmatch(voice)):
        raise AnnieError(
            f"ANNIE_PIPER_VOICE must be a name such as {ENGLISH_VOICE}, or an .onnx file that has "
            "its .onnx.json beside it."
        )
    shelf = "/".join(parts.group("language", "locale", "name", "quality"))

    def fill(folder: Path) -> None:
        files = [f"{shelf}/{voice}.onnx.json", f"{shelf}/{voice}.onnx"]
        with TemporaryDirectory(dir=folder) as published:
            download(_VOICES, files, Path(published))
            for file in files:
                shutil.move(Path(published, file), folder / Path(file).name)

    return cached(model_folder(cache, f"{_VOICES}/{voice}"), fill) / f"{voice}.onnx"


def _encoded(audio: Audio, sound_format: SoundFormat) -> bytes:
    container_name, codec = _ENCODINGS[sound_format]
    frame = av.AudioFrame.from_ndarray(audio.reshape(1, -1), format="flt", layout="mono")
    frame.sample_rate = _RATE
    file = BytesIO()
    with av.open(file, "w", format=container_name) as container:
        stream = container.add_stream(codec, rate=_RATE, layout="mono")
        assert isinstance(stream, av.AudioStream)
        stream.bit_rate = 32_000 if sound_format == "opus" else 64_000
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()
