"""The evening's look back: context is told which conversations to copy. It calls no model."""

import asyncio
from datetime import date, timedelta

from annie.core.clients.paging import every_page
from annie.core.creatures import Creature
from annie.core.ids import derived_id
from annie.core.wire.entities import FactQuery
from annie.core.wire.journal import Choice, Evening
from annie.core.wire.messages import Draft
from annie.core.wire.promises import PromiseQuery
from annie.worker.journal.chats import chats_since
from annie.worker.journal.choosing import (
    Understood,
    significant,
    understood_from,
    weigh_chat,
    weigh_talks,
)
from annie.worker.reflection.talks import talks_in
from annie.worker.routines.occasion import Occasion

_DAY = timedelta(days=1)
_LOOKS_BACK = 7 * _DAY
_NOON = 12


async def journal(occasion: Occasion) -> list[Draft]:
    if occasion.settings.inner_life:
        today = occasion.now.date()
        # The timetable names a run for its day. Yesterday's, made late, leaves today for tonight.
        is_late = occasion.key == derived_id("journal", (today - _DAY).isoformat())
        await look_back(occasion, today - _DAY if is_late else today)
    return []


async def look_back(occasion: Occasion, last_day: date) -> None:
    """Earlier days are looked at again, for evenings that were missed and speech that came late."""
    today, context = occasion.now.date(), occasion.context
    with occasion.audit.working(Creature.PHOENIX) as work:
        bookmark = await context.journal_bookmark()
        newest = min(last_day, today - _DAY if occasion.now.hour < _NOON else today)
        first_day = max(min(bookmark.first_day or newest, newest), last_day - _LOOKS_BACK)
        choices = await _choose(occasion, first_day, last_day)
        filed = await context.file_evening(
            Evening(
                now=occasion.now,
                first_day=first_day,
                open_day=today if last_day == today else None,
                erased=bookmark.erased,
                has_model=occasion.settings.has_model,
                choices=choices,
            )
        )
        work.finish(
            "journal_kept",
            "copied" if filed.pages else "nothing_new",
            "{chosen} conversations of {days} days mattered, and {pages} had no page yet.",
            chosen=len(choices),
            days=(last_day - first_day).days + 1,
            pages=filed.pages,
        )


async def _choose(occasion: Occasion, first_day: date, last_day: date) -> list[Choice]:
    settings = occasion.settings
    # From a day earlier, so that the end of a conversation is not taken for a new one.
    since = occasion.midnight((first_day - occasion.now.date()).days - 1)
    chats = await chats_since(occasion, since)
    told = {one for chat in chats for turn in chat if turn.is_owner for one in turn.cited}
    heard = [
        segment
        for segment in await occasion.heard(since, occasion.now + timedelta(seconds=1))
        if segment.id not in told and not segment.source.startswith("import:")
    ]
    understood = await _understood(occasion)
    copied = set(await occasion.context.journalled_turns())

    def choose() -> list[Choice]:
        talks = weigh_talks(talks_in(heard, settings.owner), understood, settings.zone)
        sittings = [weigh_chat(chat, understood, settings.zone) for chat in chats]
        chosen = significant([*talks, *sittings])
        # A chat that has a page may have gone on since, and only this look can tell context.
        begun = [s.choice for s in sittings if any(turn.id in copied for turn in s.choice.chat)]
        chosen += [choice for choice in begun if choice not in chosen]
        return [choice for choice in chosen if first_day <= choice.day <= last_day]

    return await asyncio.to_thread(choose)


async def _understood(occasion: Occasion) -> Understood:
    context = occasion.context
    promises = await every_page(context.promises, PromiseQuery(state="all"), lambda p: p.promises)
    facts = await every_page(context.facts, FactQuery(state="outdated"), lambda page: page.facts)
    owners = (p for p in promises if p.direction != "between_others" and p.state != "dismissed")
    return understood_from(owners, facts)
