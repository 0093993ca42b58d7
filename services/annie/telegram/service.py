"""Putting the Telegram service together."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import get_args

from redis.asyncio import Redis

from annie.core.audit import open_auditor
from annie.core.background import every, repeating
from annie.core.clients import ContextClient, KernelClient, VoiceClient
from annie.core.clock import Clock
from annie.core.database import Pool, open_database
from annie.core.ids import derived_id
from annie.core.presence import announcing
from annie.core.settings import Settings
from annie.core.streams import FORGOTTEN, OUTBOX, Consumer, open_redis
from annie.core.vitals import beat
from annie.core.wire.people import BotName
from annie.telegram.attachments import Attachments
from annie.telegram.bot import open_bot
from annie.telegram.courier import Courier
from annie.telegram.forgetting import purge_letters
from annie.telegram.inbox import Inbox, Lane
from annie.telegram.intake import Intake
from annie.telegram.owner import Owner
from annie.telegram.poller import Poller
from annie.telegram.responder import Responder
from annie.telegram.sender import Sender

_MIGRATIONS = Path(__file__).with_name("migrations")


@asynccontextmanager
async def open_stores(settings: Settings) -> AsyncIterator[tuple[Pool, Redis]]:
    """Also needed with no token: a forgetting waits for every service that has ever kept words."""
    async with (
        open_database(settings, "telegram", _MIGRATIONS) as pool,
        open_redis(settings) as redis,
    ):
        purges = Consumer(redis, FORGOTTEN, "telegram", partial(purge_letters, pool))
        async with repeating(forgotten=purges.step):
            yield pool, redis


@asynccontextmanager
async def open_telegram(
    settings: Settings, clock: Clock, kernel: KernelClient, voice: VoiceClient
) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        pool, redis = await stack.enter_async_context(open_stores(settings))
        audit = await stack.enter_async_context(open_auditor(redis, clock))
        context = await stack.enter_async_context(ContextClient(settings))
        bot = await stack.enter_async_context(open_bot(settings))
        # Update ids belong to one bot, which the part of the token before its colon names.
        inbox = Inbox(pool, bot=int(derived_id(bot.token.partition(":")[0])[:12], 16))
        owner = Owner(settings)
        poller = Poller(bot, Intake(bot, inbox, owner, kernel, clock, audit), owner, clock)
        attachments = Attachments(settings, clock, bot, inbox, context, kernel, voice)
        sender = Sender(bot, inbox, owner, kernel, audit)
        responder = Responder(bot, inbox, attachments, sender, kernel, voice)
        courier = Courier(inbox, owner, kernel, clock)
        await stack.enter_async_context(announcing(redis, settings.home, "telegram", poller.vitals))

        async def introduce() -> None:
            """The kernel needs the bot's name for links that invite."""
            if poller.me and poller.me.username:
                await kernel.name_bot(BotName(username=poller.me.username))

        async with repeating(
            courier=courier.step,
            outbox=Consumer(redis, OUTBOX, "telegram", courier.wake).step,
            poller=poller.step,
            introduction=every(3600, introduce, poller.introduced),
            **{lane: partial(responder.step, lane) for lane in get_args(Lane)},
            pulse=lambda: beat(settings.home, "telegram", clock, poller.vitals()),
        ):
            yield
