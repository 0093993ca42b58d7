"""Keeping what the owner states outright: a promise, a fact, an item for a list."""

from collections.abc import Sequence

from annie.context.log.ledger import Ledger
from annie.context.log.records import Told
from annie.context.segments.boundaries import Boundaries
from annie.context.segments.given import admit_given
from annie.context.segments.table import SegmentTable
from annie.context.understanding.findings import admit_findings
from annie.core.audit import Auditor
from annie.core.clock import Clock
from annie.core.database import Pool
from annie.core.settings import Settings
from annie.core.wire.findings import Finding
from annie.core.wire.segments import NewSegment


class Teller:
    """The words become segments, so that these findings too have a quote and can be forgotten."""

    def __init__(
        self, settings: Settings, clock: Clock, pool: Pool, ledger: Ledger, audit: Auditor
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._pool = pool
        self._ledger = ledger
        self._audit = audit

    def owners_words(self, segment_id: str, text: str, source: str) -> NewSegment:
        return NewSegment(
            id=segment_id,
            text=text,
            speaker=self._settings.owner,
            is_owner=True,
            source=source,
            origin="owner",
        )

    async def tell(self, segments: Sequence[NewSegment], findings: Sequence[Finding]) -> None:
        """Segments need ids. One that is stored with the same text keeps its findings."""
        settings, pool = self._settings, self._pool

        async def decide() -> tuple[Told | None, None]:
            table, boundaries = SegmentTable(pool, settings.zone), Boundaries(pool, settings.gap)
            spoken, _ = await admit_given(
                segments, table, boundaries, self._clock.now(), settings.zone
            )
            if spoken is None:
                return None, None
            texts = {segment.id: segment.text for segment in spoken.segments}
            founded = [one for one in findings if one.quote in texts.get(one.segment, "")]
            admitted = await admit_findings(pool, settings, self._audit, founded)
            return Told(spoken=spoken, findings=admitted), None

        await self._ledger.write(decide)
