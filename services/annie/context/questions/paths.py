"""Following a question's path through the facts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from annie.context.graph.history import Spell, gist
from annie.context.graph.lookup import directory_of, entities_called
from annie.context.graph.references import Reference
from annie.context.graph.ties import TIES, ties_called
from annie.context.graph.view import View
from annie.context.questions.grammar import Called, Hop, Phrase, Words
from annie.context.questions.vocabulary import Edge, forms, noun_edges, relations_asked_by
from annie.core.wire.entities import OWNER
from annie.core.words import folded_words

_ANYTHING = frozenset(("person", "people", "one", "man", "woman", "guy", "lady", "thing", "place"))
_VENUES = frozenset(("restaurant", "cafe", "hotel", "bar", "shop", "city", "town", "country"))
_MOST_PATHS = 20


@dataclass(frozen=True)
class Path:
    end: str | None
    """None where it ends in words that are no entity."""
    steps: tuple[Spell, ...] = ()
    """The last one taken comes first."""
    is_exact: bool = True


async def follow(view: View, phrase: Phrase) -> list[Path]:
    if isinstance(phrase, Called):
        return await _called(view, phrase.words)
    starts = await follow(view, phrase.start)
    paths = await _hop(view, starts, phrase)
    if isinstance(phrase.start, Called) and (not paths or phrase.start.words[0] == "the"):
        by_value = await _by_value(view, phrase.start.words, phrase)
        taken = {(path.end, path.steps[0].best.segment) for path in paths}
        paths += [one for one in by_value if (one.end, one.steps[0].best.segment) not in taken]
    if not paths and phrase.noun:
        paths = await _placeholders(view, starts, phrase.noun)
    if paths and phrase.kind:
        paths = await _of_kind(view, paths, phrase.kind)
    return ([path for path in paths if path.is_exact] or paths)[:_MOST_PATHS]


async def _called(view: View, words: Words) -> list[Path]:
    ids = await entities_called(view, " ".join(words))
    paths = [Path(view.root(entity), is_exact=len(ids) == 1) for entity in ids]
    if words[0] == "the" and not view.is_family:  # "The dentist" is the owner's, or has that job.
        ties = tuple(map(Edge, ties_called(" ".join(words[1:]))))
        paths += await _hop(view, [Path(OWNER)], Hop(Called(words), ties))
        paths += await _by_value(view, words[1:], Hop(Called(words), (Edge("job", False),)))
    return paths


async def _hop(view: View, starts: Sequence[Path], hop: Hop) -> list[Path]:
    by_end = {start.end: start for start in reversed(starts) if start.end}
    if not (by_end and hop.edges):
        return []
    spells = await view.spells(by_end, {edge.relation for edge in hop.edges})
    paths = []
    for spell in _holding(spells, hop):
        said = spell.best
        for edge in hop.edges:
            near, far = (said.subject, said.object)[:: 1 if edge.is_forward else -1]
            if edge.relation == said.relation and near and (start := by_end.get(near)):
                paths.append(Path(far, (spell, *start.steps), start.is_exact and edge.is_exact))
    return paths


async def _by_value(view: View, words: Words, hop: Hop) -> list[Path]:
    """Back from words that name no entity: "allergic to *nuts*", "recommended *the bistro*"."""
    relations = {edge.relation for edge in hop.edges if not edge.is_forward} - TIES
    if not relations:
        return []
    is_described, asked = words[0] == "the", gist(" ".join(words)).split()
    is_venue = is_described and words[-1] in _VENUES
    subjects = await _subjects_of(view, relations, [] if is_venue else asked)
    spells = _holding(await view.spells(subjects, relations), hop) if subjects else []
    paths = [
        Path(spell.best.subject, (spell,))
        for spell in spells
        if _says(spell.best.value, words) or (is_described and _quotes(spell, words))
    ]
    if paths or not is_venue:
        return paths
    places = await _places(view, [spell.best.object for spell in spells])
    return [Path(s.best.subject, (s,), is_exact=False) for s in spells if s.best.object in places]


async def _subjects_of(view: View, relations: set[str], words: Sequence[str]) -> list[str]:
    """Those of the latest claims that have all the words, or longer ones."""
    rows = await view.pool.fetch(
        f"SELECT subject FROM {view.claims} WHERE relation = ANY($1) "
        "AND lower(value || ' ' || quote) LIKE ALL($2) "
        "GROUP BY subject ORDER BY max(learned_at) DESC LIMIT $3",
        *(relations, [f"%{word}%" for word in words], _MOST_PATHS),
    )
    return [row["subject"] for row in rows]


async def _placeholders(view: View, starts: Sequence[Path], noun: Words) -> list[Path]:
    """Something may be known of "my sister" before her name is."""
    said = Reference(" ".join(noun))
    directory = await directory_of(view, [said.noun])
    known = directory.referred_to(said)
    directory = await directory_of(view, [one.whose for _, one in known if one.whose])
    return [
        replace(start, end=tally.id)
        for tally, reference in known
        for start in starts
        if start.end and directory.keeper_of(reference) == start.end
    ]


async def _of_kind(view: View, paths: list[Path], kind: Words) -> list[Path]:
    ends = [path.end for path in paths if path.end]
    ties = {edge.relation for edge in noun_edges(kind) if edge.is_exact} & TIES
    proofs = [s for s in await view.spells(ends, {*ties, "job"}) if s.state == "current"]
    tallies = await view.tallies(ends)
    kept = []
    for path in paths:
        step = path.steps[0]
        names = tallies[path.end].names() if path.end in tallies else [step.best.value]
        proof = next((spell for spell in proofs if _proves(spell, path.end, kind)), None)
        if proof:
            kept.append(replace(path, steps=(*path.steps, proof)))
        elif (
            kind[-1] in _ANYTHING
            or step.best.relation in relations_asked_by(kind[-1])
            or any(_says(name, kind) for name in names)
            or (path.end == step.best.object and _quotes(step, kind))
        ):
            kept.append(path)
        elif ties or (kind[-1] in _VENUES and await _places(view, [path.end])):
            kept.append(replace(path, is_exact=False))
    return kept


def _proves(spell: Spell, entity: str | None, kind: Words) -> bool:
    said = spell.best
    if said.relation == "job":
        return said.subject == entity and _says(said.value, kind)
    return any(
        edge.relation == said.relation
        and (said.object if edge.is_forward else said.subject) == entity
        for edge in noun_edges(kind)
        if edge.is_exact
    )


async def _places(view: View, entities: Iterable[str | None]) -> set[str]:
    tallies = await view.tallies([entity for entity in entities if entity])
    return {one for one, tally in tallies.items() if tally.type in ("place", "organisation")}


def _holding(spells: Sequence[Spell], hop: Hop) -> list[Spell]:
    """The latest first."""
    state = "outdated" if hop.is_past else "current"
    return [spell for spell in reversed(spells) if spell.state == state]


def _quotes(spell: Spell, words: Words) -> bool:
    return any(_says(said.quote, words) for said in spell.sources)


def _says(text: str, words: Words) -> bool:
    said = {form for word in folded_words(text) for form in forms(word)}
    return all(word == "the" or not said.isdisjoint(forms(word)) for word in words)
