"""What the owner's feeds have brought. They are strangers' words: listed, and never cited."""

import re
from collections import Counter
from datetime import timedelta
from urllib.parse import urlsplit

from annie.core.clients import ContextClient
from annie.core.dates.saying import day_gone
from annie.core.dates.walls import midnight
from annie.core.settings import Settings
from annie.core.wire.perceptions import ARTICLE, HYPOTHESIS, Perception, PerceptionQuery
from annie.core.wire.talk import TALK
from annie.kernel.intents.registry import Intent
from annie.kernel.queue.job import Job

_LISTED = 5
_LOOKED_AT = 200
_NEW = timedelta(days=3)
# Telegram would make commands and mentions of these.
_LIVE = re.compile(r"(?<![\w:/])[/@](?=\w)")

# "The feed" alone may be the hens'.
_FEEDS = r"(?:my feed|(?:(?:my|the|our|your) )?(?:feeds|rss|(?:rss|atom|news) (?:feeds?|reader)))"
_FORUM = r"(?:(?:the )?molt ?book(?: forum)?|the agents?(?:'s)? forum)"
_ABOUT = r"(?: (?:about|on|regarding|for|from|mentioning) (?P<topic>.+?))?"
_WHEN = r"(?: (?:(?P<today>today|this morning)|(?P<week>this week)|lately|recently|right now))?"
_NEWS = r"(?:news|headlines|articles|posts|updates|items|entries|stories)"
_ASKING = (
    r"(?:what'?s|what is|what was)(?: there)?"
    r"(?: new| up| happening| going on| the (?:latest|news))?"
    r"|what(?:'s| has| have| did)? (?:come|came|arrived|you (?:read|see|seen|find|found))(?: in)?"
    r"|(?:is |was )?(?:there )?(?:anything|something)(?: new| good| interesting| to read)?"
    rf"|(?:(?:is|are) there )?(?:any|the latest|latest|new)(?: new)?(?: {_NEWS})?"
    rf"|{_NEWS}|catch me up|update me"
    rf"|(?:show|give|read|get) me (?:the )?(?:latest|new|{_NEWS})(?: {_NEWS})?"
)
_FOLLOWED = (
    rf"(?:what|which) {_FEEDS} (?:do|am|are) (?:i|you|we) "
    rf"(?:follow(?:ing)?|have|read(?:ing)?|subscribed? to)|(?:list|what are) {_FEEDS}"
)
_NO_FEEDS = "I follow no feeds yet. Put their addresses in ANNIE_FEEDS, and run `annie up`."


def feed_intents(settings: Settings, context: ContextClient) -> list[Intent]:
    async def listed(kind: str, said: dict[str, str], job: Job) -> str:
        now, topic = job.asked_at.astimezone(settings.zone), said.get("topic") or None
        since = now - (timedelta(days=7) if said.get("week") else _NEW)
        if said.get("today"):
            since = midnight(now)
        query = PerceptionQuery(kind=kind, q=topic, limit=_LOOKED_AT)
        found = (await context.perceptions(query)).perceptions
        new = [one for one in found if one.at >= since]
        lines = [
            _LIVE.sub("", f"• {one.title} ({one.source}, {day_gone(one.at, now, settings.zone)})")
            + ("" if job.channel == TALK or not one.link else f"\n{one.link}")
            for one in _varied(new or found)[:_LISTED]
        ]
        if lines and not new:
            lines.insert(0, "Nothing new; these are the latest.")
        elif (more := len(new) - _LISTED) > 0:
            lines.append(f"And {'at least ' * (len(new) == _LOOKED_AT)}{more} more.")
        return "\n".join(lines)

    async def feeds(said: dict[str, str], job: Job) -> str:
        if lines := await listed(ARTICLE, said, job):
            return f"From your feeds:\n{lines}"
        if not settings.feeds:
            return _NO_FEEDS
        return f"Your feeds have had nothing{_on(said)} in the last 30 days."

    async def forum(said: dict[str, str], job: Job) -> str:
        if lines := await listed(HYPOTHESIS, said, job):
            return f"What other agents claim, none of it checked:\n{lines}"
        if not settings.moltbook:
            return "I don't read Moltbook. With ANNIE_MOLTBOOK=on I would, at night."
        return f"I have read nothing{_on(said)} on Moltbook yet."

    async def followed(_said: dict[str, str], _job: Job) -> str:
        """By host alone: the rest of an address can be a secret."""
        hosts = [str(urlsplit(address).hostname) for address in settings.feeds.split()]
        numbered = (f"{number}. {host}" for number, host in enumerate(hosts, 1))
        return "\n".join(["I follow these, from ANNIE_FEEDS:", *numbered]) if hosts else _NO_FEEDS

    return [
        Intent("feeds_followed", [_FOLLOWED], followed),
        Intent("feeds_new", [*_phrases(_FEEDS), r"(?:my )?feeds"], feeds),
        Intent("forum_new", _phrases(_FORUM), forum),
    ]


def _phrases(place: str) -> list[str]:
    asking = rf"(?:(?:tell|show) me )?(?:{_ASKING})"
    return [
        rf"{asking} (?:in|on|from|with) {place}{_ABOUT}{_WHEN}",
        rf"{asking}{_ABOUT} (?:in|on|from) {place}{_WHEN}",
        rf"(?:show|read|check|search|open|summari[sz]e)(?: me)? {place}{_ABOUT}{_WHEN}",
        rf"what (?:do|does|did|are|is) {place} (?:say|saying|have){_ABOUT}{_WHEN}",
    ]


def _on(said: dict[str, str]) -> str:
    return f" about “{topic}”" if (topic := said.get("topic")) else ""


def _varied(newest_first: list[Perception]) -> list[Perception]:
    """Each source's newest before any source's second, so that a busy one hides no other."""
    counts: Counter[str] = Counter()
    turns = {}
    for one in newest_first:
        turns[one.id] = counts[one.source]
        counts[one.source] += 1
    return sorted(newest_first, key=lambda one: turns[one.id])
