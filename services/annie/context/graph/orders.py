"""What the owner may do to entities and facts."""

import uuid

from annie.context.graph.lookup import Graph, entities_called
from annie.context.graph.profile import seed_profile
from annie.context.graph.statements import Statement, relation_called
from annie.context.graph.tallies import fullness
from annie.context.graph.view import View
from annie.context.log.ledger import Ledger
from annie.context.log.records import EntitiesMerged, EntitySplit
from annie.context.understanding.telling import Teller
from annie.core.audit import Auditor
from annie.core.creatures import Creature
from annie.core.database import Pool
from annie.core.errors import Refused
from annie.core.ids import derived_id
from annie.core.relations import RELATIONS
from annie.core.wire.entities import (
    OWNER,
    Entity,
    EntityDetail,
    NewFact,
    Profile,
    Renaming,
    Seeded,
    Split,
)
from annie.core.wire.findings import Thing
from annie.core.words import fold


def thing_for(entity: Entity) -> Thing:
    if entity.id == OWNER:
        return Thing(name=entity.name, type="person", reference="owner", entity=OWNER)
    reference = "unnamed" if entity.placeholder else "named"
    return Thing(name=entity.name, type=entity.type, reference=reference, entity=entity.id)


class GraphOrders:
    def __init__(
        self, graph: Graph, pool: Pool, ledger: Ledger, teller: Teller, audit: Auditor
    ) -> None:
        self._graph = graph
        self._pool = pool
        self._ledger = ledger
        self._teller = teller
        self._audit = audit

    async def merge(self, entity_id: str, into: str) -> EntityDetail:
        """It goes by the name of `into`, unless only the other is a full name."""

        async def decide() -> tuple[EntitiesMerged | None, Entity]:
            view = self._graph.view()
            one, other = [await self._graph.entity(i, view) for i in (entity_id, into)]
            if one.id == OWNER:
                one, other = other, one
            record = EntitiesMerged(entity=one.id, into=other.id)
            return record if one.id != other.id else None, other

        kept = await self._ledger.write(decide)
        merged = await self._reported(kept.id, "merged")
        is_fuller = kept.placeholder or fullness(merged.name) > fullness(kept.name)
        if is_fuller or merged.name == kept.name:
            return merged
        return await self.rename(kept.id, Renaming(name=kept.name))

    async def split(self, entity_id: str, split: Split) -> EntityDetail:
        if placeholder := await self._unname(entity_id, split):
            return await self._reported(placeholder, "split")

        async def decide() -> tuple[EntitySplit, str]:
            entity = await self._graph.entity(entity_id, self._graph.view())
            rows = await self._pool.fetch(
                "SELECT DISTINCT segment, logged, name FROM mentions WHERE entity = $1", entity.id
            )
            aliases = {fold(alias) for alias in split.aliases}
            moved = {
                (segment, logged)
                for segment, logged, name in rows
                if name and (fold(name) in aliases or segment in split.segments)
            }
            if not moved:
                raise Refused(422, "None of those aliases or segments gives this entity a name.")
            if all((segment, logged) in moved for segment, logged, _ in rows):
                raise Refused(422, "That is every mention of it, so nothing would be left.")
            into = derived_id("entity", min(moved)[0], self._ledger.last_seq, "split")
            return EntitySplit(entity=entity.id, into=into, mentions=sorted(moved)), into

        return await self._reported(await self._ledger.write(decide), "split")

    async def rename(self, entity_id: str, renaming: Renaming) -> EntityDetail:
        entity = await self._graph.entity(entity_id, self._graph.view())
        if entity.id == OWNER:
            raise Refused(409, "Your own name is the setting ANNIE_OWNER.")
        name = " ".join((renaming.name or entity.name).split())
        kind = renaming.type or entity.type
        # One segment for each entity, so that the next renaming withdraws this one.
        segment, text = f"name-{entity.id}", f"The name of this {kind} is {name}."
        subject = Thing(name=name, type=kind, entity=entity.id)
        await self._teller.tell(
            [self._teller.owners_words(segment, text, "correction")],
            [Statement("named", name).claim(subject, segment, text)],
        )
        return await self._reported(entity.id, "renamed")

    async def state(self, new: NewFact) -> EntityDetail:
        if not (relation := relation_called(new.relation)):
            raise Refused(422, f"relation: it must be one of {', '.join(sorted(RELATIONS))}.")
        subject = await self._subject(self._graph.view(), new.subject or "me")
        said = RELATIONS[relation].phrase.format(subject=subject.name, value=new.value)
        text = f"It is not so that {said}." if new.ended else f"{said}."
        segment = f"fact-{uuid.uuid4().hex}"
        claim = Statement(relation, new.value.strip(), new.ended).claim(subject, segment, text)
        if new.value_id:
            other = await self._graph.entity(new.value_id, self._graph.view())
            claim = claim.model_copy(update={"object": thing_for(other)})
        await self._teller.tell([self._teller.owners_words(segment, text, "correction")], [claim])
        stated = await self._pool.fetchval("SELECT subject FROM claims WHERE segment = $1", segment)
        if stated is None:
            raise Refused(422, "A voice's number is not a name. Name the speaker first.")
        differs = await self._pool.fetchval(
            "SELECT true FROM claims WHERE subject = $1 AND relation = $2 AND value <> $3",
            *(stated, relation, claim.value),
        )
        disputes = new.ended or bool(differs and RELATIONS[relation].single)
        return await self._reported(stated, "corrected", is_correction=disputes)

    async def seed(self, profile: Profile) -> Seeded:
        seeded = await seed_profile(self._pool, self._teller, profile)
        self._audit.emit(
            Creature.KRAKEN,
            "profile_seeded",
            "obeyed",
            "The profile added {added} facts and withdrew {withdrawn} lines.",
            added=seeded.added,
            withdrawn=seeded.withdrawn,
        )
        return seeded

    async def _unname(self, entity_id: str, split: Split) -> str | None:
        """Splitting off "the plumber" denies the claim that gave that placeholder its name."""
        view = self._graph.view()
        entity = await self._graph.entity(entity_id, view)
        placeholder = await self._pool.fetchrow(
            "SELECT entity, name, type FROM names WHERE entity = ANY($1) AND folded = ANY($2)",
            *(await view.members([entity.id]) - {entity.id}, [fold(a) for a in split.aliases]),
        )
        if placeholder is None:
            return None
        subject = Thing(**placeholder, reference="unnamed")
        segment, text = f"fact-{uuid.uuid4().hex}", f"{subject.name} is not {entity.name}."
        denial = Statement("named", entity.name, ended=True).claim(subject, segment, text)
        await self._teller.tell(
            [self._teller.owners_words(segment, text, "correction")],
            [denial.model_copy(update={"object": thing_for(entity)})],
        )
        return subject.entity

    async def _subject(self, view: View, words: str) -> Thing:
        called = await entities_called(view, words) or [words]
        found = await view.entities(called)
        if len(found) > 1:
            choices = ", ".join(f"{entity.name} ({entity.id})" for entity in found)
            raise Refused(409, f"subject: several go by that name. Give the id of one: {choices}.")
        if found:
            return thing_for(found[0])
        if called == [OWNER]:
            return Thing(name=view.name(OWNER), type="person", reference="owner")
        return Thing(name=words, type="person")

    async def _reported(
        self, entity_id: str, action: str, *, is_correction: bool = True
    ) -> EntityDetail:
        """It is no correction if the owner only told her something new."""
        self._audit.emit(
            Creature.KRAKEN,
            "entity_ordered",
            "obeyed",
            "The owner {action} entity {entity}.",
            action=action,
            entity=entity_id,
            is_correction=is_correction,
        )
        return await self._graph.detail(entity_id, self._graph.view())
