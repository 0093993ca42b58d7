"""The graph as one scope sees it at one moment. Every read goes through here."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime

from asyncpg import Record

from annie.context.graph.history import PROFILE, Said, Spell, score_of, spells_of
from annie.context.graph.names import sounds_within
from annie.context.graph.tallies import Tally, tallied
from annie.context.graph.ties import MUTUAL, OPPOSITES
from annie.core.database import Pool
from annie.core.relations import RELATIONS
from annie.core.settings import UNNAMED_OWNER, Settings
from annie.core.wire.entities import OWNER, Entity
from annie.core.wire.fields import Scope
from annie.core.wire.findings import BELIEVED
from annie.core.words import fold

_EVERGREEN = [key for key, relation in RELATIONS.items() if relation.evergreen]
_MOST_COUNTED = 25
_SAID = """
    SELECT subject, relation, value, object, ended, true_from, confidence, learned_at, segment,
        rests_on, quote, speaker, is_owner, origin, source, said_at,
        scope = 'family' AND (rests_on = '{{}}' OR NOT EXISTS (
            SELECT FROM segments WHERE id = ANY(rests_on) AND scope <> 'family'
        ))
    FROM {claims} JOIN segments ON id = segment WHERE {condition}
    ORDER BY said_at, row, strpos(text, quote), strpos(text, value), relation, value, subject
