"""Finding where the owner's turns begin and end.

Every pause is transcribed at once, while the turn model listens to its tone. So when the pause
proves to be the end, the words are already there.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

import structlog
from pipecat.audio.turn.base_turn_analyzer import BaseTurnAnalyzer, EndOfTurnState
from pipecat.audio.vad.vad_analyzer import VADParams
from pipecat.frames.frames import (
    Frame,
    InputAudioRawFrame,
    UserSpeakingFrame,
    VADUserStartedSpeakingFrame,
    VADUserStoppedSpeakingFrame,
)
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor

from annie.voice.sounds.prosody import is_whispered
from annie.voice.speech.audio import RATE, Audio, from_pcm
from annie.voice.speech.transcriber import LONGEST_CLIP
from annie.voice.speech.whisper import Urgency
from annie.voice.talk.calls import Span
from annie.voice.talk.endings import is_question, patience
from annie.voice.talk.parts import Parts
from annie.voice.talk.pipeline.frames import Hush, Turn
from annie.voice.talk.pipeline.speaking import Playback

log = structlog.get_logger()

VOICE_ACTIVITY = VADParams(confidence=0.6, start_secs=0.1, stop_secs=0.2, min_volume=0)
"""With no floor on volume, so that a whisper counts."""
LONGEST_TURN = 60

_SECOND = 2 * RATE  # In bytes.
_LEAD = _SECOND * 4 // 10
_ONSET = _SECOND * 3 // 10
_RESUMES_WITHIN = 1.2
_STALLED_SECONDS = 2
_WHISPER_SECONDS = 60


@dataclass
class _Speech:
    span: Span
    cut_in: bool
    resumes: bool


class TurnTaker(FrameProcessor):
    def __init__(self, parts: Parts, tone: BaseTurnAnalyzer, playback: Playback) -> None:
        super().__init__()
        self._parts = parts
        self._tone = tone
        self._playback = playback
        self._pcm = bytearray()
        self._speech: _Speech | None = None
        self._ending: asyncio.Task[None] | None = None
        self._quiet = 0.0
        """Seconds of sound since the owner last spoke."""
        self._more_sound = asyncio.Event()
        self._may_resume = False
        self._is_overrunning = False
        """A turn was too long. Its rest is no turn of its own: half an order must not be obeyed."""
        self.interrupted = asyncio.Event()
        """Set for good once the owner has spoken, or has hushed her."""

    @property
    def is_hearing(self) -> bool:
        return self._speech is not None

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        match frame:
            case InputAudioRawFrame():
                await self._keep(frame.audio)
            case VADUserStartedSpeakingFrame():
                self._is_overrunning &= self._quiet < _RESUMES_WITHIN
                onset = _samples(self._pcm[-_ONSET:])
                if not (self._is_overrunning or self._playback.is_her_own(onset)):
                    await self._begin()
            case UserSpeakingFrame():
                self._parts.speaker.make_way()
                await self.push_frame(frame, direction)
            case VADUserStoppedSpeakingFrame():
                if self._is_overrunning:
                    self._quiet = frame.stop_secs
                elif self._speech and not self._ending:
                    self._quiet = frame.stop_secs
                    self._ending = self.create_task(
                        self._end_if_over(self._speech, bytes(self._pcm))
                    )
            case Hush():
                self.interrupted.set()
                await self.broadcast_interruption()
                await self.push_frame(Turn(fault="hushed"))
            case _:
                await self.push_frame(frame, direction)

    async def cleanup(self) -> None:
        await self._stop_ending()
        self._close_speech()
        await self._tone.cleanup()
        await super().cleanup()

    async def _keep(self, pcm: bytes) -> None:
        self._pcm += pcm
        self._quiet += len(pcm) / _SECOND
        self._more_sound.set()
        self._may_resume &= self._quiet < _RESUMES_WITHIN
        if not (self._speech or self._may_resume):
            del self._pcm[:-_LEAD]
        elif len(self._pcm) > LONGEST_TURN * _SECOND and self._speech and not self._ending:
            self._is_overrunning = True
            self._close_speech()
            await self.push_frame(Turn(fault="too_long"))

    async def _begin(self) -> None:
        await self._stop_ending()
        if self._speech is None:
            span = self._parts.calls.begin_speech()
            self._speech = _Speech(span, self._playback.is_speaking, self._may_resume)
            self._may_resume = False
            self.interrupted.set()
            await self.broadcast_interruption()

    async def _end_if_over(self, speech: _Speech, pcm: bytes) -> None:
        """Cancelled if the owner goes on."""
        try:
            async with asyncio.timeout(_WHISPER_SECONDS):
                turn, sounds_finished = await asyncio.gather(
                    self._turn_in(_samples(pcm)), self._sounds_finished(pcm)
                )
        except Exception as error:
            log.error("hearing_failed", error=error)
            turn = Turn(fault="deaf")
        else:
            await self._until_quiet_for(patience(turn.text, sounds_finished=sounds_finished))
        turn.cut_in, turn.resumes = speech.cut_in, speech.resumes
        self._ending, self._may_resume = None, is_question(turn.text)
        self._close_speech()
        await self.push_frame(turn)

    async def _turn_in(self, audio: Audio) -> Turn:
        # An echo that was too short to be known as it began has ended, since it silenced her.
        if len(audio) < 1.5 * RATE and self._playback.is_her_own(audio[RATE // 5 :]):
            return Turn(fault="echo")
        transcriber, whole = self._parts.transcriber, [(0, len(audio))]
        sentences = await transcriber.transcribe(
            audio,
            whole if len(audio) <= LONGEST_CLIP else await transcriber.find_speech(audio),
            self._parts.settings.language,
            urgency=Urgency.LIVE,
            hints=self._parts.names.hints,
        )
        if not (text := " ".join(sentence.text for sentence in sentences)):
            return Turn(fault="no_words")
        return Turn(text, is_whispered=await asyncio.to_thread(is_whispered, audio))

    async def _sounds_finished(self, pcm: bytes) -> bool:
        self._tone.clear()
        self._tone.append_audio(pcm, is_speech=True)
        state, _ = await self._tone.analyze_end_of_turn()
        return state is EndOfTurnState.COMPLETE

    async def _until_quiet_for(self, seconds: float) -> None:
        """Counted in sound, so that a hiccup of the network is not taken for a pause."""
        with suppress(TimeoutError):
            while self._quiet < seconds:
                self._more_sound.clear()
                async with asyncio.timeout(_STALLED_SECONDS):
                    await self._more_sound.wait()

    async def _stop_ending(self) -> None:
        if ending := self._ending:
            self._ending = None
            await self.cancel_task(ending)

    def _close_speech(self) -> None:
        if self._speech:
            self._parts.calls.end_speech(self._speech.span)
        self._speech = None


def _samples(pcm: bytes | bytearray) -> Audio:
    return from_pcm(bytes(pcm), RATE)
