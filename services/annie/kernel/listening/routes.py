import asyncio
from zoneinfo import ZoneInfo

from fastapi import APIRouter

from annie.core.clock import Clock
from annie.core.errors import Refused, Unavailable
from annie.core.web import create_router
from annie.core.wire.fields import Health, Name, to_utc
from annie.core.wire.listening import LevelOrder, Listening, Spells, SpokenAnswer, SpokenRequest
from annie.kernel.listening.keeper import Levels
from annie.kernel.listening.requests import SpokenRequests
from annie.kernel.outbox.quiet import quiet_until


def listening_routes(
    levels: Levels, requests: SpokenRequests, clock: Clock, zone: ZoneInfo, stopping: asyncio.Event
) -> APIRouter:
    router = create_router()

    @router.get("/v1/listening")
    async def get_listening() -> Listening:
        """The listening level in force, why, and until when."""
        return await levels.at(clock.now())

    @router.put("/v1/listening")
    async def set_listening(order: LevelOrder) -> Listening:
        """Set the listening level, or pause. Replies with the level that is then in force."""
        now = clock.now().astimezone(zone)
        until = order.until and to_utc(order.until, zone)
        if order.lasts and not (until := quiet_until(order.lasts, now)):
            raise Refused(422, "lasts: it says no length. Try “an hour” or “until Monday”.")
        if until and until <= now:
            raise Refused(422, "until: that time has passed.")
        return await levels.order(order.level, until)

    @router.get("/v1/listening/spells", include_in_schema=False)
    async def follow_spells(has: Name = "") -> Spells:
        await levels.follower.wait_for_change(has, stopping)
        if stopping.is_set():
            raise Unavailable("Annie is stopping.")
        return await levels.for_voice()

    @router.post("/v1/listening/spells", include_in_schema=False)
    async def note_spells(heard: Spells) -> Health:
        await levels.note_heard(heard.spells)
        return Health()

    @router.post("/v1/listening/requests", include_in_schema=False)
    async def answer_spoken(spoken: SpokenRequest) -> SpokenAnswer:
        return await requests.answer(spoken)

    return router
