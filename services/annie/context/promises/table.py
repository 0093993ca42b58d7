"""Reading promises."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from annie.context.graph.view import View
from annie.context.promises.history import Life
from annie.context.promises.projection import lives
from annie.context.promises.urgency import urgency_of
from annie.core.database import Pool
from annie.core.errors import Refused
from annie.core.wire.fields import Scope
from annie.core.wire.promises import Promise, PromiseQuery, Promises

_STILL_SPOKEN_OF = timedelta(days=30)
_MOST_SPOKEN_OF = 300
_IS_PRIVATE = """EXISTS (
    SELECT FROM promise_findings f JOIN segments s ON s.id = ANY(f.rests_on || f.segment)
    WHERE f.promise = p.id AND s.scope <> 'family')"""
_MATCHING = f"""
    FROM promises p WHERE listed AND direction = coalesce($1, direction)
    AND $2 IN ('all', CASE WHEN state = 'open' AND expires_at <= $3 THEN 'expired' ELSE state END)
    AND NOT ($4 AND {_IS_PRIVATE})
"""
_CONCERNING = """AND EXISTS (
    SELECT FROM promise_findings f WHERE promise = p.id AND (
        'owner' = ANY($5) AND direction <> 'between_others'
        OR EXISTS (SELECT FROM {mentions} WHERE segment = f.segment AND entity = ANY($5))
        OR ARRAY[finding->>'promiser', finding->>'promisee']
            && ARRAY(SELECT DISTINCT name FROM {mentions} WHERE entity = ANY($5))
    ))"""


class PromiseTable:
    def __init__(self, pool: Pool, zone: ZoneInfo) -> None:
        self._pool = pool
        self._zone = zone

    async def page(self, query: PromiseQuery, view: View, entities: Collection[str]) -> Promises:
        """`entities` are those that `query.entity` stands for."""
        now, matching = view.now, _MATCHING
        values: list[object] = [query.direction, query.state, now, view.is_family]
        if entities:
            matching += _CONCERNING.format(mentions=view.mentions)
            values.append(entities)
        rows = await self._pool.fetch(f"SELECT id {matching} ORDER BY said_at DESC, id", *values)
        ids = [row["id"] for row in rows]
        if query.state != "open":
            return Promises(total=len(ids), promises=await self._promises(query.cut_from(ids), now))
        promises = sorted(await self._promises(ids, now), key=lambda one: -one.urgency)
        return Promises(total=len(ids), promises=query.cut_from(promises))

    async def get(self, promise_id: str, now: datetime, scope: Scope | None = None) -> Promise:
        is_hidden = scope == "family" and await self._pool.fetchval(
            f"SELECT {_IS_PRIVATE} FROM promises p WHERE id = $1", promise_id
        )
        for promise in [] if is_hidden else await self._promises([promise_id], now):
            return promise
        raise Refused(404, "There is no promise with that id.")

    async def spoken_of(
        self, since: datetime, until: datetime, without: Sequence[str]
    ) -> list[Promise]:
        """Those that speech of this period may repeat, move or close."""
        rows = await self._pool.fetch(
            "SELECT id FROM promises WHERE (listed OR doubted) AND expires_at > $1 "
            "AND said_at <= $2 ORDER BY said_at DESC, id LIMIT $3",
            *(since - _STILL_SPOKEN_OF, until, _MOST_SPOKEN_OF),
        )
        return await self._promises([row["id"] for row in reversed(rows)], since, without)

    async def doubted(self, now: datetime) -> list[Promise]:
        """The newest that a model should check. What is closed or stale is not worth its time."""
        rows = await self._pool.fetch(
            "SELECT id FROM promises WHERE doubted AND state = 'open' AND expires_at > $1 "
            "AND direction <> 'between_others' ORDER BY said_at DESC LIMIT 10",
            now,
        )
        return await self._promises([row["id"] for row in rows], now)

    async def _promises(
        self, ids: Sequence[str], now: datetime, without: Sequence[str] = ()
    ) -> list[Promise]:
        found = await lives(self._pool, ids, without)
        return [self._promise(life, now.astimezone(self._zone)) for life in found.values()]

    def _promise(self, life: Life, now: datetime) -> Promise:
        made, state, zone = life.made, life.state_at(now), self._zone
        return Promise(
            id=made.promise,
            segment=made.segment,
            quote=made.quote,
            what=life.what,
            direction=made.direction,
            with_=made.promisee if made.direction == "by_owner" else made.promiser,
            due=life.due and life.due.astimezone(zone),
            all_day=life.all_day,
            state=state,
            urgency=urgency_of(life, now),
            overdue=state == "open" and life.due is not None and life.due < now,
            snoozed_until=life.snoozed_until and life.snoozed_until.astimezone(zone),
            said_at=life.first.said_at.astimezone(zone),
            changed_at=life.last_at.astimezone(zone),
            source=life.first.source,
            scope=life.first.scope,
            confidence=life.confidence,
            verb=made.verb,
            rests_on=[made.segment, *made.rests_on],
            evidence=[
                one.model_copy(update={"said_at": one.said_at.astimezone(zone)})
                for one in life.evidence
            ],
        )
