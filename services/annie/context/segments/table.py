"""Reading segments and conversations."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from asyncpg import Record

from annie.context.forgetting.tombstones import Tombstones
from annie.context.log.records import KeptSegment
from annie.context.rows import in_zone
from annie.core.database import Pool
from annie.core.errors import Refused
from annie.core.wire.fields import Page
from annie.core.wire.heard import DaySummaries, DaySummary
from annie.core.wire.segments import (
    Conversation,
    ConversationPage,
    ConversationQuery,
    Segment,
    SegmentPage,
    SegmentQuery,
    TranscriptPage,
    TranscriptQuery,
)

_CONVERSATIONS = """
    SELECT *, closed OR ended_at <= $1 AS finished,
        (SELECT count(*) FROM segments WHERE conversation = c.id) AS segments,
        ARRAY(
            SELECT speaker FROM (
                SELECT speaker FROM segments WHERE conversation = c.id ORDER BY said_at LIMIT 200
            ) AS opening WHERE speaker IS NOT NULL GROUP BY speaker ORDER BY count(*) DESC, speaker
        ) AS speakers
    FROM ({chosen}) AS c LEFT JOIN LATERAL (
        SELECT source, origin FROM segments WHERE conversation = c.id ORDER BY said_at, row LIMIT 1
    ) AS first ON true
    ORDER BY started_at DESC, id
"""


class SegmentTable:
    def __init__(self, pool: Pool, zone: ZoneInfo) -> None:
        self._pool = pool
        self._zone = zone
        self.tombstones = Tombstones(pool)

    async def kept(self, ids: Sequence[str]) -> dict[str, KeptSegment]:
        rows = await self._pool.fetch("SELECT * FROM segments WHERE id = ANY($1)", ids)
        return {row["id"]: _kept(row) for row in rows}

    async def kept_between(
        self, since: datetime, until: datetime, sources: Sequence[str]
    ) -> list[KeptSegment]:
        rows = await self._pool.fetch(
            "SELECT * FROM segments WHERE said_at BETWEEN $1 AND $2 AND source ^@ ANY($3) "
            "ORDER BY said_at, row",
            since,
            until,
            sources,
        )
        return [_kept(row) for row in rows]

    async def same_voice(self, segment: KeptSegment) -> list[KeptSegment]:
        """The others of its conversation that have its speaker."""
        rows = await self._pool.fetch(
            "SELECT * FROM segments WHERE conversation = $1 AND speaker = $2 AND id <> $3",
            *(segment.conversation, segment.speaker, segment.id),
        )
        return [_kept(row) for row in rows]

    async def get(self, segment_id: str) -> Segment:
        row = await self._pool.fetchrow("SELECT * FROM segments WHERE id = $1", segment_id)
        if row is None:
            raise Refused(404, "There is no segment with that id.")
        return Segment(**in_zone(row, self._zone))

    async def at_rows(self, rows: Sequence[int]) -> dict[int, Segment]:
        found = await self._pool.fetch("SELECT * FROM segments WHERE row = ANY($1)", rows)
        return {row["row"]: Segment(**in_zone(row, self._zone)) for row in found}

    async def page(self, query: SegmentQuery) -> SegmentPage:
        matching = "FROM segments WHERE said_at >= $1 AND said_at < $2"
        values: list[object] = [*query.bounds(self._zone)]
        matching += " AND scope = 'family'" * (query.scope == "family")
        for column, wanted in (("conversation", query.conversation), ("speaker", query.speaker)):
            if wanted is not None:
                values.append(wanted)
                matching += f" AND {column} = ${len(values)}"
        if query.source:
            values.append(query.source)
            matching += f" AND starts_with(source, ${len(values)})"
        rows = await self._pool.fetch(
            f"SELECT * {matching} ORDER BY said_at, row {_paged(query)}", *values
        )
        return SegmentPage(
            total=await self._pool.fetchval(f"SELECT count(*) {matching}", *values),
            segments=[Segment(**in_zone(row, self._zone)) for row in rows],
        )

    async def conversations(
        self, query: ConversationQuery, silent_since: datetime
    ) -> ConversationPage:
        matching = "FROM conversations WHERE ended_at >= ${} AND started_at < ${}"
        bounds = query.bounds(self._zone)
        page = f"SELECT * {matching.format(2, 3)} ORDER BY started_at DESC, id {_paged(query)}"
        return ConversationPage(
            total=await self._pool.fetchval(f"SELECT count(*) {matching.format(1, 2)}", *bounds),
            conversations=await self._conversations(page, silent_since, *bounds),
        )

    async def transcript(self, query: TranscriptQuery, silent_since: datetime) -> TranscriptPage:
        conversation, offset = query.conversation, query.offset
        if query.segment:
            conversation = (await self.get(query.segment)).conversation
        found = await self._conversations(
            "SELECT * FROM conversations WHERE id = $2", silent_since, conversation
        )
        if not found:
            raise Refused(404, "There is no conversation with that id.")
        if offset is None:
            earlier = await self._pool.fetchval(
                "SELECT count(*) FROM segments one JOIN segments other USING (conversation) "
                "WHERE one.id = $1 AND (other.said_at, other.row) < (one.said_at, one.row)",
                query.segment,
            )
            is_short = found[0].segments <= query.limit
            offset = 0 if is_short else max(earlier - query.limit // 3, 0)
        page = await self.page(
            SegmentQuery(conversation=conversation, limit=query.limit, offset=offset)
        )
        return TranscriptPage(conversation=found[0], offset=offset, segments=page.segments)

    async def open_conversations(self, ids: Sequence[str], ended_before: datetime) -> list[str]:
        if not ids:
            return []
        rows = await self._pool.fetch(
            "SELECT id FROM conversations WHERE id = ANY($1) AND NOT closed AND ended_at < $2",
            ids,
            ended_before,
        )
        return [row["id"] for row in rows]

    async def has_summary(self, summary: DaySummary) -> bool:
        stored = await self._pool.fetchval(
            "SELECT text FROM day_summaries WHERE day = $1", summary.day
        )
        return bool(stored == summary.text)

    async def summaries(self, page: Page) -> DaySummaries:
        rows = await self._pool.fetch(
            f"SELECT * FROM day_summaries ORDER BY day DESC {_paged(page)}"
        )
        return DaySummaries(
            total=await self._pool.fetchval("SELECT count(*) FROM day_summaries"),
            summaries=[DaySummary(**row) for row in rows],
        )

    async def _conversations(self, chosen: str, *values: object) -> list[Conversation]:
        rows = await self._pool.fetch(_CONVERSATIONS.format(chosen=chosen), *values)
        return [Conversation(**in_zone(row, self._zone)) for row in rows]


def _kept(row: Record) -> KeptSegment:
    """As the start of a revision, which is private until the worker has judged it again."""
    return KeptSegment(**dict(row) | ({} if row["scope_given"] else {"scope": "private"}))


def _paged(page: Page) -> str:
    return f"LIMIT {page.limit:d} OFFSET {page.offset:d}"
