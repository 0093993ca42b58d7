"""The hour, the weather, and what the owner's feeds have brought."""

from datetime import timedelta

from annie.core.ids import derived_id
from annie.core.wire.perceptions import ARTICLE, NewPerception, Perception, PerceptionQuery
from annie.core.wire.temper import Opening, Stir
from annie.worker.briefing.weather import weather
from annie.worker.cycle.picture import Percept
from annie.worker.nudges.experience import part_of
from annie.worker.routines.occasion import Occasion
from annie.worker.wonder.feeds import articles
from annie.worker.wonder.tone import is_pleasant

ARTICLE_KEEPS = timedelta(hours=36)
_WAKING_HOURS = range(6, 22)
_FORECAST_HOURS = range(6, 20)
_FORECAST_KEEPS = timedelta(hours=4)
_MOST_ARTICLES = 8


async def hour(occasion: Occasion) -> list[Percept]:
    now = occasion.now
    part = part_of(now) if now.hour in _WAKING_HOURS else "night"
    return [Percept("time", f"It is {now:%A} {part}.")]


async def sky(occasion: Occasion) -> list[Percept]:
    """The forecast is filed as a perception, so that it is seldom fetched."""
    now = occasion.now
    if not occasion.settings.place or now.hour not in _FORECAST_HOURS:
        return []
    if filed := await lately(occasion, "weather", _FORECAST_KEEPS, 1):
        outlook, its_id = filed[0].title, filed[0].id
    elif fetched := await weather(occasion):
        outlook, its_id = fetched, derived_id("weather", now)
        new = NewPerception(id=its_id, kind="weather", source="Open-Meteo", title=outlook, at=now)
        await occasion.context.perceive([new])
    else:
        return []
    is_wet = ", with " in outlook
    return [
        Percept(
            "weather",
            f"The forecast is {outlook}",
            key=derived_id("weather", now.date(), is_wet),
            thought=f"The forecast is {outlook} I wonder whether it changes any plans.",
            stir=Stir(energy=-0.1 if is_wet else 0.08),
            perceptions=[its_id],
        )
    ]


async def feeds(occasion: Occasion) -> list[Percept]:
    """What comes in the night keeps until morning. She passes over what is grim."""
    if occasion.now.hour not in _WAKING_HOURS:
        return []
    entries = await lately(occasion, ARTICLE, ARTICLE_KEEPS, _MOST_ARTICLES)
    return [
        Percept(
            "feeds",
            f"A feed has an article called “{find.title}”.",
            key=(key := derived_id("article", entry.id)),
            thought=f"A feed brought “{find.title}”. I'm curious about it.",
            stir=Stir(energy=0.02, playfulness=0.02),
            perceptions=[entry.id],
            opening=Opening(
                key=key,
                reason="article",
                form="article",
                subject=entry.id,
                opens_at=entry.at,
                closes_at=entry.at + ARTICLE_KEEPS,
            ),
            reminds_of=find.title,
        )
        for entry, find in zip(entries, articles(entries), strict=True)
        if find.title and is_pleasant(f"The {find.title}. {find.text or 'It is in the feed.'}")
    ]


async def lately(occasion: Occasion, kind: str, span: timedelta, most: int) -> list[Perception]:
    since, until = occasion.now - span, occasion.now + timedelta(seconds=1)
    query = PerceptionQuery(kind=kind, since=since, until=until, limit=most)
    return (await occasion.context.perceptions(query)).perceptions
