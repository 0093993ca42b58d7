"""Answering from facts. Each step of the answer is cited."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import PurePosixPath

from annie.core.dates.saying import when
from annie.core.settings import Settings
from annie.core.wire.chat import Citation
from annie.core.wire.entities import Fact, Source
from annie.core.wire.fields import Origin
from annie.core.wire.promises import PromiseEvidence
from annie.core.wire.segments import Segment
from annie.kernel.queue.job import Job

_Said = Segment | Source | PromiseEvidence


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
    return [cited(source, job.asked_at, settings, job.origin) for source in sources.values()]


def cited(
    said: Source | PromiseEvidence, now: datetime, settings: Settings, reader: Origin
) -> Citation:
    return Citation(
        id=said.segment,
        speaker=said.speaker,
        said_at=said.said_at,
        origin=said.origin,
        quote=said.quote,
        attribution=attribution(said, now, settings, reader),
    )


def attribution(said: _Said, now: datetime, settings: Settings, reader: Origin) -> str:
    who = said.speaker or _file_of(said) or "Someone"
    if said.is_owner or who.casefold() == settings.owner.casefold():
        who = "You" if reader == "owner" else settings.owner_name or "The owner"
    return f"{who}, {when(said.said_at, now, settings.zone)}"


def _file_of(said: _Said) -> str | None:
    """Imported or saved words that nobody is known to have said belong to their file."""
    match said.source.split(":", 2) if isinstance(said, Segment) else []:
        case ["import", kind, name] if kind != "omi":
            return f"From {PurePosixPath(name).name}"
        case ["saved", kind, title]:
            return f"From the saved {kind}" + f" “{title}”" * (kind not in ("text", "code"))
    return None
