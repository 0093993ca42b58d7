"""What she writes when she reaches out. Code writes it, from words that were really said."""

import html
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from annie.core.dates.saying import day_gone
from annie.core.promise_wording import buttons_for
from annie.core.prose.candour import presses
from annie.core.prose.tact import is_sayable
from annie.core.voices import short_name
from annie.core.wire.fields import MAX_PAGE
from annie.core.wire.messages import Draft, Message
from annie.core.wire.perceptions import ARTICLE
from annie.core.wire.promises import PromiseQuery
from annie.core.wire.search import SearchQuery
from annie.core.wire.temper import CYCLE, Opening
from annie.core.words import capital, folded_text
from annie.worker.cycle.echoes import is_echo
from annie.worker.cycle.plans import CALLED_OFF, plan_in
from annie.worker.cycle.sources.loops import is_for_a_nudge
from annie.worker.cycle.sources.world import ARTICLE_KEEPS, lately
from annie.worker.cycle.tact import LONGEST_QUOTE, Quotable, is_light_promise, quotable
from annie.worker.cycle.wording import closing
from annie.worker.nudges.doubts import is_unwelcome
from annie.worker.reflection.talks import may_be_named
from annie.worker.routines.occasion import Occasion
from annie.worker.wonder.feeds import articles
from annie.worker.wonder.finds import plain

_REMEMBERED_DAYS = 120
_KEEPS_MINUTES = 15
_FRESH_IN_MIND = timedelta(hours=12)
_BETWEEN_MERE_ARTICLES = timedelta(days=3)


@dataclass(frozen=True)
class _Matter:
    form: str
    text: str
    cited: Sequence[str] = ()
    name: str | None = None
    """Somebody to point the owner towards."""
    name_from: Sequence[str] = ()
    promise: str | None = None
    link: str = ""


async def letter(occasion: Occasion, openings: Sequence[Opening]) -> Draft | None:
    """About the first that still holds, is fit to raise, and has not been raised."""
    sent = await occasion.sent(CYCLE, _REMEMBERED_DAYS)
    quoted = {segment for message in sent for segment in message.tags.get("quotes", "").split("\n")}
    for opening in openings:
        if not (matter := await _FORMS[opening.form](occasion, opening, sent)):
            continue
        if not quoted.isdisjoint(matter.cited) or any(matter.text in one.text for one in sent):
            continue
        its_id, end = closing(matter.form, matter.name, [m.tags.get("closing", "") for m in sent])
        if presses(text := "\n".join(filter(None, (matter.text, end, matter.link)))):
            continue
        tags = {"cycle": occasion.key, "opening": opening.key, "reason": opening.reason}
        return Draft(
            key=opening.key,
            text=text,
            cited=[*matter.cited, *matter.name_from],
            items=[matter.promise] if matter.promise else [],
            buttons=buttons_for(matter.promise) if matter.promise else [],
            tags=tags | {"closing": its_id, "quotes": "\n".join(matter.cited)},
            keeps_minutes=_KEEPS_MINUTES,
        )
    return None


async def _promise(occasion: Occasion, opening: Opening, _: Sequence[Message]) -> _Matter | None:
    found = [one for one in await occasion.promises(PromiseQuery()) if one.id == opening.subject]
    if not found or not (promise := found[0]).urgency or not is_light_promise(promise):
        return None
    is_owners = promise.direction == "by_owner"
    if is_for_a_nudge(promise, occasion) or (promise.due and not (is_owners or promise.overdue)):
        return None
    raised = [
        *await occasion.sent("heartbeat", _REMEMBERED_DAYS),
        *await occasion.sent("briefing", 1),
    ]
    if occasion.now - promise.changed_at < _FRESH_IN_MIND or any(
        promise.id in one.items for one in raised
    ):
        return None
    said = await quotable(occasion, promise.segment)
    if said is None or await is_unwelcome(promise, occasion):
        return None
    name = _inert(short_name(promise.with_)) if promise.with_ else None
    if promise.with_ and not may_be_named(promise.with_):
        return None
    who, day = "you" if is_owners else name or "someone", _day(occasion, said)
    text = f"{capital(day)} {who} said {'you' if is_owners else 'they'}'d {_inert(promise.what)}."
    form = "owed_by" if is_owners else "owed_to"
    return _Matter(form, text, promise.rests_on, name, promise=promise.id)


