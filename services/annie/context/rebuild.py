"""Making every table and index again from the log."""

from collections.abc import Callable

from annie.context.graph.lookup import Graph
from annie.context.log import projection
from annie.context.log.files import open_log
from annie.context.log.ledger import Ledger
from annie.context.search.embedder import Embedder
from annie.context.search.index import open_index, remove_index
from annie.context.service import MIGRATIONS
from annie.context.understanding.telling import Teller
from annie.context.vault.keeper import Vault
from annie.core.audit import Auditor
from annie.core.clock import Clock
from annie.core.database import Pool, open_database, transaction
from annie.core.settings import Settings
from annie.core.streams import open_redis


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
            ledger = Ledger(log, pool, clock)
            await ledger.catch_up()
            await _write_vault(settings, clock, pool, ledger)
            total: int = await pool.fetchval("SELECT count(*) FROM segments")
            async with open_index(settings, pool, embedder) as index:
                while await index.advance_keywords(pool):
                    pass
                done = 0
                while count := await index.advance_meanings(pool):
                    done += count
                    report(done, total)
            return total


async def _write_vault(settings: Settings, clock: Clock, pool: Pool, ledger: Ledger) -> None:
    async with open_redis(settings) as redis:
        unsent = Auditor(redis, clock)  # Redis may be stopped, so it is never flushed.
        teller = Teller(settings, clock, pool, ledger, unsent)
        await Vault(settings, pool, Graph(settings, clock, pool), teller, unsent).level()
