"""Choosing the words that an answer rests on."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import takewhile

from annie.core.clients import ContextClient
from annie.core.listening.keeping import REQUEST_DRIFT
from annie.core.relations import RELATIONS
from annie.core.settings import Settings
from annie.core.wire.chat import Citation, Confidence
from annie.core.wire.entities import FactAnswer
from annie.core.wire.search import Found, SearchQuery, SearchResults
from annie.core.wire.segments import Segment
from annie.core.words import (
    folded_text,
    folded_words,
    sentence_spans,
    telling_words,
)
from annie.kernel.answers.facts import attribution, citations_for
from annie.kernel.queue.job import Job

_SURE = 0.8
_UNSURE = 0.5
MOST_CITED = 3
# Scores are log-odds: these are about a fifteenth and a half as likely as the best.
_WORTH_CITING = 2.7
_WORTH_QUOTING = 0.7
_LONGEST_QUOTE = 600
_THE_SAME_WORDS = 0.8


@dataclass(frozen=True)
class Evidence:
    confidence: Confidence
    citations: list[Citation]
    """Best first."""
    quoted: int | None = None
    """How many of them are strong enough to say aloud; all, if None."""
    replaced: Citation | None = None
    """The earlier statement that the first citation changed. It is among the citations."""
    overview: bool = False
    """The citations sample a period's conversations, in the order they were said."""
    statement: str = ""
    """What the facts say, when the citations are theirs."""


async def gather_evidence(
    context: ContextClient, job: Job, question: str, settings: Settings
) -> Evidence:
    scope = None if job.origin == "owner" else "family"
    query = SearchQuery(q=question, limit=MOST_CITED, scope=scope, now=job.asked_at)
    found = await context.search(query)
    if job.is_overheard:
        others = [one for one in found.results if not _is_the_question(one, question, job)]
        found = found.model_copy(update={"results": others})
    if found.answer and _facts_do_better(found, found.answer):
        steps = citations_for(found.facts, job, settings)
        steps += [citation_of(one, question, job, settings) for one in _may_add(found, steps)]
        return Evidence(
            "sure" if found.answer.sure else "unsure", steps, statement=found.answer.text
        )
    if not found.results or found.results[0].confidence < _UNSURE:
        return Evidence("unknown", [])
    best, *others = found.results
    confidence: Confidence = "sure" if best.confidence >= _SURE else "unsure"

    def cited(*segments: Segment) -> list[Citation]:
        return [citation_of(segment, question, job, settings) for segment in segments]

    if found.overview:
        in_order = sorted(found.results, key=lambda one: one.said_at)
        return Evidence(confidence, cited(*in_order), overview=True)
    if best.replaces:
        new, old = cited(best, best.replaces)
        return Evidence(confidence, [new, old], quoted=1, replaced=old)
    close = [one for one in others if best.score - one.score <= _WORTH_CITING]
    strong = takewhile(
        lambda one: best.score - one.score <= _WORTH_QUOTING and one.confidence >= _UNSURE, close
    )
    return Evidence(confidence, cited(best, *close), quoted=1 + len(list(strong)))


def _is_the_question(found: Found, question: str, job: Job) -> bool:
    """A route that cannot tell whose voice it was may have stored it as ordinary speech."""
    asked, said = (folded_text(text) for text in (question, found.text))
    is_near = abs(found.said_at - job.said_at) <= REQUEST_DRIFT
    return is_near and SequenceMatcher(None, asked, said).ratio() >= _THE_SAME_WORDS


def _facts_do_better(found: SearchResults, answer: FactAnswer) -> bool:
    if not found.results:
        return True
    best, [fact, *steps] = found.results[0], found.facts
    # Search also says what the same words replaced.
    if best.replaces and best.confidence >= _SURE and best.id == fact.segment and not steps:
        return False
    # One segment seldom answers a question that crosses several links.
    return answer.sure or len(steps) > 1 or best.confidence < (_SURE if steps else _UNSURE)


def _may_add(found: SearchResults, cited: list[Citation]) -> list[Found]:
    """What someone likes or plays is a list, and not all of it may have become facts."""
    relation, *others = {fact.relation for fact in found.facts}
    if others or RELATIONS[relation].single:
        return []
    ids = {citation.id for citation in cited}
    return [one for one in found.results if one.confidence >= _SURE and one.id not in ids]


def citation_of(found: Segment, question: str, job: Job, settings: Settings) -> Citation:
    return Citation(
        id=found.id,
        speaker=found.speaker,
        said_at=found.said_at,
        origin=found.origin,
        quote=_excerpt(found.text, question),
        attribution=attribution(found, job.asked_at, settings, job.origin),
    )


def _excerpt(text: str, question: str) -> str:
    """Of a long segment, the stretch that starts at the sentence nearest the question."""
    if len(text) <= _LONGEST_QUOTE:
        return text
    asked = telling_words(question)
    spans = sentence_spans(text)
    start, _ = max(spans, key=lambda span: len(asked & set(folded_words(text[slice(*span)]))))
    ends = [end for _, end in spans if start < end <= start + _LONGEST_QUOTE]
    return text[start : max(ends, default=start + _LONGEST_QUOTE)].strip()
