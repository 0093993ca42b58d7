"""Facts as the API shows them."""

import re
from collections.abc import Sequence
from datetime import datetime

from annie.context.graph.history import Said, Spell, gist, score_of
from annie.context.graph.quotes import sources_of
from annie.context.graph.view import View
from annie.core.ids import derived_id
from annie.core.relations import RELATIONS
from annie.core.settings import UNNAMED_OWNER
from annie.core.wire.entities import OWNER, Fact, FactState, Source

_STATES: tuple[FactState, ...] = ("current", "note", "overruled", "outdated")
_MY = re.compile(r"^(?:my|our)\b", re.IGNORECASE)
_NEEDS_NO_ARTICLE = re.compile(r"^(?:an? |the |head |chief |[^a-z])| of ")
_SECOND_PERSON = {"is": "are", "has": "have", "does": "do", "studies": "study"}


def in_order(spells: Sequence[Spell]) -> list[Spell]:
    """Current facts first, and within each state the latest said."""
    latest_first = sorted(spells, key=lambda spell: spell.sources[-1].said_at, reverse=True)
    return sorted(latest_first, key=lambda spell: _STATES.index(spell.state))


def fading(spell: Spell, now: datetime) -> float:
    return score_of(spell.sources[-1].said_at, now, evergreen=spell.is_evergreen)


async def facts_of(view: View, spells: Sequence[Spell]) -> list[Fact]:
    await view.tallies({end for s in spells for end in (s.best.subject, s.best.object) if end})
    lenders = await sources_of(view, {one for spell in spells for one in spell.best.rests_on})
    return [_fact(view, spell, lenders) for spell in spells]


def sentence(relation: str, subject: str, value: str) -> str:
    """Either end may be "you". It keeps the case of its first word, which may be a name."""
    phrase = RELATIONS[relation].phrase
    if relation == "job" and not _NEEDS_NO_ARTICLE.search(value):
        value = f"{'an' if re.match('[aeio]|u[^nrsx]', value) else 'a'} {value}"
    if subject == UNNAMED_OWNER:
        phrase = phrase.replace("{subject}'s", "your").replace("of {subject}", "of yours")
    for end, name in (("subject", subject), ("value", value)):
        if name == UNNAMED_OWNER and (verb := re.match(rf"\{{{end}\}} (\w+)", phrase)):
            said = _SECOND_PERSON.get(verb[1], verb[1].removesuffix("s"))
            phrase = f"{{{end}}} {said}{phrase[verb.end() :]}"
    return phrase.format(subject=subject, value=value)


def capitalised(text: str) -> str:
    first = text.partition(" ")[0]
    return text[0].upper() + text[1:] if first.islower() else text


def _named(view: View, name: str) -> str:
    """The owner's "my sister", as Annie would say it."""
    return _MY.sub("the owner's" if view.is_family else "your", name)


def _fact(view: View, spell: Spell, lenders: dict[str, Source]) -> Fact:
    best, first, ended_by = spell.best, spell.sources[0], spell.ended_by
    subject = _named(view, view.name(best.subject))
    value = _named(view, view.name(best.object)) if best.object else best.value

    def local(moment: datetime) -> datetime:
        return moment.astimezone(view.settings.zone)

    def source(said: Said) -> Source:
        known = {name: getattr(said, name) for name in Source.model_fields}
        return Source(**known | {"said_at": local(said.said_at)})

    ends = [
        UNNAMED_OWNER if entity == OWNER and not view.is_family else name
        for entity, name in ((best.subject, subject), (best.object, value))
    ]
    return Fact(
        id=derived_id(first.segment, first.subject, first.relation, gist(first.value)),
        text=capitalised(sentence(best.relation, subject, value)),
        spoken=capitalised(sentence(best.relation, *ends)).removesuffix(".") + ".",
        subject=subject,
        subject_id=best.subject,
        relation=best.relation,
        value=value,
        value_id=best.object,
        state=spell.state,
        segment=best.segment,
        speaker=best.speaker,
        quote=best.quote,
        confidence=round(spell.confidence, 3),
        true_from=None if first.ended else local(first.true_from or first.said_at),
        true_until=ended_by and local(ended_by.true_from or ended_by.said_at),
        learned_at=local(min(said.learned_at for said in spell.sources)),
        sources=[source(said) for said in spell.sources],
        lent_by=[lenders[one] for one in best.rests_on if one in lenders],
        ended_by=ended_by and source(ended_by),
        scope="family" if all(said.is_family for said in spell.sources) else "private",
        score=fading(spell, view.now),
        evergreen=spell.is_evergreen,
    )
