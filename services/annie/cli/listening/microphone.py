"""A computer's microphone, through miniaudio."""

import asyncio
from array import array
from collections.abc import Generator, Sequence
from typing import Any

import miniaudio

from annie.cli.listening.packets import RATE
from annie.cli.listening.recorder import Recorder
from annie.cli.output import say
from annie.core.errors import Unavailable

# Left to itself, miniaudio falls back on a pretend device that records silence.
_REAL = [miniaudio.Backend.COREAUDIO, miniaudio.Backend.PULSEAUDIO, miniaudio.Backend.ALSA]
_PERIOD_MILLISECONDS = 50
_STALLED_SECONDS = 3


def find_microphones(backends: Sequence[Any] = _REAL) -> dict[str, Any]:
    """Their ids, by name."""
    try:
        return {one["name"]: one["id"] for one in miniaudio.Devices(backends).get_captures()}
    except miniaudio.MiniaudioError:
        return {}


def open_microphone(name: str | None, backends: Sequence[Any] = _REAL) -> Any:
    """The system's default, or the first whose name holds `name`."""
    chosen = None
    if name:
        found = find_microphones(backends)
        chosen = next((found[one] for one in found if name.casefold() in one.casefold()), None)
        if chosen is None:
            raise Unavailable(f"No microphone is called {name}. See `annie listen --list`.")
    try:
        return miniaudio.CaptureDevice(
            nchannels=1,
            sample_rate=RATE,
            buffersize_msec=_PERIOD_MILLISECONDS,
            device_id=chosen,
            backends=backends,
            app_name="Annie",
        )
    except miniaudio.MiniaudioError as error:
        raise Unavailable(
            "No microphone can be opened. Plug one in, and allow this terminal to use it."
        ) from error


async def hear_microphone(
    name: str | None, recorder: Recorder, backends: Sequence[Any] = _REAL
) -> None:
    """Until it stops giving sound."""
    loop = asyncio.get_running_loop()

    def take() -> Generator[None, "array[int]", None]:
        while True:
            loop.call_soon_threadsafe(recorder.add, (yield).tobytes())

    with open_microphone(name, backends) as device:
        next(taker := take())
        try:
            device.start(taker)
        except miniaudio.MiniaudioError as error:
            raise Unavailable("The microphone does not start. Is it in use?") from error
        say("Listening to the microphone.", "green")
        before = -1
        while recorder.samples > before:
            before = recorder.samples
            await asyncio.sleep(_STALLED_SECONDS)
    raise Unavailable("The microphone has stopped.")
