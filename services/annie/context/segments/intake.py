"""The two doors into memory: the API, and the `heard` stream."""

from collections.abc import Sequence

from annie.context.log.ledger import Ledger
from annie.context.log.records import Summarised
from annie.context.segments.boundaries import Boundaries
from annie.context.segments.given import admit_given
from annie.context.segments.heard import admit_heard
from annie.context.segments.table import SegmentTable
from annie.core.audit import Auditor
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.database import Pool
from annie.core.settings import Settings
from annie.core.wire.heard import DaySummary, Heard
from annie.core.wire.imports import Amendable
from annie.core.wire.segments import NewSegment, Stored


class Intake:
    def __init__(
        self, settings: Settings, clock: Clock, pool: Pool, ledger: Ledger, audit: Auditor
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._pool = pool
        self._table = SegmentTable(pool, settings.zone)
        self._ledger = ledger
        self._audit = audit

    async def store(self, batch: Sequence[NewSegment], amend: Sequence[Amendable] = ()) -> Stored:
        zone = self._settings.zone
        result = await self._ledger.write(
            lambda: admit_given(
                batch, self._table, self._boundaries(), self._clock.now(), zone, amend
            )
        )
        self._report(result, "api")
        return result

    async def hear(self, entries: list[tuple[str, Heard]]) -> None:
        for _, heard in entries:
            await self.reconcile(heard)

    async def reconcile(self, heard: Heard) -> Stored:
        if summary := heard.summary:
            await self._ledger.write(lambda: self._admit_summary(summary))
            return Stored(stored=0, duplicates=0)
        result = await self._ledger.write(
            lambda: admit_heard(heard, self._table, self._boundaries())
        )
        self._report(result, heard.route)
        if result.duplicates:
            self._audit.emit(
                Creature.CHAMELEON,
                "repeat_recognised",
                "kept_once",
                "{repeats} sentences from {route} had already arrived by another way.",
                alternatives=["store_again"],
                repeats=result.duplicates,
                route=heard.route,
            )
        return result

    async def _admit_summary(self, summary: DaySummary) -> tuple[Summarised | None, None]:
        known = await self._table.has_summary(summary)
        return None if known else Summarised(day=summary.day, text=summary.text), None

    def _boundaries(self) -> Boundaries:
        return Boundaries(self._pool, self._settings.gap)

    def _report(self, result: Stored, route: str) -> None:
        self._audit.emit(
            Creature.SCRIBE,
            "segments_stored",
            "stored" if result.stored else "nothing_new",
            "{stored} segments from {route} were new or revised; {duplicates} were known.",
            stored=result.stored,
            duplicates=result.duplicates,
            route=route,
        )
