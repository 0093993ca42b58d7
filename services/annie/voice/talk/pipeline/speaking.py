"""Making her sound, and keeping track of it as it goes out."""

import time

import numpy as np
import structlog
from pipecat.frames.frames import (
    BotStartedSpeakingFrame,
    BotStoppedSpeakingFrame,
    Frame,
    InterruptionFrame,
    TTSAudioRawFrame,
    TTSStoppedFrame,
)
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor

from annie.core.errors import AnnieError
from annie.core.wire.speech import SPEECH_RATE
from annie.core.wire.talk import Said
from annie.voice.speech.audio import Audio, from_pcm, to_pcm
from annie.voice.speech.speaker import Speaker
from annie.voice.talk.calls import Calls, Span
from annie.voice.talk.echo import is_echo
from annie.voice.talk.pipeline.frames import Phrase, Played, shown

log = structlog.get_logger()

_ECHO_SECONDS = 3


class Mouth(FrameProcessor):
    def __init__(self, speaker: Speaker) -> None:
        super().__init__()
        self._speaker = speaker
        self._has_failed = False

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, Phrase):
            if not self._has_failed:
                pcm = to_pcm(await self._sound(frame))
                await self.push_frame(TTSAudioRawFrame(pcm, SPEECH_RATE, 1))
            return
        if isinstance(frame, Played):
            frame.is_whole = not self._has_failed
            await self.push_frame(TTSStoppedFrame())
        if isinstance(frame, Played | InterruptionFrame):
            self._has_failed = False
        await self.push_frame(frame, direction)

    async def _sound(self, phrase: Phrase) -> Audio:
        try:
            return await self._speaker.say_now(phrase.text, is_quiet=phrase.is_quiet)
        except Exception as error:
            log.error("speech_failed", error=error)
            self._has_failed = True
            cause = f" {error}" if isinstance(error, AnnieError) else ""
            text = f"My voice isn't working, so I can only write.{cause}"
            await self.push_frame(shown(Said(type="voiceless", text=text)))
            return _falling_chime()


class Playback(FrameProcessor):
    """It comes after the transport, which passes sound on at the pace that it is heard."""

    def __init__(self, calls: Calls) -> None:
        super().__init__()
        self._calls = calls
        self._span: Span | None = None
        self._recent = bytearray()
        self._last_sound = -np.inf

    @property
    def is_speaking(self) -> bool:
        return self._span is not None

    def is_her_own(self, heard: Audio) -> bool:
        is_recent = time.monotonic() - self._last_sound < _ECHO_SECONDS
        return is_recent and is_echo(heard, from_pcm(bytes(self._recent), SPEECH_RATE))

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        match frame:
            case TTSAudioRawFrame():
                self._recent += frame.audio
                del self._recent[: -2 * _ECHO_SECONDS * SPEECH_RATE]
                self._last_sound = time.monotonic()
            case BotStartedSpeakingFrame():
                self._span = self._span or self._calls.begin_speech()
            case BotStoppedSpeakingFrame():
                self._fall_silent()
            case Played():
                self._fall_silent()
                frame.reached.set()
        await self.push_frame(frame, direction)

    async def cleanup(self) -> None:
        self._fall_silent()
        await super().cleanup()

    def _fall_silent(self) -> None:
        if self._span:
            self._calls.end_speech(self._span)
        self._span = None


def _falling_chime() -> Audio:
    seconds = np.arange(SPEECH_RATE // 4) / SPEECH_RATE
    notes = [np.sin(2 * np.pi * hertz * seconds) * np.hanning(len(seconds)) for hertz in (660, 440)]
    return np.asarray(0.3 * np.concatenate(notes), np.float32)
