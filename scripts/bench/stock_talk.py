"""A stock Pipecat pipeline with Annie's models and Annie's kernel, for `talk.py` to measure.

Everything is at Pipecat's defaults, except that Whisper runs as int8, as Annie's does.
"""

import sys
from pathlib import Path

import uvicorn
from fastapi import FastAPI, WebSocket
from loguru import logger
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames.frames import (
    Frame,
    LLMContextFrame,
    LLMFullResponseEndFrame,
    LLMFullResponseStartFrame,
    LLMTextFrame,
)
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.services.piper.tts import PiperTTSService
from pipecat.services.whisper.stt import WhisperSTTService
from pipecat.transports.websocket.fastapi import FastAPIWebsocketParams, FastAPIWebsocketTransport
from pipecat.workers.runner import WorkerRunner

from annie.core.clients import KernelClient
from annie.core.home import open_home
from annie.core.wire.chat import ChatRequest
from annie.core.wire.talk import Said, Signal
from annie.voice.speech.model import fetch_whisper
from annie.voice.speech.voices import ENGLISH_VOICE, fetch_voice
from annie.voice.talk.pipeline.frames import shown
from annie.voice.talk.pipeline.serializer import PcmSerializer

settings = open_home(Path(sys.argv[1]))
app = FastAPI()


class Kernel(FrameProcessor):
    def __init__(self, client: KernelClient) -> None:
        super().__init__()
        self._client = client

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if not isinstance(frame, LLMContextFrame):
            await self.push_frame(frame, direction)
            return
        last = frame.context.get_messages()[-1]
        assert isinstance(last, dict)
        answer = await self._client.chat(ChatRequest(message=str(last["content"])))
        await self.push_frame(shown(Said(type="reply", text=answer.reply)))
        await self.push_frame(LLMFullResponseStartFrame())
        await self.push_frame(LLMTextFrame(answer.reply))
        await self.push_frame(LLMFullResponseEndFrame())


@app.websocket("/v1/talk")
async def talk(socket: WebSocket) -> None:
    await socket.accept()
    transport = FastAPIWebsocketTransport(
        socket,
        FastAPIWebsocketParams(
            audio_in_enabled=True, audio_out_enabled=True, serializer=PcmSerializer(print)
        ),
    )
    whisper = str(fetch_whisper(settings.whisper_model, settings.cache))
    context = LLMContextAggregatorPair(
        LLMContext(), user_params=LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer())
    )
    async with KernelClient(settings) as kernel:
        stages = [
            transport.input(),
            WhisperSTTService(
                compute_type="int8", settings=WhisperSTTService.Settings(model=whisper)
            ),
            context.user(),
            Kernel(kernel),
            PiperTTSService(
                download_dir=fetch_voice(ENGLISH_VOICE, settings.cache).parent,
                settings=PiperTTSService.Settings(voice=ENGLISH_VOICE),
            ),
            transport.output(),
            context.assistant(),
        ]
        worker = PipelineWorker(Pipeline(stages), enable_rtvi=False)

        async def hang_up(*_: object) -> None:
            await worker.cancel()

        transport.add_event_handler("on_client_disconnected", hang_up)
        await worker.queue_frame(shown(Signal(type="done")))
        runner = WorkerRunner(handle_sigint=False)
        await runner.add_workers(worker)
        await runner.run()


logger.remove()
uvicorn.run(app, port=int(sys.argv[2]), log_level="error")
