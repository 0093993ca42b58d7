"""One call, from its socket to its end."""

import asyncio
from contextlib import suppress

import structlog
from fastapi import WebSocket, WebSocketDisconnect
from pipecat.audio.turn.smart_turn.local_smart_turn_v3 import LocalSmartTurnAnalyzerV3
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames.frames import UserSpeakingFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.audio.vad_processor import VADProcessor
from pipecat.transports.websocket.fastapi import FastAPIWebsocketParams, FastAPIWebsocketTransport
from pipecat.workers.runner import WorkerRunner
from websockets.frames import CloseCode

from annie.core.wire.speech import SPEECH_RATE
from annie.core.wire.talk import Ready, Said
from annie.voice.speech.audio import RATE
from annie.voice.talk.parts import Parts
from annie.voice.talk.pipeline.dialogue import Dialogue
from annie.voice.talk.pipeline.frames import Aside, shown
from annie.voice.talk.pipeline.murmuring import Murmurer
from annie.voice.talk.pipeline.serializer import PcmSerializer
from annie.voice.talk.pipeline.speaking import Mouth, Playback
from annie.voice.talk.pipeline.turns import VOICE_ACTIVITY, TurnTaker

log = structlog.get_logger()

IDLE_MINUTES = 15
_WARMING_SECONDS = 30


class Call:
    _turns: TurnTaker
    _worker: PipelineWorker

    def __init__(self, parts: Parts, socket: WebSocket) -> None:
        self._parts = parts
        self._socket = socket
        self._ended: asyncio.Future[tuple[int, str]] = asyncio.Future()

    async def prepare(self) -> None:
        await asyncio.gather(self._build(), self._warm())

    async def run(self) -> None:
        runner = WorkerRunner(handle_sigint=False)
        await runner.add_workers(self._worker)
        await self._worker.queue_frame(shown(Ready(input_rate=RATE, output_rate=SPEECH_RATE)))
        running = asyncio.create_task(runner.run(), name="call")
        running.add_done_callback(lambda _: self.hang_up("The call failed; see her logs.", 1011))
        murmuring = asyncio.create_task(self._murmur(), name="murmuring")
        try:
            with self._parts.calls.joined(self):
                code, reason = await asyncio.shield(self._ended)
            with suppress(WebSocketDisconnect, RuntimeError):  # The client may have gone first.
                await self._socket.close(code, reason)
        finally:
            murmuring.cancel()
            await self._worker.cancel()
            await asyncio.wait([murmuring])
            await running

    async def tell(self, text: str, *, aloud: bool) -> None:
        await self._worker.queue_frame(shown(Said(type="notice", text=text)))
        if aloud and not self._turns.is_hearing:
            await self._worker.queue_frame(Aside(text))

    def hang_up(self, reason: str = "", code: int = CloseCode.NORMAL_CLOSURE) -> None:
        if not self._ended.done():
            self._ended.set_result((int(code), reason))

    async def _murmur(self) -> None:
        if self._parts.settings.inner_life:
            murmurer = Murmurer(self._parts.kernel, self._worker.queue_frame)
            await murmurer.run(until=self._turns.interrupted)

    async def _warm(self) -> None:
        """So that the first turn is as quick as the rest. That turn will tell of any failure."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_WARMING_SECONDS):
                await asyncio.gather(
                    self._parts.transcriber.warm(),
                    self._parts.speaker.say_now("Hello."),
                    return_exceptions=True,
                )

    async def _build(self) -> None:
        activity = await asyncio.to_thread(SileroVADAnalyzer, params=VOICE_ACTIVITY)
        tone = await asyncio.to_thread(LocalSmartTurnAnalyzerV3)
        tone.set_sample_rate(RATE)
        transport = FastAPIWebsocketTransport(
            self._socket,
            FastAPIWebsocketParams(
                audio_in_enabled=True,
                audio_out_enabled=True,
                serializer=PcmSerializer(self.hang_up),
                allowed_origins=[],  # Checked with the token, before the socket is accepted.
            ),
        )
        playback = Playback(self._parts.calls)
        self._turns = TurnTaker(self._parts, tone, playback)
        stages = [
            transport.input(),
            VADProcessor(vad_analyzer=activity, audio_idle_timeout=2),
            self._turns,
            Dialogue(self._parts),
            Mouth(self._parts.speaker),
            transport.output(),
            playback,
        ]
        self._worker = PipelineWorker(
            Pipeline(stages),
            params=PipelineParams(audio_in_sample_rate=RATE, audio_out_sample_rate=SPEECH_RATE),
            enable_rtvi=False,
            enable_turn_tracking=False,
            idle_timeout_frames=(UserSpeakingFrame,),
            idle_timeout_secs=IDLE_MINUTES * 60,
            cancel_on_idle_timeout=False,
        )
        idle = f"Nobody spoke for {IDLE_MINUTES} minutes, so I hung up."
        transport.add_event_handler("on_client_disconnected", lambda *_: self.hang_up())
        self._worker.add_event_handler("on_idle_timeout", lambda *_: self.hang_up(idle))
        self._worker.add_event_handler(
            "on_pipeline_error", lambda _, frame: log.error("call_failed", error=frame.exception)
        )
