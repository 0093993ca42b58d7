"""Seeing that "my sister" is the one sister whose name is known, whichever was heard first."""

from collections.abc import Sequence
from dataclasses import dataclass

from annie.context.graph.directory import Directory
from annie.context.graph.projection import things_in
from annie.context.graph.references import Reference, parse_reference
from annie.context.graph.ties import TIES, ties_called
from annie.core.database import Pool
from annie.core.relations import RELATIONS
from annie.core.wire.findings import BELIEVED, Claim, Mention, Thing


@dataclass(frozen=True)
class _Tie:
    keeper: str
    relation: str
    other: Thing
    rests_on: tuple[str, ...]


async def namings_implied(
    pool: Pool, directory: Directory, findings: Sequence[Mention | Claim]
) -> list[Claim]:
    """As claims, so that each is forgotten, or kept private, with the words that it came from."""
    spoken_of: dict[str, tuple[Thing, Mention | Claim]] = {}
    fresh = []
    for finding in findings:
        for thing in things_in(finding):
            if thing.reference == "unnamed" and thing.entity:
                spoken_of.setdefault(thing.entity, (thing, finding))
        if isinstance(finding, Claim) and (tie := _tie_in(finding)):
            fresh.append(tie)
            for waiting in _placeholders_for(tie, directory):
                spoken_of.setdefault(waiting.entity or "", (waiting, finding))
    keepers = {
        entity: keeper
        for entity, (thing, _) in spoken_of.items()
        if ties_called((said := parse_reference(thing.name)).noun)
        and (keeper := directory.keeper_of(said))
    }
    if not keepers:
        return []
    ties = [*await _stored_ties(pool, set(keepers.values())), *fresh]
    named = {c.subject.entity for c in findings if isinstance(c, Claim) and c.relation == "named"}
    rows = await pool.fetch(
        "SELECT subject FROM claims WHERE subject = ANY($1) AND relation = 'named'", list(keepers)
    )
    namings = []
    for entity in sorted(keepers.keys() - named - {row["subject"] for row in rows}):
        thing, finding = spoken_of[entity]
        relations = ties_called(parse_reference(thing.name).noun)
        fitting = [t for t in ties if t.keeper == keepers[entity] and t.relation in relations]
        if len({tie.other.entity for tie in fitting}) == 1:
            namings.append(await _naming(pool, thing, finding, fitting[-1]))
    return namings


async def _naming(pool: Pool, thing: Thing, finding: Mention | Claim, tie: _Tie) -> Claim:
    lent = {*finding.rests_on, *tie.rests_on}
    if thing not in things_in(finding):
        lender = await pool.fetchrow(
            "SELECT segment, rests_on FROM mentions WHERE entity = $1 AND name = $2 LIMIT 1",
            *(thing.entity, thing.name),
        )
        lent |= {lender["segment"], *lender["rests_on"]} if lender else set()
    return Claim(
        segment=finding.segment,
        quote=finding.quote,
        rests_on=sorted(lent - {finding.segment}),
        subject=thing,
        relation="named",
        value=tie.other.name,
        object=tie.other,
        confidence=BELIEVED,
    )


def _tie_in(claim: Claim) -> _Tie | None:
    other, keeper = claim.object, claim.subject.entity
    if claim.relation not in TIES or claim.ended or claim.confidence < BELIEVED:
        return None
    if not (keeper and other and other.reference == "named"):
        return None
    return _Tie(keeper, claim.relation, other, (claim.segment, *claim.rests_on))


def _placeholders_for(tie: _Tie, directory: Directory) -> list[Thing]:
    return [
        Thing(name=name, type=tally.type, reference="unnamed", entity=tally.id)
        for noun in RELATIONS[tie.relation].asked_by
        for tally, _ in directory.referred_to(Reference(noun))
        for name in sorted(tally.references())[:1]
        if directory.keeper_of(parse_reference(name)) == tie.keeper
    ]


async def _stored_ties(pool: Pool, keepers: set[str]) -> list[_Tie]:
    rows = await pool.fetch(
        """
        SELECT DISTINCT ON (subject, relation, object) claims.*, name, type
        FROM claims JOIN mentions USING (segment, rests_on)
        WHERE subject = ANY($1) AND relation = ANY($2) AND confidence >= $3
            AND entity = object AND standing NOT IN ('unnamed', 'owner')
        ORDER BY subject, relation, object, said_at DESC
        """,
        *(keepers, TIES, BELIEVED),
    )
    return [
        _Tie(
            row["subject"],
            row["relation"],
            Thing(name=row["name"], type=row["type"], entity=row["object"]),
            (row["segment"], *row["rests_on"]),
        )
        for row in rows
        if not row["ended"]
    ]
