"""Putting the graph together with the copies that follow it."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial

from annie.context.graph.lookup import Graph
from annie.context.graph.orders import GraphOrders
from annie.context.log.ledger import Ledger
from annie.context.understanding.telling import Teller
from annie.context.vault.keeper import Vault
from annie.core.audit import Auditor
from annie.core.background import repeating
from annie.core.clock import Clock
from annie.core.database import Pool
from annie.core.settings import Settings


@dataclass(frozen=True)
class Knowledge:
    graph: Graph
    orders: GraphOrders
    vault: Vault


@asynccontextmanager
async def open_knowledge(
    settings: Settings, clock: Clock, pool: Pool, ledger: Ledger, audit: Auditor
) -> AsyncIterator[Knowledge]:
    graph, teller = Graph(settings, clock, pool), Teller(settings, clock, pool, ledger, audit)
    vault = Vault(settings, pool, graph, teller, audit)
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(repeating(vault=partial(vault.step, ledger.new_bell())))
        if settings.neo4j_url:
            from annie.context.mirror.bolt import open_mirror

            mirror = await stack.enter_async_context(
                open_mirror(settings.neo4j_url, pool, graph, audit)
            )
            await stack.enter_async_context(
                repeating(mirror=partial(mirror.step, ledger.new_bell()))
            )
        yield Knowledge(graph, GraphOrders(graph, pool, ledger, teller, audit), vault)
