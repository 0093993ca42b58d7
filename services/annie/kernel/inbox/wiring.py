from functools import partial

from annie.core.background import every
from annie.kernel.inbox.afterwards import later_intents
from annie.kernel.inbox.clipboard import Clipboard
from annie.kernel.inbox.forgetting import forget_saves
from annie.kernel.inbox.intake import Intake
from annie.kernel.inbox.intents import save_intents
from annie.kernel.inbox.keeper import Keeper
from annie.kernel.inbox.listing import listing_intent
from annie.kernel.inbox.long_work import LongWork
from annie.kernel.inbox.reader import Reader
from annie.kernel.inbox.routes import saving_routes, shelf_routes
from annie.kernel.inbox.shelf import Shelf
from annie.kernel.inbox.summaries import summarise_next
from annie.kernel.parts import Ability, Parts
from annie.kernel.tools.video.words import VideoReader


def inbox_ability(parts: Parts, shelf: Shelf) -> Ability:
    videos = VideoReader(parts.settings, parts.clock)
    reader, keeper = Reader(parts.settings, shelf.folder, videos), Keeper(parts, shelf)
    long_work = LongWork(parts, shelf, reader, videos)
    intake, clipboard = Intake(parts, shelf, reader, keeper, long_work), Clipboard(parts.clock)
    rest = 2 * parts.look_seconds
    return Ability(
        tools=[long_work.tool],
        intents=[
            *later_intents(shelf.store, intake),
            listing_intent(parts, shelf.store),
            *save_intents(parts, shelf.store, intake, clipboard),
        ],
        routes=[
            *saving_routes(shelf, intake, clipboard),
            shelf_routes(parts.settings, shelf, intake),
        ],
        loops={
            "saves": every(rest, keeper.step, keeper.bell),
            "saves_long_work": every(rest, long_work.step),
            "saves_summaries": every(rest, partial(summarise_next, parts, shelf)),
        },
        forgets=[partial(forget_saves, shelf)],
    )
