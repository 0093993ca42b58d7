from collections.abc import Sequence

from annie.core.background import every
from annie.core.wire.forgetting import Purge
from annie.kernel.awakening.continuity import Continuity
from annie.kernel.awakening.intents import greeting_intent, skipping_intents
from annie.kernel.awakening.mornings import Mornings
from annie.kernel.awakening.routes import awakening_routes, listener_routes
from annie.kernel.awakening.shelf import Shelf
from annie.kernel.awakening.stage import Stage
from annie.kernel.awakening.waker import Waker
from annie.kernel.parts import Ability, Parts

_IDLE_SECONDS = 60


def awakening_ability(parts: Parts) -> Ability:
    mornings = Mornings(parts.settings, parts.clock, parts.pool)
    shelf = Shelf(parts.context, parts.clock)
    stage = Stage(parts.stopping, parts.look_seconds)
    waker = Waker(parts, mornings, shelf, stage)
    continuity = Continuity(parts, mornings, shelf)
    routes = [made(parts.settings, waker, stage) for made in (awakening_routes, listener_routes)]
    if not parts.settings.inner_life:
        return Ability(routes=routes, forgets=[continuity.forget])

    async def forget(purges: Sequence[Purge]) -> set[str]:
        await waker.forget(purges)
        return await continuity.forget(purges)

    return Ability(
        intents=[*skipping_intents(waker, stage), greeting_intent(continuity)],
        routes=routes,
        loops={
            "awakening": every(_IDLE_SECONDS, waker.step, waker.bell),
            "presence": every(2 * parts.look_seconds, waker.look),
        },
        forgets=[forget],
        primes=[continuity.prime],
    )
