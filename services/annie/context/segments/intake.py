"""The two doors into memory: the API, and the `heard` stream."""

from collections.abc import Callable, Sequence

from annie.context.listening.spells import admit_spells, allowed_turns, withholds_some_of
from annie.context.log.ledger import Decision, Ledger
from annie.context.log.records import Spoken, Summarised
from annie.context.search.terms import Terms
from annie.context.segments.amending import admit_change
from annie.context.segments.boundaries import Boundaries
from annie.context.segments.given import admit_given
from annie.context.segments.heard import admit_heard
from annie.context.segments.table import SegmentTable
from annie.context.thoughts.hearing import without_her_voice
from annie.core.audit import Auditor, Work
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.database import Pool
from annie.core.settings import Settings
from annie.core.wire.heard import DaySummary, Heard, Turn
from annie.core.wire.imports import Amendable
from annie.core.wire.listening import Spell
from annie.core.wire.segments import NewSegment, SegmentChange, Stored


class Intake:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        pool: Pool,
        ledger: Ledger,
        audit: Auditor,
        on_barred: Callable[[], None],
    ) -> None:
        """`on_barred` is told when forgotten or withheld speech arrives again from the pendant."""
        self._on_barred = on_barred
        self._settings = settings
        self._clock = clock
        self._pool = pool
        self._table = SegmentTable(pool, settings.zone)
        self._terms = Terms(settings.language)
        self._ledger = ledger
        self._audit = audit

    async def store(self, batch: Sequence[NewSegment], amend: Sequence[Amendable] = ()) -> Stored:
        zone = self._settings.zone
        return await self._write(
            "api",
            lambda: admit_given(
                batch, self._table, self._boundaries(), self._clock.now(), zone, amend
            ),
        )

    async def amend(self, segment_id: str, change: SegmentChange) -> None:
        owner = self._settings.owner
        with self._audit.working(Creature.SCRIBE) as work:
            faults = await self._ledger.write(
                lambda: admit_change(segment_id, change, self._table, owner)
            )
            work.finish(
                "segment_corrected", "stored", "The owner changed a segment.", faults=faults
            )

    async def hear(self, entries: list[tuple[str, Heard]]) -> None:
        for _, heard in entries:
            await self.reconcile(heard)

    async def note_spells(self, spells: Sequence[Spell]) -> None:
        await self._ledger.write(lambda: admit_spells(self._pool, spells))

    async def reconcile(self, heard: Heard) -> Stored:
        if heard.spells:
            await self.note_spells(heard.spells)
            if not heard.turns:
                return Stored(stored=0, duplicates=0)
        if summary := heard.summary:
            await self._ledger.write(lambda: self._admit_summary(summary))
            return Stored(stored=0, duplicates=0)
        work = self._audit.glance(Creature.CHAMELEON)
        result = await self._write(heard.route, lambda: self._admit_heard(heard))
        if result.duplicates:
            work.finish(
                "repeat_recognised",
                "kept_once",
                "{repeats} sentences from {route} had already arrived by another way.",
                alternatives=["store_again"],
                repeats=result.duplicates,
                route=heard.route,
            )
        return result

    async def _admit_heard(self, heard: Heard) -> tuple[Spoken | None, Stored]:
        barred = await self._table.tombstones.barred_turns(heard)
        turns = [turn for turn in await allowed_turns(self._pool, heard) if turn.id not in barred]
        if turns != heard.turns:
            self._on_barred()
        turns = await self._without_her_voice(turns, heard.route)
        allowed = heard.model_copy(update={"turns": turns})
        spoken, result = await admit_heard(allowed, self._table, self._boundaries())
        turned_away = len(heard.turns) - len(turns)
        return spoken, Stored(stored=result.stored, duplicates=result.duplicates + turned_away)

    async def _without_her_voice(self, turns: list[Turn], route: str) -> list[Turn]:
        others = await without_her_voice(self._pool, self._terms, turns)
        if others != turns:
            self._audit.emit(
                Creature.CHAMELEON,
                "echo_recognised",
                "left_out",
                "Speech from {route} repeated one of her own thoughts.",
                alternatives=["store"],
                route=route,
            )
        return others

    async def _admit_summary(self, summary: DaySummary) -> tuple[Summarised | None, None]:
        day = summary.day, self._settings.zone
        if await self._table.tombstones.touch(*day) or await withholds_some_of(self._pool, *day):
            self._on_barred()
            return None, None
        known = await self._table.has_summary(summary)
        return None if known else Summarised(day=summary.day, text=summary.text), None

    def _boundaries(self) -> Boundaries:
        return Boundaries(self._pool, self._settings.gap)

    async def _write(self, route: str, admit: Decision[Stored]) -> Stored:
        with self._audit.working(Creature.SCRIBE) as work:
            result = await self._ledger.write(admit)
            _report(work, result, route)
        return result


def _report(work: Work, result: Stored, route: str) -> None:
    work.finish(
        "segments_stored",
        "stored" if result.stored else "nothing_new",
        "{stored} segments from {route} were new or revised; {duplicates} were known.",
        stored=result.stored,
        duplicates=result.duplicates,
        route=route,
    )
