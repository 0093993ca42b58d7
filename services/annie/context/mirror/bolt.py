"""Keeping a Neo4j database level with the graph.

The place that the copy has reached is kept in the copy itself. So a server that was down, emptied
or replaced catches up by the same steps, and one that Annie's rebuild has outdated starts afresh.
"""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, LiteralString
from urllib.parse import unquote, urlsplit

import structlog
from neo4j import AsyncDriver, AsyncGraphDatabase, Record
from neo4j.exceptions import DriverError, Neo4jError

from annie.context.graph.changes import changed_since, in_batches
from annie.context.graph.facts import facts_of
from annie.context.graph.lookup import Graph
from annie.core.audit import Auditor
from annie.core.background import Bell
from annie.core.batches import batches
from annie.core.creatures import Creature
from annie.core.database import Pool
from annie.core.errors import Unavailable
from annie.core.ids import derived_id
from annie.core.wire.entities import Fact

log = structlog.get_logger()

_PATIENCE_SECONDS = 60
_REST_SECONDS = 0.5
_LOOK_SECONDS = 30
_ROWS_AT_ONCE = 500

_INDEXES = (
    "CREATE INDEX annie_entity_id IF NOT EXISTS FOR (e:AnnieEntity) ON (e.id)",
    "CREATE INDEX annie_fact_id IF NOT EXISTS FOR (f:AnnieFact) ON (f.id)",
    "CREATE INDEX annie_fact_subject IF NOT EXISTS FOR (f:AnnieFact) ON (f.subject_id)",
)
_EMPTYING = (
    "MATCH (n:AnnieFact) WITH n LIMIT 5000 DETACH DELETE n RETURN count(*) AS deleted",
    "MATCH (n:AnnieEntity) WITH n LIMIT 5000 DETACH DELETE n RETURN count(*) AS deleted",
)
_HELD = "UNWIND $rows AS id MATCH (f:AnnieFact {subject_id: id}) RETURN f.id, f.checksum"
_DROP_FACTS = "UNWIND $rows AS id MATCH (f:AnnieFact {id: id}) DETACH DELETE f"
_DROP_ENTITIES = "UNWIND $rows AS id MATCH (e:AnnieEntity {id: id}) DETACH DELETE e"
_PUT_ENTITIES = "UNWIND $rows AS row MERGE (e:AnnieEntity {id: row.id}) SET e = row"
_ADD_VALUES = """
    UNWIND $rows AS row MATCH (subject:AnnieEntity {id: row.subject_id})
    CREATE (subject)-[:HAS_FACT]->(f:AnnieFact) SET f = row
"""
_ADD_LINKS = """
    UNWIND $rows AS row MATCH (subject:AnnieEntity {id: row.subject_id})
    MERGE (value:AnnieEntity {id: row.value_id})
    CREATE (subject)-[:HAS_FACT]->(f:AnnieFact)-[:ABOUT]->(value) SET f = row
"""


@asynccontextmanager
async def open_mirror(
    url: str, pool: Pool, graph: Graph, audit: Auditor
) -> AsyncIterator["Mirror"]:
    async with open_bolt(url) as bolt:
        yield Mirror(bolt, pool, graph, audit)


@asynccontextmanager
async def open_bolt(url: str) -> AsyncIterator["Bolt"]:
    parts = urlsplit(url)
    driver = AsyncGraphDatabase.driver(
        f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}",
        auth=(unquote(parts.username), unquote(parts.password or "")) if parts.username else None,
        connection_timeout=5,
        telemetry_disabled=True,
    )
    async with driver:
        yield Bolt(driver, unquote(parts.path.strip("/")) or None)


