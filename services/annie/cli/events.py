"""The audit events of commands."""

import asyncio
from contextlib import suppress
from typing import LiteralString

from annie.core.audit import Auditor
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.outages import OUTAGES
from annie.core.settings import Settings
from annie.core.streams import open_redis
from annie.core.wire.events import Datum


def leave_event(
    settings: Settings,
    clock: Clock,
    creature: Creature,
    event_type: LiteralString,
    decision: LiteralString,
    reasoning: LiteralString,
    **data: Datum,
) -> None:
    async def publish() -> None:
        async with open_redis(settings) as redis:
            audit = Auditor(redis, clock)
            audit.record(creature, event_type, decision, reasoning, None, (), data)
            await audit.flush()

    with suppress(*OUTAGES):  # The work is done, and must not be reported as failed.
        asyncio.run(publish())