async def _plan(occasion: Occasion, opening: Opening, _: Sequence[Message]) -> _Matter | None:
    if not (said := await _owners(occasion, opening.subject)):
        return None
    now, said_at = occasion.now, said.segment.said_at.astimezone(occasion.settings.zone)
    if (plan := plan_in(said.segment.text, said_at)) is None or now < plan.over_at:
        return None
    query = SearchQuery(q=plan.event, since=said_at + timedelta(seconds=1), until=now, now=now)
    for later in (await occasion.context.search(query)).results:
        is_news = later.said_at.date() >= plan.over_at.date() or CALLED_OFF.search(later.text)
        if is_news and plan.event in folded_text(later.text):
            return None  # She has heard how it went, or that it is off.
    return _about("plan", capital(_you_said(occasion, said)), said)


async def _echo(occasion: Occasion, opening: Opening, _: Sequence[Message]) -> _Matter | None:
    new, old = await _owners(occasion, opening.subject), await _owners(occasion, opening.echo)
    if not (new and old and is_echo(new.segment.text, old.segment.text)):
        return None
    if old.company and new.company and old.company.voice == new.company.voice:
        old = Quotable(old.segment, None)  # They have heard both.
    text = f"{capital(_you_said(occasion, new))}\nIt brought back what {_recalled(occasion, old)}"
    return _about("echo", text, old, new.segment.id)


async def _article(occasion: Occasion, opening: Opening, sent: Sequence[Message]) -> _Matter | None:
    old = await _owners(occasion, opening.echo)
    if old and any(old.segment.id in one.cited for one in sent):
        old = None
    last = next((one.at for one in sent if one.tags.get("reason") == "article"), None)
    if not old and last and occasion.now - last < _BETWEEN_MERE_ARTICLES:
        return None  # The owner has a feed reader for that.
    entries = await lately(occasion, ARTICLE, ARTICLE_KEEPS, MAX_PAGE)
    if not (finds := articles([one for one in entries if one.id == opening.subject])):
        return None
    find, told = finds[0], [*sent, *await occasion.sent("wonder", 7)]
    if not is_sayable(find.title, is_weekend=False) or any(find.title in one.text for one in told):
        return None
    text = f"{find.source or 'A feed'} has a piece called “{find.title}”."
    if old is None:
        return _Matter("article", text, link=find.link)
    text += f"\nIt made me think of what {_recalled(occasion, old)}"
    return _about("article", text, old, link=find.link)


async def _owners(occasion: Occasion, segment_id: str | None) -> Quotable | None:
    said = await quotable(occasion, segment_id) if segment_id else None
    return said if said and said.segment.is_owner else None


def _about(form: str, text: str, said: Quotable, *also: str, link: str = "") -> _Matter:
    name, source = (_inert(who.name), [who.segment]) if (who := said.company) else (None, [])
    return _Matter(form, text, [said.segment.id, *also], name, source, link=link)


def _you_said(occasion: Occasion, said: Quotable) -> str:
    return f"{_day(occasion, said)} you said: “{_inert(said.segment.text)}”"


def _recalled(occasion: Occasion, said: Quotable) -> str:
    return f"you said {_day(occasion, said)}: “{_inert(said.segment.text)}”"


def _day(occasion: Occasion, said: Quotable) -> str:
    return day_gone(said.segment.said_at, occasion.now, occasion.settings.zone)


def _inert(text: str) -> str:
    """With nothing that a channel would make a link, a command or a style of."""
    return plain(html.escape(text), LONGEST_QUOTE)


_FORMS: dict[str, Callable[[Occasion, Opening, Sequence[Message]], Awaitable[_Matter | None]]] = {
    "promise": _promise,
    "plan": _plan,
    "echo": _echo,
    "article": _article,
}