class Bolt:
    def __init__(self, driver: AsyncDriver, database: str | None) -> None:
        self._driver = driver
        self._database = database
        self._failure = ""

    async def empty(self) -> None:
        """Deletes Annie's nodes, and no others."""
        for deletion in _EMPTYING:
            while any(row["deleted"] for row in await self.run(deletion)):
                pass

    async def run(self, query: LiteralString, **parameters: Any) -> list[Record]:
        try:
            async with (
                asyncio.timeout(_PATIENCE_SECONDS),
                self._driver.session(database=self._database) as session,
            ):
                return [record async for record in await session.run(query, parameters)]
        except (DriverError, Neo4jError, OSError, ValueError) as error:
            cause = type(error).__name__  # Its message may hold the address, or someone's words.
            if cause != self._failure:
                log.warning("mirror_failed", cause=cause)
            self._failure = cause
            raise Unavailable(f"The Neo4j mirror failed ({cause}).") from None


class Mirror:
    def __init__(self, bolt: Bolt, pool: Pool, graph: Graph, audit: Auditor) -> None:
        self._bolt = bolt
        self._pool = pool
        self._graph = graph
        self._audit = audit
        self._turn = asyncio.Lock()

    async def step(self, changed: Bell) -> None:
        await self.level()
        await asyncio.sleep(_REST_SECONDS)
        await changed.wait(_LOOK_SECONDS)

    async def level(self) -> None:
        """Returns once the copy is level with the tables. Raises `Unavailable` if it is down."""
        async with self._turn:
            epoch = await self._pool.fetchval("SELECT epoch::text FROM graph_progress")
            marks = await self._bolt.run("MATCH (m:AnnieMirror) RETURN m.epoch, m.change")
            reached = marks[0][1] if marks and marks[0][0] == epoch else None
            if reached is None:
                await self._start_afresh()
            changed, through = await changed_since(self._pool, reached or 0)
            for batch in in_batches(changed):
                await self._copy(batch)
            if through != reached:
                await self._bolt.run(
                    "MERGE (m:AnnieMirror {id: 1}) SET m.epoch = $epoch, m.change = $change",
                    epoch=epoch,
                    change=through,
                )
                self._audit.emit(
                    Creature.KRAKEN,
                    "graph_mirrored",
                    "copied",
                    "Brought {entities} entities up to date in the mirror.",
                    entities=len(changed),
                )

    async def _start_afresh(self) -> None:
        for index in _INDEXES:
            await self._bolt.run(index)
        await self._bolt.empty()

    async def _copy(self, ids: Sequence[str]) -> None:
        view = self._graph.view()
        entities = {entity.id: entity for entity in await view.entities(ids)}
        spells = [spell for spell in await view.spells(entities) if spell.best.subject in entities]
        facts = {fact.id: _properties(fact) for fact in await facts_of(view, spells)}
        held = {row[0]: row[1] for row in await self._each(_HELD, list({*ids, *entities}))}
        stale = [one for one in held if held[one] != facts.get(one, {}).get("checksum")]
        new = [fact for one, fact in facts.items() if held.get(one) != fact["checksum"]]
        await self._each(_DROP_FACTS, stale)
        await self._each(_DROP_ENTITIES, [one for one in ids if one not in entities])
        # A score changes with no write, so the copy holds the time that it is worked out from.
        rows = [entity.model_dump(mode="json", exclude={"score"}) for entity in entities.values()]
        await self._each(_PUT_ENTITIES, rows)
        await self._each(_ADD_VALUES, [fact for fact in new if "value_id" not in fact])
        await self._each(_ADD_LINKS, [fact for fact in new if "value_id" in fact])

    async def _each(self, query: LiteralString, rows: list[Any]) -> list[Record]:
        found = []
        for some in batches(rows, _ROWS_AT_ONCE):
            found += await self._bolt.run(query, rows=some)
        return found


def _properties(fact: Fact) -> dict[str, Any]:
    left_out = {"score", "spoken", "sources", "lent_by", "ended_by", "scope"}
    row = fact.model_dump(mode="json", exclude=left_out, exclude_none=True)
    row["segments"] = [source.segment for source in fact.sources]
    return row | {"checksum": derived_id(row)}
