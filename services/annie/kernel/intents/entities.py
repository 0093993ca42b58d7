"""Asking what she knows of someone, and telling her who is who."""

from annie.core.clients import ContextClient
from annie.core.errors import Refused
from annie.core.settings import Settings
from annie.core.wire.entities import Entity, EntityQuery, Fact, FactQuery, Split
from annie.core.words import fold
from annie.kernel.answers.facts import best_sources, citations_for
from annie.kernel.intents.registry import Intent, Reply
from annie.kernel.queue.job import Job

_MOST_TOLD = 8
_NAME = r"(?P<name>\S+(?: \S+){0,3}?)"
_PAIR = rf"{_NAME} and (?P<other>\S+(?: \S+){{0,3}}?) are"
_THING = "(?: (?:person|people|places?|company|companies|things?))?"
_ABOUT = [
    rf"what (?:do you (?:know|remember)|have you (?:heard|learn(?:ed|t))) about {_NAME}",
    rf"tell me (?:what you know |everything |all )?about {_NAME}",
    rf"who(?: is|'s) (?!my |our |the |.*'s ){_NAME}",
]


def entity_intents(settings: Settings, context: ContextClient) -> list[Intent]:
    async def describe(said: dict[str, str], job: Job) -> Reply | None:
        seen = {"scope": None if job.origin == "owner" else "family", "now": job.asked_at}
        query = EntityQuery.model_validate(seen | {"called": said["name"]})
        called = (await context.entities(query)).entities
        known = [
            await context.facts(FactQuery.model_validate(seen | {"entity": entity.id}))
            for entity in called[:_MOST_TOLD]
        ]
        facts = sorted((fact for some in known for fact in some.facts), key=_weight)[:_MOST_TOLD]
        if not facts:
            return None  # What was said may still be found.
        citations = citations_for(facts, job, settings)
        lines = [" ".join(fact.spoken for fact in facts)]
        if untold := sum(some.total for some in known) - len(facts):
            lines.append(f"I know {untold:,} more, which `annie entities show` lists.")
        lines += [citation.line() for citation in citations[: len(best_sources(facts))]]
        return Reply("\n".join(lines), citations, confidence="sure")

    async def both(said: dict[str, str]) -> list[Entity] | None:
        found = [await context.entities(EntityQuery(called=said[key])) for key in ("name", "other")]
        is_clear = all(some.total == 1 for some in found)
        return [some.entities[0] for some in found] if is_clear else None

    async def merge(said: dict[str, str], job: Job) -> str | None:
        if "?" in job.message or not (pair := await both(said)):
            return None
        kept, other = sorted(pair, key=lambda one: -one.mentions)
        if fold(other.name).startswith(fold(kept.name)):  # "Melanie", not "Mel".
            kept, other = other, kept
        merged = await context.merge(other.id, kept.id)
        also = f", also known as {', '.join(merged.aliases)}" * bool(merged.aliases)
        return f"They are one now: {merged.name}{also}."

    async def split(said: dict[str, str], job: Job) -> str | None:
        if "?" in job.message or not (pair := await both(said)):
            return None
        one, other = pair
        if one.id == other.id:
            alias = said["name"] if fold(one.name).startswith(said["other"]) else said["other"]
            try:
                other = await context.split(one.id, Split(aliases=[alias]))
            except Refused:
                return "I can't tell their mentions apart by name. See `annie entities split`."
        return f"I keep {other.name} apart."

    return [
        Intent("entity_about", _ABOUT, describe, origins=("owner", "family")),
        Intent("entity_merge", [rf"{_PAIR} (?:one and )?the same{_THING}"], merge),
        Intent("entity_split", [rf"{_PAIR} (?:(?:two )?different|not the same){_THING}"], split),
    ]


def _weight(fact: Fact) -> tuple[float, int]:
    return -round(fact.score, 1), -len(fact.sources)
