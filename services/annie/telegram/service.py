"""Putting the Telegram service together."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from annie.core.audit import open_auditor
from annie.core.background import repeating
from annie.core.clients import KernelClient, VoiceClient
from annie.core.clock import Clock
from annie.core.database import open_database
from annie.core.ids import derived_id
from annie.core.settings import Settings
from annie.core.streams import OUTBOX, Consumer, open_redis
from annie.core.vitals import beat
from annie.telegram.bot import open_bot
from annie.telegram.courier import Courier
from annie.telegram.inbox import Inbox
from annie.telegram.owner import Owner
from annie.telegram.poller import Poller
from annie.telegram.responder import Responder

_MIGRATIONS = Path(__file__).with_name("migrations")


@asynccontextmanager
async def open_telegram(
    settings: Settings, clock: Clock, kernel: KernelClient, voice: VoiceClient
) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        pool = await stack.enter_async_context(open_database(settings, "telegram", _MIGRATIONS))
        redis = await stack.enter_async_context(open_redis(settings))
        audit = await stack.enter_async_context(open_auditor(redis, clock))
        bot = await stack.enter_async_context(open_bot(settings))
        # Update ids belong to one bot, which the part of the token before its colon names.
        inbox = Inbox(pool, bot=int(derived_id(bot.token.partition(":")[0])[:12], 16))
        owner = Owner(settings)
        poller = Poller(bot, inbox, owner, clock, audit)
        responder = Responder(bot, inbox, kernel, voice, clock, poller.arrived, audit)
        courier = Courier(inbox, owner, kernel, clock, poller.arrived)
        wake_ups = Consumer(redis, OUTBOX, "telegram", courier.wake)
        async with repeating(
            courier=courier.step,
            outbox=wake_ups.step,
            poller=poller.step,
            responder=responder.step,
            pulse=lambda: beat(settings.home, "telegram", clock, poller.vitals()),
        ):
            yield
