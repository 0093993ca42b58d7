"""Making every table and index again from the log."""

from collections.abc import Callable

from annie.context.log import projection
from annie.context.log.files import open_log
from annie.context.log.ledger import Ledger
from annie.context.search.embedder import Embedder
from annie.context.search.index import open_index, remove_index
from annie.context.service import MIGRATIONS
from annie.core.clock import Clock
from annie.core.database import open_database, transaction
from annie.core.settings import Settings


async def rebuild(
    settings: Settings, clock: Clock, embedder: Embedder, report: Callable[[int, int], object]
) -> int:
    """Needs context stopped. If interrupted, context finishes the work when it next starts."""
    with open_log(settings.home) as log:
        for _ in log.read_from(1):
            pass  # Nothing is thrown away until the whole log is known to be readable.
        async with open_database(settings, "context", MIGRATIONS) as pool:
            remove_index(settings.home)
            async with transaction(pool) as connection:
                await projection.clear(connection)
            await Ledger(log, pool, clock).catch_up()
            total: int = await pool.fetchval("SELECT count(*) FROM segments")
            async with open_index(settings, pool, embedder) as index:
                while await index.advance_keywords(pool):
                    pass
                done = 0
                while count := await index.advance_meanings(pool):
                    done += count
                    report(done, total)
            return total
