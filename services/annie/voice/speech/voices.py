"""Her voice: Piper's, or Kokoro's when its files are given. Both are slow to import."""

import json
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import soxr

from annie.core.downloads import cached, download, model_folder
from annie.core.errors import AnnieError
from annie.core.settings import Settings
from annie.core.wire.speech import SPEECH_RATE
from annie.voice.speech.audio import Audio

Voice = Callable[[str, float], Audio]
"""Blocking. From a phrase and a speed to its sound, at `SPEECH_RATE`."""

ENGLISH_VOICE = "en_US-ljspeech-medium"

_VOICES = "rhasspy/piper-voices"
_VOICE_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]+)_[A-Z]+)-(?P<name>\w+)-(?P<quality>\w+)")
_KOKORO_LANGUAGES = {"b": "en-gb", "e": "es", "f": "fr-fr", "h": "hi", "i": "it", "p": "pt-br"}


def piper_voice(settings: Settings) -> str | None:
    """None if Kokoro speaks, or if no voice is known for the language."""
    default = ENGLISH_VOICE if settings.language == "en" else None
    return None if settings.kokoro_model else settings.piper_voice or default


def load_voice(settings: Settings) -> Voice:
    if settings.kokoro_model:
        voices = settings.kokoro_voices or settings.kokoro_model.with_name("voices-v1.0.bin")
        return _kokoro(settings.kokoro_model, voices, settings.kokoro_voice)
    return _piper(fetch_voice(settings.piper_voice or ENGLISH_VOICE, settings.cache))


def fetch_voice(voice: str, cache: Path, announce: Callable[[], None] = lambda: None) -> Path:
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
        announce()
        files = [f"{shelf}/{voice}.onnx.json", f"{shelf}/{voice}.onnx"]
        with TemporaryDirectory(dir=folder) as published:
            download(_VOICES, files, Path(published))
            for file in files:
                shutil.move(Path(published, file), folder / Path(file).name)

    return cached(model_folder(cache, f"{_VOICES}/{voice}"), fill) / f"{voice}.onnx"


def _piper(model: Path) -> Voice:
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    piper = PiperVoice(session=_session(model), config=config, download_dir=model.parent)

    def say(phrase: str, speed: float) -> Audio:
        pieces = piper.synthesize(phrase, SynthesisConfig(length_scale=1 / speed))
        audio = np.concatenate([np.zeros(0, np.float32), *(p.audio_float_array for p in pieces)])
        resampled: Audio = soxr.resample(audio, config.sample_rate, SPEECH_RATE)
        return resampled

    return say


def _kokoro(model: Path, voices: Path, name: str) -> Voice:
    for setting, file in (("MODEL", model), ("VOICES", voices)):
        if not file.is_file():
            raise AnnieError(f"There is no file {file}. Check ANNIE_KOKORO_{setting}.")
    try:
        from kokoro_onnx import Kokoro
        from kokoro_onnx.log import log
    except ImportError:
        raise AnnieError("Run `scripts/install.sh kokoro`, or unset ANNIE_KOKORO_MODEL.") from None

    log.handlers.clear()  # Its own would write past the filter that keeps words out of logs.
    kokoro = Kokoro.from_session(_session(model), str(voices))
    if name not in kokoro.voices:
        raise AnnieError(f"{voices.name} has no voice called {name}. Check ANNIE_KOKORO_VOICE.")
    language = _KOKORO_LANGUAGES.get(name[0], "en-us")

    def say(phrase: str, speed: float) -> Audio:
        audio: Audio = kokoro.create(phrase, name, min(max(speed, 0.5), 2), language)[0]
        return audio

    return say


def _session(model: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(os.cpu_count() or 1, 4)
    options.enable_cpu_mem_arena = False
    # Threads that spin after a phrase would take the cores from Whisper.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
