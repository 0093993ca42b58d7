"""Putting the kernel together."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from starlette.middleware import Middleware

from annie.core.audit import open_auditor
from annie.core.background import every, repeating
from annie.core.clients import ContextClient, VoiceClient
from annie.core.clock import Clock
from annie.core.database import open_database
from annie.core.settings import Settings
from annie.core.streams import FORGOTTEN, Consumer, open_redis
from annie.core.web import create_app
from annie.kernel.abilities import abilities_of, intents_of, toolbox_of
from annie.kernel.approvals.routes import approval_routes
from annie.kernel.approvals.store import ApprovalStore
from annie.kernel.chat.briefing import Briefer
from annie.kernel.chat.responder import Responder
from annie.kernel.chat.routes import chat_routes
from annie.kernel.chat.thinker import Thinker
from annie.kernel.conversation.history import History
from annie.kernel.conversation.pointing import pointing_routes
from annie.kernel.conversation.routes import conversation_routes
from annie.kernel.dashboard.door import Door
from annie.kernel.dashboard.passage import open_passage
from annie.kernel.dashboard.routes import dashboard_routes, is_open, session_routes
from annie.kernel.dashboard.sessions import Sessions
from annie.kernel.events.feed import Feed
from annie.kernel.events.routes import event_routes
from annie.kernel.forgetting.journal import then_the_journal
from annie.kernel.forgetting.purge import Purger
from annie.kernel.health import health_routes
from annie.kernel.imports.routes import import_routes
from annie.kernel.listening.keeper import Levels
from annie.kernel.listening.requests import SpokenRequests
from annie.kernel.listening.routes import listening_routes
from annie.kernel.mcp.routes import mcp_routes
from annie.kernel.mcp.servers import open_servers
from annie.kernel.metrics.calls import Timed
from annie.kernel.metrics.routes import metric_routes
from annie.kernel.models.health import BackendHealth
from annie.kernel.models.pool import ModelPool
from annie.kernel.models.protocol import Backend
from annie.kernel.models.routes import model_routes
from annie.kernel.models.usage import Meter
from annie.kernel.outbox.copies import Copier
from annie.kernel.outbox.moments import Moments
from annie.kernel.outbox.relay import Relay
from annie.kernel.outbox.routes import outbox_routes
from annie.kernel.outbox.store import Outbox
from annie.kernel.parts import Parts
from annie.kernel.people.register import Register
from annie.kernel.people.routes import people_routes
from annie.kernel.promises.desk import PromiseDesk
from annie.kernel.queue.control import JobControl
from annie.kernel.queue.endings import Endings
from annie.kernel.queue.routes import task_routes
from annie.kernel.queue.runner import Runner
from annie.kernel.queue.scheduler import Scheduler
from annie.kernel.queue.store import TaskStore
from annie.kernel.reminders.book import ReminderBook
from annie.kernel.reminders.routes import reminder_routes
from annie.kernel.routines.routes import routine_routes
from annie.kernel.routines.runs import Runs
from annie.kernel.routines.timetable import Timetable
from annie.kernel.sharing.post import Post
from annie.kernel.skills.keeper import SkillKeeper
from annie.kernel.skills.routes import skill_routes
from annie.kernel.status.routes import status_routes
from annie.kernel.supervision.hooks.chain import all_hooks, bare_hooks
from annie.kernel.supervision.loop import Supervisor
from annie.kernel.talk.routes import talk_routes
from annie.kernel.tools.browser.browsers import Browsers
from annie.kernel.tools.browser.submissions import Clerk
from annie.kernel.tools.browser.tally import tally_routes
from annie.kernel.tools.pictures.routes import picture_routes
from annie.kernel.tools.tool import Tool

_MIGRATIONS = Path(__file__).with_name("migrations")


@asynccontextmanager
async def open_kernel(
    settings: Settings,
    clock: Clock,
    context: ContextClient,
    backends: Sequence[Backend],
    stopping: asyncio.Event,
    extra_tools: Sequence[Tool[Any]] = (),
    look_seconds: float = 1,
) -> AsyncIterator[FastAPI]:
    """`stopping` ends the event feeds, which would otherwise keep the server from draining."""
    async with AsyncExitStack() as stack:
        backends = [Timed(backend) for backend in backends]
        for backend in backends:
            stack.push_async_callback(backend.close)
        pool = await stack.enter_async_context(open_database(settings, "kernel", _MIGRATIONS))
        redis = await stack.enter_async_context(open_redis(settings))
        audit = await stack.enter_async_context(open_auditor(redis, clock))

        skills = SkillKeeper(settings.home, audit)
        await skills.install()
        mcp = await stack.enter_async_context(
            open_servers(settings.home, clock, audit, look_seconds)
        )

        store = TaskStore(pool, clock, settings.zone)
        outbox = Outbox(pool, clock, settings.zone)
        endings = Endings(pool, store, outbox, audit)
        runner = Runner(settings, clock, store, endings, audit)
        stack.push_async_callback(runner.close)
        jobs = JobControl(settings, clock, store, runner, endings, audit)
        approvals = ApprovalStore(settings, clock, pool, outbox, runner.changed, audit)

        meter = Meter(settings, clock, pool)
        models = ModelPool(settings, clock, backends, BackendHealth(backends, clock, audit), meter)
        history = History(settings, clock, pool, models, audit)

        allowed = settings.fetch_exceptions
        hooks = all_hooks(allowed, clock, audit)
        supervisor = Supervisor(models, approvals, hooks, bare_hooks(allowed), clock, audit)
        desk = PromiseDesk(context, settings)
        book = ReminderBook(clock, pool, outbox, desk, audit)
        levels = Levels(settings, clock, pool, context, audit)
        await levels.plan()
        moments = Moments(settings, pool, context, levels)
        runs = Runs(clock, settings.zone, pool, Timetable(settings, pool), outbox, audit)
        relay = Relay(clock, pool, redis, outbox, moments, audit)
        register = Register(clock, settings.zone, pool, outbox, audit)
        post = Post(clock, pool, register, outbox)
        browsers = Browsers(
            settings,
            pool,
            Clerk(clock, approvals, context, desk, book, moments.agenda),
            runner.runs,
        )
        stack.push_async_callback(browsers.close)
        parts = Parts(
            settings=settings,
            clock=clock,
            pool=pool,
            context=context,
            audit=audit,
            jobs=jobs,
            approvals=approvals,
            meter=meter,
            models=models,
            supervisor=supervisor,
            desk=desk,
            book=book,
            levels=levels,
            outbox=outbox,
            moments=moments,
            runs=runs,
            register=register,
            post=post,
            skills=skills,
            browsers=browsers,
            look_seconds=look_seconds,
            stopping=stopping,
        )
        abilities = abilities_of(parts)
        tools = [tool for one in abilities for tool in one.tools]
        toolbox = toolbox_of(parts, [*tools, *extra_tools], mcp.tools)
        primes = [prime for one in abilities for prime in one.primes]
        briefer = Briefer(settings, pool, models, history, skills, primes, audit)
        thinker = Thinker(pool, briefer, toolbox, approvals, supervisor, models.floor, book)
        intents = intents_of(parts, toolbox, (i for one in abilities for i in one.intents))
        responder = Responder(settings, clock, pool, context, intents, thinker, audit)
        scheduler = Scheduler(jobs, store, runner, models.floor, responder.respond, audit)
        spoken = SpokenRequests(pool, scheduler, jobs, outbox)
        purger = Purger(pool, jobs, runner, skills, [f for one in abilities for f in one.forgets])
        purge = then_the_journal(purger.purge, pool, context)

        sessions = await Sessions.load(settings, clock, pool)
        voice = await stack.enter_async_context(VoiceClient(settings))
        passage = await stack.enter_async_context(open_passage(settings))

        await jobs.recover()
        if settings.telegram_token and settings.telegram_owner:
            await outbox.expect("telegram")  # What fell due in a long stop goes before it calls.

        async def tidy() -> None:
            await approvals.expire()
            await store.purge()
            await outbox.drop_old_pictures()

        async with repeating(
            scheduler=scheduler.step,
            watchdog=runner.watch,
            outbox=every(look_seconds, relay.step, outbox.bell),
            copies=every(look_seconds, Copier(settings, clock, pool).step),
            reminders=every(look_seconds, book.step),
            browsers=every(look_seconds, browsers.tidy),
            routines=every(look_seconds, runs.step),
            listening=every(2 * look_seconds, levels.step),
            backends=models.health.step,
            summaries=history.step,
            tidy=every(1, tidy),
            forgotten=Consumer(redis, FORGOTTEN, "kernel", purge).step,
            **{name: step for one in abilities for name, step in one.loops.items()},
        ):
            yield create_app(
                "kernel",
                settings,
                health_routes(pool),
                metric_routes(settings, pool, redis, models),
                status_routes(settings, pool, redis, (context, voice)),
                chat_routes(scheduler),
                talk_routes(settings),
                task_routes(jobs),
                approval_routes(approvals),
                tally_routes(browsers.tally),
                skill_routes(skills),
                mcp_routes(mcp, context, jobs, audit),
                outbox_routes(outbox),
                picture_routes(pool),
                listening_routes(levels, spoken, clock, settings.zone, stopping),
                people_routes(register),
                pointing_routes(pool, clock),
                reminder_routes(book, clock),
                routine_routes(runs, settings.zone),
                conversation_routes(settings, pool),
                model_routes(settings, models, meter),
                event_routes(Feed(redis, context, stopping)),
                import_routes(settings, clock, context),
                *(router for one in abilities for router in one.routes),
                dashboard_routes(),
                session_routes(settings, sessions),
                passage,
                exempt=is_open,
                doors=[Middleware(Door, settings, sessions)],
            )
