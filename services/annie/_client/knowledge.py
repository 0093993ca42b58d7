from collections.abc import Iterator, Sequence
from itertools import count
from typing import Literal

from annie._client.connection import Connection
from annie.core.clients import (
    entity_path,
    fields,
)
from annie.core.wire.entities import (
    Entities,
    Entity,
    EntityDetail,
    EntityQuery,
    Fact,
    FactQuery,
    Facts,
    FactState,
    NewFact,
    Profile,
    Renaming,
    Seeded,
    Seen,
    Split,
)
from annie.core.wire.fields import MAX_PAGE, Scope
from annie.core.wire.findings import EntityType


class Knowledge(Connection):
    def entities(
        self,
        part: str | None = None,
        *,
        called: str | None = None,
        type: EntityType | None = None,
        scope: Scope | None = None,
    ) -> Iterator[Entity]:
        """Every matching entity, the most in mind first."""
        for offset in count(step=MAX_PAGE):
            query = EntityQuery(
                q=part, called=called, type=type, scope=scope, limit=MAX_PAGE, offset=offset
            )
            page = self._call(Entities, "context", "GET", "/v1/entities", params=fields(query))
            yield from page.entities
            if offset + MAX_PAGE >= page.total:
                return

    def entity(self, entity_id: str, *, scope: Scope | None = None) -> EntityDetail:
        """One entity, with its facts and links."""
        seen = fields(Seen(scope=scope))
        return self._call(EntityDetail, "context", "GET", entity_path(entity_id), params=seen)

    def facts(
        self,
        *,
        entity: str | None = None,
        relation: str | None = None,
        state: FactState | Literal["all"] = "current",
        scope: Scope | None = None,
    ) -> Iterator[Fact]:
        """Every matching fact, the latest said first."""
        asked = FactQuery(
            entity=entity, relation=relation, state=state, scope=scope, limit=MAX_PAGE
        )
        for offset in count(step=MAX_PAGE):
            query = fields(asked) | {"offset": offset}
            page = self._call(Facts, "context", "GET", "/v1/facts", params=query)
            yield from page.facts
            if offset + MAX_PAGE >= page.total:
                return

    def state_fact(self, fact: NewFact) -> EntityDetail:
        """State or deny a fact, which outranks what was heard. Returns its subject."""
        return self._call(EntityDetail, "context", "POST", "/v1/facts", json=fields(fact))

    def merge_entities(self, entity_id: str, into: str) -> EntityDetail:
        """Make two entities one. Both ids go on working."""
        path = f"{entity_path(entity_id)}/merge"
        return self._call(EntityDetail, "context", "POST", path, json={"into": into})

    def split_entity(
        self, entity_id: str, *, aliases: Sequence[str] = (), segments: Sequence[str] = ()
    ) -> EntityDetail:
        """Move some mentions, with their facts, to a new entity, and return that."""
        split = fields(Split(aliases=list(aliases), segments=list(segments)))
        path = f"{entity_path(entity_id)}/split"
        return self._call(EntityDetail, "context", "POST", path, json=split)

    def rename_entity(
        self, entity_id: str, name: str | None = None, *, type: EntityType | None = None
    ) -> EntityDetail:
        """Correct an entity's name or type."""
        renaming = fields(Renaming(name=name, type=type))
        return self._call(EntityDetail, "context", "PATCH", entity_path(entity_id), json=renaming)

    def seed_profile(self, text: str, *, invented: bool = False) -> Seeded:
        """Keep the owner's profile as evergreen facts, in place of the one before."""
        profile = fields(Profile(text=text, invented=invented))
        return self._call(Seeded, "context", "PUT", "/v1/profile", json=profile)
