"""Working through spooled audio, without cutting a word where one delivery ends."""

import asyncio
import time
from datetime import UTC, datetime

from annie.core.audit import Auditor
from annie.core.background import Bell
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.ids import derived_id
from annie.core.wire.heard import Heard, Turn
from annie.voice.speech.audio import RATE, from_pcm
from annie.voice.speech.chunks import Buffer, discard, oldest_buffer
from annie.voice.speech.transcriber import Transcriber
from annie.voice.speech.whisper import Utterance
from annie.voice.spool.store import Database, Spool, read_note, send_later, write_note

_BURST_SECONDS = 0.3
_OVER_AFTER_SECONDS = 7  # A little longer than Omi's default period.
_LEAD_IN = RATE // 2


class Listener:
    def __init__(
        self,
        spool: Spool,
        transcriber: Transcriber,
        language: str,
        clock: Clock,
        arrived: Bell,
        audit: Auditor,
    ) -> None:
        self._spool = spool
        self._transcriber = transcriber
        self._language = language
        self._clock = clock
        self._arrived = arrived
        self._audit = audit
        self._examined: tuple[int, bool] | None = None

    async def step(self) -> None:
        buffer = await self._spool.transact(oldest_buffer)
        if buffer is None:
            await self._arrived.wait(5)
            return
        quiet_for = abs(self._clock.now().timestamp() - buffer.last_arrival)
        is_over = buffer.is_cut_off or (quiet_for >= _OVER_AFTER_SECONDS and not buffer.is_full)
        state = (buffer.chunks[-1][0], is_over)
        if buffer.is_full or is_over or (quiet_for >= _BURST_SECONDS and state != self._examined):
            await self._listen(buffer, is_over)
            self._examined = state
        else:
            await asyncio.sleep(_BURST_SECONDS)

    async def _listen(self, buffer: Buffer, is_over: bool) -> None:
        began = time.perf_counter()
        audio = from_pcm(buffer.pcm, buffer.rate)
        spans = await self._transcriber.find_speech(audio)
        done = len(audio)
        if not is_over:
            # Speech that runs to the end waits for the rest; a word may also be just beginning.
            done = spans.pop()[0] if spans and spans[-1][1] >= len(audio) else done - _LEAD_IN
            done = max(done, spans[-1][1] if spans else 0)
        sentences = await self._transcriber.transcribe(audio, spans, self._language)
        samples = len(buffer.pcm) // 2 if is_over else done * buffer.rate // RATE
        await self._spool.transact(lambda database: _keep(database, buffer, samples, sentences))
        if spans:
            self._audit.emit(
                Creature.DRAGON,
                "audio_transcribed",
                "transcribed" if sentences else "no_words",
                "{seconds} s of audio gave {sentences} sentences in {milliseconds} ms.",
                seconds=round(done / RATE, 1),
                sentences=len(sentences),
                milliseconds=round((time.perf_counter() - began) * 1000),
            )


def _keep(database: Database, buffer: Buffer, samples: int, sentences: list[Utterance]) -> None:
    """The words are kept and their audio is deleted in one transaction."""
    latest = min(read_note(database, "last_transcribed") or 0, buffer.last_arrival)
    turns = []
    for number, sentence in enumerate(sentences):
        latest = max(buffer.began_at + sentence.start, latest + 0.001)
        turns.append(
            Turn(
                id=f"audio-{derived_id(buffer.chunks[0], buffer.began_at, number)}",
                text=sentence.text,
                said_at=datetime.fromtimestamp(latest, UTC),
                ended_at=datetime.fromtimestamp(max(buffer.began_at + sentence.end, latest), UTC),
            )
        )
    if turns:
        send_later(database, Heard(route="omi-audio", turns=turns))
        write_note(database, "last_transcribed", latest)
    discard(database, buffer, samples)
