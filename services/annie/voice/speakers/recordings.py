"""The sound of each turn, kept for some days if the owner wants it."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from io import BytesIO

import av

from annie.core.clock import Clock
from annie.core.errors import Refused
from annie.core.listening.keeping import withholds
from annie.core.settings import Settings
from annie.core.wire.fields import Page, Period
from annie.core.wire.forgetting import Purge
from annie.core.wire.heard import Turn
from annie.core.wire.speakers import Recording
from annie.voice.manners.spells import spells_between
from annie.voice.speech.audio import RATE, Audio
from annie.voice.spool.store import Database, Spool, read_note, write_note

_DAY = 86_400
# The same speech may be stored under another route's id, and by a clock that is this far off.
_DRIFT_SECONDS = 300


class RecordingQuery(Page, Period):
    pass


class Recorder:
    def __init__(self, settings: Settings, clock: Clock, spool: Spool) -> None:
        self._settings = settings
        self._clock = clock
        self._spool = spool

    async def keep(self, turns: Sequence[tuple[Turn, Audio]]) -> None:
        def store(database: Database, turn: Turn, sound: bytes) -> None:
            span = turn.said_at, turn.ended_at
            said_at, ended_at = (edge.timestamp() for edge in span)
            # Near a child, a voice that she could not tell may be theirs.
            if withholds(spells_between(database, *span), *span):
                return
            # Speech from before the last order to forget may be what was forgotten.
            if said_at > (read_note(database, "forgot_at") or 0):
                row = (turn.id, said_at, ended_at, sound)
                database.execute("REPLACE INTO recordings VALUES (?, ?, ?, ?)", row)

        for turn, clip in turns:
            if len(clip) and not turn.is_child and turn.said_at.timestamp() > self._oldest():
                sound = await asyncio.to_thread(_as_opus, clip)
                await self._spool.transact(partial(store, turn=turn, sound=sound))

    async def sound(self, segment: str) -> bytes:
        query = "SELECT sound FROM recordings WHERE segment = ? AND said_at > ?"
        row = await self._spool.transact(
            lambda database: database.execute(query, (segment, self._oldest())).fetchone()
        )
        if row is None:
            days = self._settings.keep_audio_days
            raise Refused(404, f"No sound is kept for it. ANNIE_KEEP_AUDIO_DAYS is {days}.")
        return bytes(row["sound"])

    async def listed(self, query: RecordingQuery) -> list[Recording]:
        zone = self._settings.zone
        since, until = (bound.timestamp() for bound in query.bounds(zone))
        rows = await self._spool.transact(
            lambda database: database.execute(
                "SELECT segment, said_at, ended_at FROM recordings "
                "WHERE said_at >= ? AND said_at < ? ORDER BY said_at LIMIT ? OFFSET ?",
                (max(since, self._oldest()), until, query.limit, query.offset),
            ).fetchall()
        )
        return [
            Recording(
                segment=segment,
                said_at=datetime.fromtimestamp(said_at, zone),
                ended_at=datetime.fromtimestamp(ended_at, zone),
            )
            for segment, said_at, ended_at in rows
        ]

    async def expire(self) -> bool:
        """A few at a time, since the pendant's deliveries wait for the spool."""
        query = (
            "DELETE FROM recordings WHERE rowid IN "
            "(SELECT rowid FROM recordings WHERE said_at <= ? LIMIT 200)"
        )
        return await self._spool.transact(
            lambda database: database.execute(query, (self._oldest(),)).rowcount > 0
        )

    async def forget(self, purge: Purge) -> None:
        times = [(a.timestamp(), b.timestamp()) for a, b in (*purge.spans, *purge.heard_during)]

        def erase(database: Database) -> None:
            database.executemany("DELETE FROM recordings WHERE segment = ?", zip(purge.segments))
            database.executemany(
                "DELETE FROM recordings WHERE said_at BETWEEN ? AND ?",
                [(since - _DRIFT_SECONDS, until + _DRIFT_SECONDS) for since, until in times],
            )
            write_note(database, "forgot_at", self._clock.now().timestamp())

        await self._spool.transact(erase)

    def _oldest(self) -> float:
        days = self._settings.keep_audio_days
        return self._clock.now().timestamp() - days * _DAY if days else float("inf")


def _as_opus(clip: Audio) -> bytes:
    frame = av.AudioFrame.from_ndarray(clip.reshape(1, -1), format="flt", layout="mono")
    frame.sample_rate = RATE
    file = BytesIO()
    with av.open(file, "w", format="ogg") as container:
        stream = container.add_stream("libopus", RATE, {"compression_level": "3"}, layout="mono")
        stream.bit_rate = 24_000
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()
