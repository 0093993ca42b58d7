from annie.core.wire.temper import Feeling
from annie.kernel.chat.primers import Primer
from annie.kernel.parts import Ability, Parts
from annie.kernel.queue.job import MCP, Job
from annie.kernel.temper.feeling import tone_for
from annie.kernel.temper.intents import temper_intents
from annie.kernel.temper.keeper import TemperKeeper
from annie.kernel.temper.routes import temper_routes
from annie.kernel.temper.state import state_at


def temper_ability(parts: Parts) -> Ability:
    keeper = TemperKeeper(parts.settings, parts.clock, parts.pool, parts.audit)

    async def feeling_for(job: Job) -> Feeling | None:
        """It is moved by the owner's day, so nobody else learns it."""
        if not parts.settings.inner_life or job.origin != "owner" or job.channel == MCP:
            return None
        return (await state_at(parts.pool, job.asked_at)).feeling

    async def prime(job: Job) -> Primer | None:
        feeling = await feeling_for(job) if job.is_live else None
        tone = None if feeling is None else tone_for(feeling)
        return Primer(tone) if tone else None

    return Ability(
        intents=temper_intents(feeling_for),
        routes=[temper_routes(parts, keeper)],
        forgets=[keeper.forget],
        primes=[prime],
    )
