"""`annie enroll`."""

import asyncio
import wave
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Annotated

import typer

from annie.cli.output import say
from annie.core.clients import VoiceClient
from annie.core.clock import SystemClock
from annie.core.errors import AnnieError
from annie.core.home import open_home
from annie.core.wire.speakers import MAX_ENROLMENT_BYTES, KnownSpeaker

_OWNER = "me"
_SOUND_SUFFIXES = {".aac", ".flac", ".m4a", ".mp3", ".oga", ".ogg", ".opus", ".wav", ".webm"}


def enroll(
    given: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME] [FILE]...", help="Whose voice, and recordings of it alone."),
    ] = None,
    child: Annotated[
        bool | None, typer.Option("--child/--no-child", help="Whether they are a child.")
    ] = None,
    mark: Annotated[
        bool, typer.Option("--mark", help="Only set --child or --no-child; record nothing.")
    ] = False,
    whisper: Annotated[bool, typer.Option("--whisper", help="Add their whisper, too.")] = False,
    show: Annotated[bool, typer.Option("--list", help="List who is enrolled.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Erase their voiceprint.")] = False,
    seconds: Annotated[int, typer.Option(min=5, max=120, help="How long to record.")] = 25,
    device: Annotated[str | None, typer.Option(help="Part of a microphone's name.")] = None,
) -> None:
    """Teach Annie a voice: yours, unless you give a name. With no file, it uses the microphone."""
    name, *files = _with_name(given or [])
    if show + remove + mark + bool(files) > 1:
        raise AnnieError("Give only one of --list, --remove, --mark and files.")
    if mark and child is None:
        raise AnnieError("--mark goes with --child or --no-child.")
    if remove and not given:
        raise AnnieError("Name the person to remove, or `me`.")

    async def run() -> None:
        async with VoiceClient(open_home()) as voice:
            known = await voice.speakers()  # Nobody should speak in vain to a service that is down.
            if show:
                say("\n".join(map(_line, known.speakers)) or "Nobody is enrolled.")
                say("\n".join(known.notes), "yellow")
            elif remove:
                say(f"Removed {(await voice.remove_speaker(name)).name}.")
            elif mark:
                say(_line(await voice.mark_speaker(name, bool(child))))
            else:
                sounds = _read(files) or [await _record(seconds, device, whisper)]
                enrolled = await voice.enrol(name, sounds, child, is_whisper=whisper)
                say(f"Enrolled {_line(enrolled)}")
                for warning in enrolled.warnings:
                    say(warning, "yellow")

    asyncio.run(run())


def _with_name(given: list[str]) -> list[str]:
    if given and not given[0].strip(" ."):
        raise AnnieError("Give a person's name, or none for your own voice.")
    first = Path(given[0]) if given else None
    if first is None or first.suffix.lower() in _SOUND_SUFFIXES or first.is_file():
        return [_OWNER, *given]
    return given


def _line(speaker: KnownSpeaker) -> str:
    role = " (you)" if speaker.is_owner else " (a child)" if speaker.is_child else ""
    state = f"{speaker.seconds:.0f} s of speech" if speaker.seconds else "no voiceprint"
    state += ", and a whisper" * speaker.has_whisper
    is_unused = speaker.seconds and not speaker.is_recognised
    return f"{speaker.name}{role}: {state}{', not in use' if is_unused else ''}."


def _read(files: list[str]) -> list[bytes]:
    try:
        if sum(Path(file).stat().st_size for file in files) > MAX_ENROLMENT_BYTES:
            raise AnnieError(f"That is over {MAX_ENROLMENT_BYTES:,} bytes. Half a minute will do.")
        return [Path(file).read_bytes() for file in files]
    except OSError as error:
        raise AnnieError(
            f"Cannot read {error.filename} ({error.strerror}). Put a name of two words in quotes."
        ) from None


async def _record(seconds: int, device: str | None, whisper: bool) -> bytes:
    from annie.cli.listening.microphone import hear_microphone, open_microphone
    from annie.cli.listening.packets import RATE
    from annie.cli.listening.recorder import Recorder

    open_microphone(device).close()
    manner = "Whisper" if whisper else "Talk in your everyday voice"
    say(f"{manner}, about anything, for {seconds} seconds.")
    recorder = Recorder(SystemClock())
    with suppress(TimeoutError):
        await asyncio.wait_for(hear_microphone(device, recorder), seconds)
    recorder.end()
    say("Thank you.")
    file = BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes(b"".join(take.pcm for take in recorder.collect()))
    return file.getvalue()
