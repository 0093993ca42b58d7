"""Putting context together."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from fastapi import FastAPI

from annie.context.events.routes import event_routes
from annie.context.events.store import EventStore
from annie.context.events.timeline import Timeline
from annie.context.forgetting.eraser import Eraser
from annie.context.forgetting.orders import Forgetter
from annie.context.forgetting.roll import tell_the_backups
from annie.context.forgetting.routes import forgetting_routes
from annie.context.graph.routes import graph_routes
from annie.context.habits.keeper import HabitKeeper
from annie.context.habits.routes import habit_routes
from annie.context.health import health_routes
from annie.context.journal.wiring import keep_journal
from annie.context.knowledge import open_knowledge
from annie.context.lists.keeper import ListKeeper
from annie.context.lists.routes import list_routes
from annie.context.log.files import open_log
from annie.context.log.ledger import Ledger
from annie.context.mood.wiring import keep_mood
from annie.context.notes.routes import note_routes
from annie.context.parts import Keeping, Parts
from annie.context.perceptions.routes import perception_routes
from annie.context.perceptions.store import PerceptionStore
from annie.context.promises.orders import PromiseOrders
from annie.context.promises.routes import promise_routes
from annie.context.promises.table import PromiseTable
from annie.context.search.embedder import Embedder
from annie.context.search.extras import configured_reranker
from annie.context.search.index import open_index, remove_index
from annie.context.search.routes import search_routes
from annie.context.search.searcher import Searcher
from annie.context.segments.intake import Intake
from annie.context.segments.routes import segment_routes
from annie.context.segments.table import SegmentTable
from annie.context.thoughts.wiring import keep_thoughts
from annie.context.understanding.routes import understanding_routes
from annie.context.understanding.telling import Teller
from annie.context.upkeep.wiring import keep_up
from annie.context.upkeep.yielding import Yielding
from annie.core.audit import open_auditor
from annie.core.background import repeating
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.database import open_database
from annie.core.settings import Settings
from annie.core.streams import AUDIT, HEARD, REMEMBERED, Consumer, open_redis
from annie.core.web import create_app
from annie.core.wire.understanding import Remembered

MIGRATIONS = Path(__file__).with_name("migrations")


@asynccontextmanager
async def open_context(
    settings: Settings, clock: Clock, embedder: Embedder
) -> AsyncIterator[FastAPI]:
    async with AsyncExitStack() as stack:
        log = stack.enter_context(open_log(settings.home))
        pool = await stack.enter_async_context(open_database(settings, "context", MIGRATIONS))
        redis = await stack.enter_async_context(open_redis(settings))
        audit = await stack.enter_async_context(open_auditor(redis, clock))
        ledger = Ledger(log, pool, clock)
        if await ledger.check_tables() == 0:
            remove_index(settings.home)  # Its rows are numbered by the tables.
        await ledger.catch_up()
        index = await stack.enter_async_context(open_index(settings, pool, embedder))
        known = await stack.enter_async_context(
            open_knowledge(settings, clock, pool, ledger, audit)
        )
        parts = Parts(
            settings=settings, clock=clock, pool=pool, ledger=ledger, embedder=embedder, audit=audit
        )
        kept = [await keep(parts) for keep in (keep_thoughts, keep_journal, keep_mood)]
        yielding: Yielding = Yielding(lambda: eraser.has_purged())
        eraser = Eraser(
            pool,
            redis,
            ledger,
            [yielding.give_way, *(forget for one in kept for forget in one.forgets)],
            [
                lambda: index.purge(pool),
                known.vault.level,
                lambda: tell_the_backups(settings, pool),
            ],
            audit,
        )
        intake = Intake(settings, clock, pool, ledger, audit, eraser.relayed_again)
        teller = Teller(settings, clock, pool, ledger, audit)
        lists = ListKeeper(settings, clock, pool, teller, audit)
        events = EventStore(pool, settings.zone)
        perceptions = PerceptionStore(settings, clock, pool)
        forgetter = Forgetter(settings, clock, pool, ledger, known.vault, audit)
        kept.append(Keeping(sweeps=[perceptions.thin], mends={"entity_files": known.vault.mend}))
        kept.append(keep_up(parts, redis, index, forgetter, yielding, kept))
        searcher = Searcher(settings, clock, pool, index, configured_reranker(settings), audit)
        to_index, to_embed, to_announce = (ledger.new_bell() for _ in range(3))
        announced = 0

        async def keep_keywords_level() -> None:
            await ledger.catch_up()
            if not await index.advance_keywords(pool):
                await to_index.wait(5)

        async def keep_meanings_level() -> None:
            work = audit.glance(Creature.SPIDER)
            if count := await index.advance_meanings(pool):
                work.finish(
                    "segments_indexed",
                    "indexed",
                    "{segments} segments became searchable in {milliseconds} ms.",
                    segments=count,
                )
            else:
                await to_embed.wait(5)

        async def wake_worker() -> None:
            nonlocal announced
            if (seq := ledger.last_seq) > announced:
                await REMEMBERED.publish(redis, [Remembered(seq=seq)])
                announced = seq
            await to_announce.wait(5)

        async with repeating(
            keywords=keep_keywords_level,
            meanings=keep_meanings_level,
            remembered=wake_worker,
            eraser=eraser.step,
            heard=Consumer(redis, HEARD, "context", intake.hear, batch=20).step,
            events=Consumer(redis, AUDIT, "context", events.keep, batch=500).step,
            **{name: step for one in kept for name, step in one.loops.items()},
        ):
            yield create_app(
                "context",
                settings,
                health_routes(pool, redis, ledger, index, eraser, known.vault),
                segment_routes(settings, clock, intake, SegmentTable(pool, settings.zone)),
                search_routes(searcher, known.graph),
                understanding_routes(settings, clock, pool, ledger, index, audit),
                promise_routes(
                    clock,
                    PromiseTable(pool, settings.zone),
                    PromiseOrders(settings, clock, pool, ledger, audit),
                    known.graph,
                ),
                forgetting_routes(forgetter),
                graph_routes(known.graph, known.orders),
                event_routes(events, Timeline(pool, settings.zone)),
                note_routes(settings, pool, ledger),
                perception_routes(perceptions),
                list_routes(lists),
                habit_routes(HabitKeeper(settings, clock, pool, ledger, audit)),
                *(router for one in kept for router in one.routes),
            )
