"""Finding entities and facts."""

from collections.abc import Iterable

from annie.context.graph.directory import Directory
from annie.context.graph.facts import facts_of, fading, in_order
from annie.context.graph.history import FADED
from annie.context.graph.names import is_spelt_alike, parse_name
from annie.context.graph.quotes import recent_mentions
from annie.context.graph.references import parse_reference
from annie.context.graph.ties import ties_called
from annie.context.graph.view import View
from annie.core.clock import Clock
from annie.core.database import Pool
from annie.core.errors import Refused
from annie.core.relations import RELATIONS
from annie.core.settings import Settings
from annie.core.wire.entities import (
    OWNER,
    Entities,
    Entity,
    EntityDetail,
    EntityQuery,
    Fact,
    FactQuery,
    Facts,
    Link,
    Seen,
)
from annie.core.wire.fields import to_utc
from annie.core.words import fold

_SELF = frozenset(("i", "me", "myself"))


class Graph:
    def __init__(self, settings: Settings, clock: Clock, pool: Pool) -> None:
        self._settings = settings
        self._clock = clock
        self._pool = pool

    def view(self, seen: Seen | None = None) -> View:
        now = to_utc((seen and seen.now) or self._clock.now(), self._settings.zone)
        return View(self._pool, self._settings, now, seen.scope if seen else None)

    async def entities(self, query: EntityQuery) -> Entities:
        view, part = self.view(query), fold(query.q or "").strip()
        if query.called:
            ids = await entities_called(view, query.called)
        else:
            ids = [*await view.sounding_like([part], part), OWNER]
        found = [
            entity
            for entity in await view.entities(ids)
            if query.type in (None, entity.type)
            and not (query.unprompted and entity.score < FADED)
            and any(_matches(part, name) for name in (entity.name, *entity.aliases))
        ]
        found.sort(key=lambda one: (-round(one.score, 1), -one.mentions, one.name, one.id))
        return Entities(total=len(found), entities=query.cut_from(found))

    async def find(self, entity_id: str, view: View) -> Entity | None:
        """The id may be of one that was merged, or of a placeholder that has a name by now."""
        successor = await self._pool.fetchval(
            "SELECT successor FROM merges WHERE entity = $1", entity_id
        )
        return next(iter(await view.entities([successor or entity_id])), None)

    async def entity(self, entity_id: str, view: View) -> Entity:
        if found := await self.find(entity_id, view):
            return found
        raise Refused(404, "No entity has that id. List them with GET /v1/entities.")

    async def detail(self, entity_id: str, view: View) -> EntityDetail:
        entity = await self.entity(entity_id, view)
        facts = await facts_of(view, in_order(await view.spells([entity.id])))
        links = [_link(entity, fact) for fact in facts if fact.value_id and fact.state == "current"]
        recent = (await recent_mentions(view, [entity.id])).get(entity.id, [])
        return EntityDetail(**dict(entity), facts=facts, links=links, recent=recent)

    async def facts(self, query: FactQuery) -> Facts:
        view = self.view(query)
        if query.relation and query.relation not in RELATIONS:
            raise Refused(422, f"relation: it must be one of {', '.join(sorted(RELATIONS))}.")
        entities = [(await self.entity(query.entity, view)).id] if query.entity else None
        relations = [query.relation] if query.relation else list(RELATIONS)
        found = [
            spell
            for spell in await view.spells(entities, relations)
            if query.state in ("all", spell.state)
            and not (query.unprompted and fading(spell, view.now) < FADED)
        ]
        page = query.cut_from(in_order(found))
        return Facts(total=len(found), facts=await facts_of(view, page))


async def directory_of(view: View, names: Iterable[str]) -> Directory:
    near = await view.sounding_like(names)
    return Directory((await view.tallies(near)).values(), view.settings.owner)


async def entities_called(view: View, name: str) -> list[str]:
    """Every entity that the words may mean."""
    if fold(name) in _SELF:
        return [] if view.is_family else [OWNER]
    said = parse_reference(name)
    directory = await directory_of(view, filter(None, (name, said.noun, said.whose)))
    if called := directory.anything_called(name):
        return [tally.id for tally in called]
    keeper = directory.keeper_of(said)
    if said.whose and (keeper is None or (said.whose == "my" and view.is_family)):
        return []
    found = {
        tally.id
        for tally, known in directory.referred_to(said)
        if not said.whose or directory.keeper_of(known) == keeper
    }
    for spell in await view.spells([keeper], ties_called(said.noun)) if keeper else ():
        if spell.state == "current" and spell.best.subject == keeper and spell.best.object:
            found.add(spell.best.object)
    return sorted(found)


def _link(entity: Entity, fact: Fact) -> Link:
    is_out = fact.subject_id == entity.id
    return Link(
        id=(is_out and fact.value_id) or fact.subject_id,
        name=fact.value if is_out else fact.subject,
        relation=fact.relation,
        direction="out" if is_out else "in",
        fact=fact.id,
    )


def _matches(part: str, name: str) -> bool:
    asked, known = parse_name(part), parse_name(name)
    return part in fold(name) or all(
        any(is_spelt_alike(word, other) for other in known.words) for word in asked.words
    )
