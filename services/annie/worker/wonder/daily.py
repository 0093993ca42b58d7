"""The routine. Every request is made before any speech is read, so none can depend on it."""

import asyncio
import base64
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import date, timedelta

from annie.core.creatures import Creature
from annie.core.fetching.download import Downloader
from annie.core.wire.messages import Draft
from annie.worker.routines.occasion import Occasion
from annie.worker.wonder.finds import Find
from annie.worker.wonder.photos import card, photo_of
from annie.worker.wonder.scoring import interests_in, is_current, merit, ranked, tags_of
from annie.worker.wonder.sources import Source, sources
from annie.worker.wonder.tone import is_pleasant

SECONDS = 20.0
"""For a source's page, and as long again for its pictures."""
_PICTURES_A_SOURCE = 4
_SOURCES_AT_ONCE = 4
_WEEK = timedelta(days=7)


async def wonder(occasion: Occasion) -> list[Draft]:
    if not occasion.settings.wonder:
        return []
    today = occasion.now.date()
    with occasion.audit.working(Creature.MAGPIE):
        photos = await _gather(occasion)
    if not photos:
        return []
    speech = await occasion.heard(occasion.now - _WEEK, occasion.now)
    interests = await asyncio.to_thread(interests_in, speech)
    last_week = await occasion.sent("wonder", _WEEK.days + 1)
    has_photo = {find: photo is not None for find, photo in photos.items()}
    if not (ranking := await asyncio.to_thread(ranked, has_photo, interests, last_week, today)):
        return []
    find, score = ranking[0]
    occasion.audit.emit(
        Creature.MAGPIE,
        "wonder_chosen",
        "chosen",
        "The best of {finds} scored {total}.",
        finds=len(ranking),
        total=round(score.total),
        **{part: round(value, 2) for part, value in asdict(score).items()},
    )
    photo = photos[find]
    credit = f" (picture: {find.credit})" if photo and find.credit else ""
    return [
        Draft(
            key=occasion.key,
            text=f"{find.title}\n\n{find.text}\n\n{find.source}{credit}\n{find.link}",
            picture=base64.b64encode(photo or await asyncio.to_thread(card, find)),
            silent=True,
            tags=tags_of(find),
        )
    ]


async def _gather(occasion: Occasion) -> dict[Find, bytes | None]:
    today, web = occasion.now.date(), Downloader(occasion.settings.fetch_exceptions)
    slots = asyncio.Semaphore(_SOURCES_AT_ONCE)

    async def visit(name: str, source: Source) -> dict[Find, bytes | None]:
        async with slots:
            try:
                async with asyncio.timeout(SECONDS):
                    finds = await source(web)
            except Exception as error:  # Whatever a stranger's page does to a parser.
                occasion.leave_out(name, error)
                return {}
            fit = [find for find in finds if is_current(find, today) and _is_a_wonder(find)]
            return await _with_photos(fit, today, web)

    visits = (visit(*named) for named in sources(occasion.settings, today, occasion.feeds).items())
    return {find: photo for found in await asyncio.gather(*visits) for find, photo in found.items()}


def _is_a_wonder(find: Find) -> bool:
    is_whole = bool(find.title and find.text and find.link)
    return is_whole and is_pleasant(f"{find.title}. {find.text} {find.background}")


async def _with_photos(
    finds: Sequence[Find], today: date, web: Downloader
) -> dict[Find, bytes | None]:
    """Of several: to fetch only the winner's would tell its site what the owner talks about."""
    photos: dict[Find, bytes | None] = dict.fromkeys(finds)
    pictured = sorted((one for one in finds if one.pictures), key=lambda one: -merit(one, today))
    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS):
            for find in pictured[:_PICTURES_A_SOURCE]:
                photos[find] = await photo_of(find, web)
    return {find: photo for find, photo in photos.items() if photo or not find.needs_picture}
