"""Answering a turn. When the owner begins another, Pipecat cancels whatever is under way here."""

import asyncio
import uuid
from contextlib import suppress
from typing import LiteralString

import structlog
from pipecat.frames.frames import Frame
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor

from annie.core.creatures import Creature
from annie.core.errors import AnnieError, Refused, Unavailable
from annie.core.wire.chat import Answer, ChatRequest
from annie.core.wire.talk import TALK, Said, Signal, Transcript
from annie.voice.talk.parts import Parts
from annie.voice.talk.pipeline.confirming import Confirmer
from annie.voice.talk.pipeline.floor import Floor
from annie.voice.talk.pipeline.frames import Aside, Fault, Turn, shown
from annie.voice.talk.pipeline.turns import LONGEST_TURN
from annie.voice.talk.short_answers import is_hush

log = structlog.get_logger()

_APOLOGIES: dict[Fault | None, str] = {
    "no_words": "Sorry, I didn't catch that.",
    "too_long": f"Sorry, I can take only {LONGEST_TURN} seconds at a time. Please say it in parts.",
    "deaf": "Sorry, my speech recognition failed. Please say that again.",
    "echo": "I heard my own voice and stopped. Headphones would help.",
}
_UNREACHABLE = "Sorry, I can't reach my memory just now. Please try again in a moment."
_FAILED = "Sorry, something went wrong, and I couldn't answer that."
_WITHDRAW_SECONDS = 5


class Dialogue(FrameProcessor):
    def __init__(self, parts: Parts) -> None:
        super().__init__()
        self._parts = parts
        self._confirmer = Confirmer(parts)
        self._withdrawals: set[asyncio.Task[None]] = set()
        self._was_cut_short = False

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, Turn):
            was_cut_short, self._was_cut_short = self._was_cut_short, True
            await self._take(frame, was_cut_short or frame.cut_in)
            self._was_cut_short = False
            await self.push_frame(shown(Signal(type="done")))
        elif isinstance(frame, Aside):
            floor = self._floor(is_silent=False)
            await floor.say(frame.text)
            await floor.played()
        else:
            await self.push_frame(frame, direction)

    async def cleanup(self) -> None:
        await super().cleanup()
        await asyncio.gather(self._confirmer.give_up(), *self._withdrawals)

    async def _take(self, turn: Turn, was_cut_short: bool) -> None:
        # To apologise aloud for an echo would only make another.
        floor = self._floor(is_silent=turn.is_whispered or turn.fault == "echo")
        if turn.text:
            await self.push_frame(shown(Transcript(text=turn.text, resumes=turn.resumes)))
        try:
            if self._confirmer.is_asking:
                await self._confirmer.hear(turn, floor)
            elif turn.fault == "hushed" or (was_cut_short and is_hush(turn.text)):
                self._report("stopped", "told_to")
            elif turn.fault:
                self._report("apologised", turn.fault)
                await floor.notice(_APOLOGIES[turn.fault])
            else:
                with self._parts.audit.working(Creature.LYREBIRD):
                    await self._answer(turn, floor)
        except Exception as error:
            log.error("turn_failed", error=error)
            self._report("apologised", type(error).__name__)
            await floor.notice(_apology_for(error))
        await floor.played()

    async def _answer(self, turn: Turn, floor: Floor) -> None:
        request_id = uuid.uuid4().hex
        request = ChatRequest(
            message=turn.text, channel=TALK, request_id=request_id, may_be_silent=True
        )
        drafts: asyncio.Queue[str | None] = asyncio.Queue()
        chat = asyncio.create_task(self._parts.kernel.streamed_chat(request, drafts.put_nowait))
        chat.add_done_callback(lambda _: drafts.put_nowait(None))
        try:
            async with floor.thinking():
                while (draft := await drafts.get()) is not None:
                    await floor.draft(draft)
        except asyncio.CancelledError:
            self._report("cancelled", "interrupted")
            withdrawal = asyncio.create_task(self._withdraw(request_id, chat))
            self._withdrawals.add(withdrawal)
            withdrawal.add_done_callback(self._withdrawals.discard)
            raise
        answer = chat.result()
        if answer.silent:
            self._report("silent", "conversation_ended", answer.task_id)
            await self.push_frame(shown(Signal(type="silent")))
            return
        self._report("answered", "whispered" if turn.is_whispered else "spoken", answer.task_id)
        if answer.awaits_approval:
            await self._confirmer.ask(answer, floor)
        else:
            await floor.reply(_reply(answer))

    async def _withdraw(self, request_id: str, chat: "asyncio.Task[Answer]") -> None:
        """Off the path of the interruption. The kernel may not have the chat yet, or be done."""
        with suppress(AnnieError, TimeoutError):
            async with asyncio.timeout(_WITHDRAW_SECONDS):
                while not chat.done():
                    with suppress(Refused):
                        await self._parts.kernel.cancel_chat(request_id)
                    await asyncio.wait([chat], timeout=0.1)
            answer = chat.result()
            if answer.awaits_approval:
                await self._confirmer.give_up(answer)
            elif not answer.silent:  # It took effect, so the owner must know.
                await self.push_frame(shown(_reply(answer)))
        chat.cancel()
        await asyncio.gather(chat, return_exceptions=True)

    def _floor(self, *, is_silent: bool) -> Floor:
        english = self._parts.settings.language == "en"
        return Floor(self.push_frame, english=english, is_silent=is_silent)

    def _report(self, decision: LiteralString, cause: str, task_id: str | None = None) -> None:
        self._parts.audit.emit(
            Creature.LYREBIRD,
            "talk_turn",
            decision,
            "A live turn ended so: {cause}.",
            task_id=task_id,
            cause=cause,
        )


def _reply(answer: Answer) -> Said:
    return Said(type="reply", text=answer.reply, citations=answer.citations)


def _apology_for(error: Exception) -> str:
    if isinstance(error, Unavailable):
        return _UNREACHABLE
    return f"Sorry. {error}" if isinstance(error, Refused) and error.status < 500 else _FAILED
