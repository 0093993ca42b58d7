"""The facts that a search brings back, and what they say to its question."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from annie.context.graph.facts import facts_of, in_order
from annie.context.graph.history import Spell
from annie.context.graph.lookup import directory_of
from annie.context.graph.view import View
from annie.context.questions.grammar import readings
from annie.context.questions.paths import Path, follow
from annie.context.questions.vocabulary import relations_asked_by
from annie.core.relations import RELATIONS
from annie.core.wire.entities import OWNER, Fact, FactAnswer
from annie.core.wire.search import Found, SearchQuery
from annie.core.words import FUNCTION_WORDS, folded_words, telling_words

_MOST_ANSWERS = 6
_MOST_RIVALS = 3
_MOST_FACTS = 10
_MOST_WORDS = 40
_LONGEST_NAME = 3
_SURE = 0.8
_UNSURE = 0.5
_PLANS = frozenset(("date", "time", "venue", "cost"))


@dataclass(frozen=True)
class Known:
    facts: list[Fact] = field(default_factory=list)
    answer: FactAnswer | None = None

    def checked_against(self, results: Sequence[Found]) -> FactAnswer | None:
        """Speech that answers well and is newer than the fact may be a change that she missed."""
        if not (self.answer and RELATIONS[(fact := self.facts[0]).relation].single):
            return self.answer
        cited = {source.segment for one in self.facts for source in one.sources}
        is_owners = any(source.origin == "owner" for source in fact.sources)
        is_doubted = any(
            found.id not in cited
            and found.said_at > fact.sources[-1].said_at
            and (found.origin == "owner" or not is_owners)
            and _may_change(fact, found)
            for found in results[:_MOST_RIVALS]
        )
        return self.answer.model_copy(update={"sure": False}) if is_doubted else self.answer


def _may_change(fact: Fact, found: Found) -> bool:
    if found.replaces and found.replaces.id in {source.segment for source in fact.sources}:
        return True
    if fact.relation in _PLANS:  # They change often, and in words that no rule foresees.
        return found.confidence >= _UNSURE
    said = {word.removesuffix("'s") for word in folded_words(found.text)}
    about = said | set(folded_words(found.speaker or "") if said & {"i", "i'm", "i've"} else ())
    return (
        found.confidence >= _SURE
        and not about.isdisjoint(telling_words(fact.subject))
        and any(fact.relation in relations_asked_by(word) for word in said)
    )


async def known_of(view: View, query: SearchQuery) -> Known:
    if query.offset:
        return Known()
    for reading in () if query.since or query.until else readings(query.q):
        if paths := await _telling(view, await follow(view, reading), reading.noun):
            return await _answered(view, paths[:_MOST_ANSWERS])
    since, until = query.bounds(view.settings.zone)
    spells = [
        spell
        for spell in await _related(view, query.q)
        if spell.state == "current" and any(since <= s.said_at < until for s in spell.sources)
    ]
    return Known(await facts_of(view, in_order(spells)[:_MOST_FACTS]))


async def _telling(view: View, paths: list[Path], noun: Sequence[str]) -> list[Path]:
    """That your sister is "your sister" answers nothing."""
    tallies = await view.tallies([path.end for path in paths if path.end])
    return [
        path
        for path in paths
        if path.steps and not (noun and path.end in tallies and not tallies[path.end].is_named)
    ]


async def _answered(view: View, paths: list[Path]) -> Known:
    steps = [path.steps[0] for path in paths] + [step for p in paths for step in p.steps[1:]]
    facts = list({fact.id: fact for fact in await facts_of(view, steps)}.values())
    is_exact = all(path.is_exact for path in paths)
    return Known(facts, FactAnswer(text=" ".join(map(_said, facts)), sure=is_exact))


def _said(fact: Fact) -> str:
    if fact.true_until is None:
        return fact.spoken
    return f"No longer so, since {fact.true_until.day} {fact.true_until:%B %Y}: {fact.spoken}"


async def _related(view: View, question: str) -> list[Spell]:
    """Of whoever it names: the relations that it asks for, or all if it is nothing but a name."""
    asked = folded_words(question[: _MOST_WORDS * 20])[:_MOST_WORDS]
    words = [word.removesuffix("'s") for word in asked if word not in FUNCTION_WORDS]
    relations = {relation for word in words for relation in relations_asked_by(word)}
    if not (relations or 0 < len(words) <= _LONGEST_NAME):
        return []
    spans = [
        range(start, start + length)
        for length in range(_LONGEST_NAME, 0, -1)
        for start in range(len(words) - length + 1)
    ]
    directory = await directory_of(view, words)
    named: set[str] = set()
    unmatched = set(range(len(words)))
    for span in spans:
        name = " ".join(words[span.start : span.stop])
        if unmatched.issuperset(span) and (called := directory.anything_called(name)):
            named |= {tally.id for tally in called}
            unmatched -= set(span)
    if not (named or view.is_family) and {"i", "my", "me"} & set(asked):
        named = {OWNER}
    if not named or (unmatched and not relations):
        return []
    return await view.spells(named, relations if unmatched else RELATIONS)
