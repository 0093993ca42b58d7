from functools import partial

from annie.context.journal.binder import Binder
from annie.context.journal.checking import mend_journal
from annie.context.journal.desk import Desk
from annie.context.journal.routes import desk_routes, journal_routes
from annie.context.parts import Keeping, Parts


async def keep_journal(parts: Parts) -> Keeping:
    binder = Binder(parts)
    await binder.recover()
    return Keeping(
        routes=[journal_routes(binder), desk_routes(binder, Desk(parts, binder))],
        loops={"journal": binder.step},
        forgets=[binder.forget],
        mends={"journal_pages": partial(mend_journal, parts, binder)},
    )
