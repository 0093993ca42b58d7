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
from annie.voice.hearing import Hearing
from annie.voice.manners.filter import Manners
from annie.voice.speech.audio import RATE, from_pcm
from annie.voice.speech.chunks import Buffer, discard, oldest_buffer
from annie.voice.spool.store import Database, Spool, read_note, write_note

_BURST_SECONDS = 0.3
_OVER_AFTER_SECONDS = 7  # A little longer than Omi's default period.
_LEAD_IN = RATE // 2


class Listener:
    def __init__(
        self,
        spool: Spool,
        hearing: Hearing,
        clock: Clock,
        arrived: Bell,
        audit: Auditor,
        manners: Manners,
    ) -> None:
        self._spool = spool
        self._hearing = hearing
        self._clock = clock
        self._arrived = arrived
        self._audit = audit
        self._manners = manners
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
        spans = await self._hearing.find_speech(audio)
        done = len(audio)
        if not is_over:
            # Speech that runs to the end waits for the rest; a word may also be just beginning.
            done = spans.pop()[0] if spans and spans[-1][1] >= len(audio) else done - _LEAD_IN
            done = max(done, spans[-1][1] if spans else 0)
        key = derived_id(buffer.chunks[0], buffer.began_at)
        sentences = await self._hearing.turns(audio, spans, buffer.began_at, key)
        samples = len(buffer.pcm) // 2 if is_over else done * buffer.rate // RATE
        await self._spool.transact(lambda db: _keep(db, self._manners, buffer, samples, sentences))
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


def _keep(
    database: Database, manners: Manners, buffer: Buffer, samples: int, sentences: list[Turn]
) -> None:
    """The words are kept and their audio is deleted in one transaction."""
    latest = min(read_note(database, "last_transcribed") or 0, buffer.last_arrival)
    turns = []
    for sentence in sentences:
        latest = max(sentence.said_at.timestamp(), latest + 0.001)
        said_at = datetime.fromtimestamp(latest, UTC)
        times = {"said_at": said_at, "ended_at": max(sentence.ended_at, said_at)}
        turns.append(sentence.model_copy(update=times))
    if turns:
        manners.pass_on(database, Heard(route="omi-audio", turns=turns))
        write_note(database, "last_transcribed", latest)
    discard(database, buffer, samples)