"""


class View:
    """For one request: it remembers what it has read."""

    def __init__(
        self, pool: Pool, settings: Settings, now: datetime, scope: Scope | None = None
    ) -> None:
        self.settings = settings
        self.now = now
        self.is_family = scope == "family"
        self.pool = pool
        # The tables to select from. The family's are views that leave out all that is private.
        self.claims = "family_claims" if self.is_family else "claims"
        self.mentions = "family_mentions" if self.is_family else "mentions"
        self._roots: dict[str, str] = {}
        self._namings: dict[str | None, Said] = {}
        self._traced: set[str] = set()
        self._tallies: dict[str, Tally] = {}

    def root(self, entity: str) -> str:
        """What a traced placeholder has proved to be; otherwise the entity itself."""
        return self._roots.get(entity, entity)

    async def members(self, entities: Collection[str]) -> set[str]:
        """The entities, with every placeholder that has proved to be one of them."""
        await self._trace(entities)
        roots = {self.root(entity) for entity in entities}
        await self._trace(roots)
        return roots | {one for one, root in self._roots.items() if root in roots}

    async def sounding_like(self, names: Iterable[str], part: str | None = None) -> list[str]:
        """Ids to look closer at. In the family's view, their names may prove to be private."""
        values: list[object] = [*{sounds for name in names for sounds in sounds_within(name)}]
        tests = [f"sounds @> ${number}" for number in range(1, len(values) + 1)]
        if part is not None:
            values.append(part)
            tests.append(f"strpos(folded, ${len(values)}) > 0")
        query = f"SELECT DISTINCT entity FROM names WHERE {' OR '.join(tests)}"
        return [row["entity"] for row in await self.pool.fetch(query, *values)] if tests else []

    async def tallies(self, entities: Collection[str]) -> dict[str, Tally]:
        """By root. Those that this scope has never heard of are left out."""
        members = await self.members(entities)
        if unread := [one for one in members if self.root(one) not in self._tallies]:
            self._tallies |= tallied(await self._names(unread), self._roots)
        return {one: self._tallies[one] for one in sorted(members) if one in self._tallies}

    def name(self, entity: str) -> str:
        """Of one whose tally was read."""
        if entity == OWNER:
            unnamed = "the owner" if self.is_family else UNNAMED_OWNER
            return unnamed if self.settings.owner == UNNAMED_OWNER else self.settings.owner
        tally = self._tallies.get(entity)
        return tally.names()[0] if tally else "someone"

    async def entities(self, ids: Collection[str], *, shadows: bool = False) -> list[Entity]:
        tallies = {i: t for i, t in (await self.tallies(ids)).items() if t.is_shadow == shadows}
        latest: dict[str, datetime] = {}
        evergreen = {OWNER}
        for entity, said_at, lasts in await self._freshness(await self.members(tallies)):
            root = self.root(entity)
            latest[root] = max(said_at, latest.get(root, said_at))
            evergreen |= {root} if lasts else set()
        return [
            Entity(
                id=entity,
                name=(name := self.name(entity)),
                type="person" if entity == OWNER else tally.type,
                aliases=[alias for alias in tally.names() if fold(alias) != fold(name)],
                score=score_of(latest[entity], self.now, evergreen=entity in evergreen),
                evergreen=entity in evergreen,
                placeholder=not tally.is_named,
                mentions=tally.mentions,
                last_mentioned=latest[entity].astimezone(self.settings.zone),
            )
            for entity, tally in tallies.items()
            if entity in latest
        ]

    async def spells(
        self, entities: Collection[str] | None, relations: Collection[str] = RELATIONS
    ) -> list[Spell]:
        """The history of every fact that has one of `entities` at either end, or of all."""
        asked = {*relations, *(OPPOSITES[one] for one in relations if one in OPPOSITES)}
        if entities is None:
            claims = await self._rooted(await self._said("relation = ANY($1)", asked))
            return [spell for spell in spells_of(claims) if spell.best.relation in relations]
        members = await self.members(entities)
        touching = "relation = ANY($1) AND (subject = ANY($2) OR object = ANY($2))"
        claims = await self._said(touching, asked, members)
        # Whether someone still works here depends on where else they have worked.
        contested = [one for one in claims if RELATIONS[one.relation].single]
        ends = {one.subject for one in contested}
        ends |= {one.object for one in contested if one.object and one.relation in MUTUAL}
        if others := await self.members(ends - members):
            claims = await self._said(
                f"({touching}) OR (relation = ANY($3) AND (subject = ANY($4) OR object = ANY($4)))",
                *(asked, members, {one.relation for one in contested}, others),
            )
        return [
            spell
            for spell in spells_of(await self._rooted(claims))
            if spell.best.relation in relations
            and any(one.subject in members or one.object in members for one in spell.sources)
        ]

    async def _rooted(self, claims: list[Said]) -> list[Said]:
        await self._trace({end for one in claims for end in (one.subject, one.object) if end})
        return [one for one in map(self._named, claims) if one.subject != one.object]

    def _named(self, said: Said) -> Said:
        """A claim on a placeholder also rests on the words that named it."""
        namings = [self._namings[end] for end in (said.subject, said.object) if end in self._roots]
        if not namings:
            return said
        lenders = {segment for one in namings for segment in (one.segment, *one.rests_on)}
        return replace(
            said,
            subject=self.root(said.subject),
            object=said.object and self.root(said.object),
            rests_on=sorted(lenders.union(said.rests_on) - {said.segment}),
            is_family=said.is_family and all(one.is_family for one in namings),
        )

    async def _trace(self, entities: Iterable[str]) -> None:
        if not (untraced := set(entities) - self._traced):
            return
        namings = await self._said(
            """
            relation = 'named' AND subject IN (
                SELECT subject FROM claims
                WHERE relation = 'named' AND (subject = ANY($1) OR object = ANY($1))
            ) AND NOT EXISTS (SELECT FROM names WHERE entity = subject AND standing <> 'unnamed')
            AND EXISTS (SELECT FROM names WHERE entity = object AND standing <> 'unnamed')
            """,
            untraced,
        )
        for spell in spells_of(namings):
            if spell.state == "current" and spell.best.object:
                self._roots[spell.best.subject] = spell.best.object
                self._namings[spell.best.subject] = spell.best
        self._traced |= untraced | {naming.subject for naming in namings}

    async def _said(self, condition: str, *values: object) -> list[Said]:
        query = _SAID.format(claims=self.claims, condition=condition)
        return [Said(*row) for row in await self.pool.fetch(query, *values)]

    async def _names(self, entities: Collection[str]) -> list[Record]:
        if not self.is_family:
            return await self.pool.fetch("SELECT * FROM names WHERE entity = ANY($1)", entities)
        return await self.pool.fetch(
            """
            SELECT entity, name, type, standing, count(*) AS uses, sum(claimed::integer) AS claims
            FROM names, LATERAL (
                SELECT claimed FROM family_mentions WHERE entity = names.entity
                    AND name = names.name AND standing = names.standing AND type = names.type
                ORDER BY said_at DESC LIMIT $2
            ) AS latest WHERE entity = ANY($1) GROUP BY 1, 2, 3, 4
            """,
            *(entities, _MOST_COUNTED),
        )

    async def _freshness(self, entities: Collection[str]) -> list[Record]:
        return await self.pool.fetch(
            f"""
            SELECT entity, max(said_at), EXISTS (
                SELECT FROM {self.claims} JOIN segments ON id = segment
                WHERE (subject = entity OR object = entity) AND NOT ended
                    AND (relation = ANY($2) OR source = $3)
                GROUP BY subject, relation, value
                HAVING max(confidence) >= $4 OR count(DISTINCT segment) > 1
            ) FROM names, LATERAL (
                SELECT said_at FROM {self.mentions} WHERE entity = names.entity
                    AND name = names.name AND standing = names.standing
                ORDER BY said_at DESC LIMIT 1
            ) AS latest WHERE entity = ANY($1) GROUP BY entity
            """,
            *(entities, _EVERGREEN, PROFILE, BELIEVED),
        )
