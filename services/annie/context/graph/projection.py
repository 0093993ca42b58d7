"""How findings and the owner's orders change the graph's tables."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import Any

from asyncpg import Record

from annie.context.graph.names import sounds_of
from annie.context.graph.tallies import Standing
from annie.context.graph.ties import MUTUAL
from annie.context.log.records import EntitiesMerged, EntitySplit
from annie.core.database import Connection
from annie.core.relations import RELATIONS
from annie.core.wire.findings import Claim, Finding, Mention, Thing
from annie.core.words import fold

STATED = 1.0
"""The confidence of what the owner writes down. Nothing that is heard reaches it."""

_WITHDRAWN = "segment = ANY($1) OR (rests_on <> '{}' AND rests_on && $2)"
_TALLIED = "entity, name, type, standing, claimed"


async def replace_graph_findings(
    connection: Connection,
    segments: Sequence[str],
    findings: Sequence[Finding],
    at: datetime,
    forgotten: Sequence[str],
) -> None:
    gone = await connection.fetch(
        f"DELETE FROM mentions WHERE {_WITHDRAWN} RETURNING {_TALLIED}", segments, forgotten
    )
    mentions = list(_mention_rows(findings))
    if not (gone or mentions):
        return
    claims = await connection.fetch(
        f"DELETE FROM claims WHERE {_WITHDRAWN} RETURNING subject, relation, object",
        *(segments, forgotten),
    )
    claims += await connection.fetch(
        "INSERT INTO claims SELECT * FROM jsonb_populate_recordset(null::claims, $1) "
        "RETURNING subject, relation, object",
        list(_claim_rows(findings, at)),
    )
    come = await connection.fetch(
        f"""
        INSERT INTO mentions
        SELECT DISTINCT segment, rests_on, entity, entity, name, type, standing, claimed, s.said_at
        FROM jsonb_populate_recordset(null::mentions, $1) JOIN segments s ON s.id = segment
        RETURNING {_TALLIED}
        """,
        mentions,
    )
    renamed = await _tally(connection, gone, come)
    for claim in claims:
        if claim["relation"] == "named":
            renamed |= {claim["subject"], claim["object"] or claim["subject"]}
    rivals = await _rivals(connection, claims)
    await _touch(connection, {row["entity"] for row in (*gone, *come, *rivals)}, renamed)


async def apply_regrouped(connection: Connection, order: EntitiesMerged | EntitySplit) -> None:
    if isinstance(order, EntitiesMerged):
        await _merge(connection, order)
    else:
        await _split(connection, order)
    await _recount(connection, (order.entity, order.into))


async def _merge(connection: Connection, merged: EntitiesMerged) -> None:
    ids = merged.entity, merged.into
    await connection.execute("UPDATE mentions SET entity = $2 WHERE entity = $1", *ids)
    await connection.execute("UPDATE claims SET subject = $2 WHERE subject = $1", *ids)
    await connection.execute("UPDATE claims SET object = $2 WHERE object = $1", *ids)
    await connection.execute("UPDATE merges SET successor = $2 WHERE successor = $1", *ids)
    await connection.execute("INSERT INTO merges VALUES ($1, $2) ON CONFLICT DO NOTHING", *ids)


async def _split(connection: Connection, split: EntitySplit) -> None:
    segments, logged = zip(*split.mentions, strict=True)
    for table, column, as_logged in (
        ("mentions", "entity", "logged"),
        ("claims", "subject", "logged_subject"),
        ("claims", "object", "logged_object"),
    ):
        await connection.execute(
            f"UPDATE {table} SET {column} = $2 WHERE {column} = $1 "
            f"AND (segment, {as_logged}) IN (SELECT * FROM unnest($3::text[], $4::text[]))",
            *(split.entity, split.into, segments, logged),
        )


def standing_of(thing: Thing, finding: Mention | Claim) -> Standing:
    if thing.reference != "named":
        return thing.reference
    if isinstance(finding, Mention):
        return "written" if finding.speaks else "heard"
    if finding.confidence < STATED:
        return "heard"
    # A placeholder's name may be another entity's, so naming one is not renaming it.
    renames = finding.relation == "named" and finding.subject.reference != "unnamed"
    return "chosen" if renames and not finding.ended and thing is finding.object else "written"


def things_in(finding: Mention | Claim) -> list[Thing]:
    if isinstance(finding, Mention):
        return [finding.thing]
    return [finding.subject, *filter(None, [finding.object])]


def _mention_rows(findings: Sequence[Finding]) -> Iterator[dict[str, Any]]:
    for finding in findings:
        if isinstance(finding, Mention | Claim):
            for thing in things_in(finding):
                yield {
                    "segment": finding.segment,
                    "rests_on": finding.rests_on,
                    "entity": thing.entity,
                    "name": "" if thing.reference == "owner" else thing.name,
                    "type": thing.type,
                    "standing": standing_of(thing, finding),
                    "claimed": isinstance(finding, Claim),
                }


def _claim_rows(findings: Sequence[Finding], at: datetime) -> Iterator[dict[str, Any]]:
    for claim in findings:
        if isinstance(claim, Claim):
            subject, value = claim.subject.entity, claim.object and claim.object.entity
            yield claim.model_dump(mode="json", exclude={"subject", "object"}) | {
                "logged_subject": subject,
                "subject": subject,
                "logged_object": value,
                "object": value,
                "learned_at": at.isoformat(),
            }


async def _tally(connection: Connection, gone: list[Record], come: list[Record]) -> set[str]:
    """Returns the entities that gained or lost a name."""
    uses: Counter[tuple[str, ...]] = Counter()
    claims: Counter[tuple[str, ...]] = Counter()
    for rows, sign in ((gone, -1), (come, 1)):
        for *key, claimed in rows:
            uses[tuple(key)] += sign
            claims[tuple(key)] += sign * claimed
    changes = [
        dict(zip(("entity", "name", "type", "standing"), key, strict=True))
        | {"uses": count, "claims": claims[key]}
        | {"folded": fold(key[1]), "sounds": sounds_of(key[1])}
        for key, count in uses.items()
    ]
    counted = await connection.fetch(
        """
        INSERT INTO names SELECT * FROM jsonb_populate_recordset(null::names, $1)
        ON CONFLICT (entity, name, type, standing)
        DO UPDATE SET uses = names.uses + excluded.uses, claims = names.claims + excluded.claims
        RETURNING entity, name, type, standing, uses
        """,
        changes,
    )
    renamed = {key[0] for *key, count in counted if count in (0, uses[tuple(key)])}
    await connection.execute("DELETE FROM names WHERE entity = ANY($1) AND uses = 0", renamed)
    return renamed


async def _rivals(connection: Connection, claims: list[Record]) -> list[Record]:
    """The entities of other facts that these claims may outdate."""
    slots = {
        (end, relation)
        for subject, relation, other in claims
        if relation in RELATIONS and RELATIONS[relation].single
        for end in ((subject, other) if relation in MUTUAL else (subject,))
    }
    if not slots:
        return []
    return await connection.fetch(
        """
        WITH slots AS (SELECT * FROM unnest($1::text[], $2::text[]))
        SELECT object AS entity FROM claims
        WHERE (subject, relation) IN (TABLE slots) AND object IS NOT NULL
        UNION SELECT subject FROM claims WHERE (object, relation) IN (TABLE slots)
        """,
        *zip(*slots, strict=True),
    )


async def _recount(connection: Connection, entities: Sequence[str]) -> None:
    await connection.execute("DELETE FROM names WHERE entity = ANY($1)", entities)
    rows = await connection.fetch(
        f"SELECT {_TALLIED} FROM mentions WHERE entity = ANY($1)", entities
    )
    await _tally(connection, [], rows)
    await _touch(connection, entities, entities)


async def _touch(
    connection: Connection, changed: Collection[str], renamed: Collection[str]
) -> None:
    """A name also shows wherever its entity, or a placeholder for it, is linked."""
    await connection.execute(
        """
        WITH renamed AS (
            SELECT unnest($2::text[]) AS id
            UNION SELECT subject FROM claims WHERE object = ANY($2) AND relation = 'named'
        )
        INSERT INTO graph_changes (entity)
        SELECT unnest($1::text[])
        UNION SELECT object FROM claims JOIN renamed ON subject = id WHERE object IS NOT NULL
        UNION SELECT subject FROM claims JOIN renamed ON object = id
        ON CONFLICT (entity) DO UPDATE SET change = excluded.change
        """,
        list(changed),
        list(renamed),
    )
