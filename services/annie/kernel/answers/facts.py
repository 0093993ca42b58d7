"""Answering from facts. Each step of the answer is cited."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from annie.core.dates.saying import when
from annie.core.settings import UNNAMED_OWNER, Settings
from annie.core.wire.chat import Citation
from annie.core.wire.entities import Fact, Source
from annie.core.wire.segments import Segment
from annie.kernel.queue.job import Job


def best_sources(facts: Sequence[Fact]) -> list[Source]:
    """One for each fact, with no repeats."""
    best = (next(s for s in fact.sources if s.segment == fact.segment) for fact in facts)
    return list({source.segment: source for source in best}.values())


def citations_for(facts: Sequence[Fact], job: Job, settings: Settings) -> list[Citation]:
    """Those of `best_sources`, then the speech that lent them a name or a meaning."""
    sources = {source.segment: source for source in best_sources(facts)}
    for fact in facts:
        for lender in fact.lent_by:
            sources.setdefault(lender.segment, lender)
    return [
        Citation(
            id=source.segment,
            speaker=source.speaker,
            said_at=source.said_at,
            origin=source.origin,
            quote=source.quote,
            attribution=attribution(source, job, settings),
        )
        for source in sources.values()
    ]


def attribution(said: Segment | Source, job: Job, settings: Settings) -> str:
    who = said.speaker or _file_of(said) or "Someone"
    if said.is_owner or who.casefold() == settings.owner.casefold():
        named = settings.owner if settings.owner != UNNAMED_OWNER else "The owner"
        who = "You" if job.origin == "owner" else named
    return f"{who}, {when(said.said_at, job.asked_at, settings.zone)}"


def _file_of(said: Segment | Source) -> str | None:
    """Imported words that nobody is known to have said belong to their file."""
    match said.source.split(":", 2) if isinstance(said, Segment) else []:
        case ["import", kind, name] if kind != "omi":
            return f"From {PurePosixPath(name).name}"
    return None
