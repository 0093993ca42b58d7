"""Choosing the words that an answer rests on."""

from dataclasses import dataclass

from annie.core.clients import ContextClient
from annie.core.settings import UNNAMED_OWNER, Settings
from annie.core.wire.chat import Citation, Confidence
from annie.core.wire.search import Found, SearchQuery
from annie.core.words import FUNCTION_WORDS, folded_words, sentence_spans
from annie.kernel.answers.times import when
from annie.kernel.queue.job import Job

_SURE = 0.8
_UNSURE = 0.5
_MOST_CITED = 3
_NEARLY_AS_GOOD = 0.1
_LONGEST_QUOTE = 600


@dataclass(frozen=True)
class Evidence:
    confidence: Confidence
    citations: list[Citation]


async def gather_evidence(
    context: ContextClient, job: Job, question: str, settings: Settings
) -> Evidence:
    scope = None if job.origin == "owner" else "family"
    query = SearchQuery(q=question, limit=_MOST_CITED, scope=scope, now=job.asked_at)
    results = (await context.search(query)).results
    best = max((found.confidence for found in results), default=0)
    if best < _UNSURE:
        return Evidence("unknown", [])
    cited = [found for found in results if found.confidence >= max(best - _NEARLY_AS_GOOD, _UNSURE)]
    return Evidence(
        "sure" if best >= _SURE else "unsure",
        [_citation(found, question, job, settings) for found in cited],
    )


def _citation(found: Found, question: str, job: Job, settings: Settings) -> Citation:
    who = found.speaker or "Someone"
    if found.is_owner or who.casefold() == settings.owner.casefold():
        named = settings.owner if settings.owner != UNNAMED_OWNER else "The owner"
        who = "You" if job.origin == "owner" else named
    return Citation(
        id=found.id,
        speaker=found.speaker,
        said_at=found.said_at,
        quote=_excerpt(found.text, question),
        attribution=f"{who}, {when(found.said_at, job.asked_at, settings.zone)}",
    )


def _excerpt(text: str, question: str) -> str:
    """Of a long segment, the stretch that starts at the sentence nearest the question."""
    if len(text) <= _LONGEST_QUOTE:
        return text
    asked = set(folded_words(question)) - FUNCTION_WORDS
    spans = sentence_spans(text)
    start, _ = max(spans, key=lambda span: len(asked & set(folded_words(text[slice(*span)]))))
    ends = [end for _, end in spans if start < end <= start + _LONGEST_QUOTE]
    return text[start : max(ends, default=start + _LONGEST_QUOTE)].strip()
