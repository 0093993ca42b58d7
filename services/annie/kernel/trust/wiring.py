from functools import partial

from annie.core.background import every
from annie.kernel.parts import Ability, Parts
from annie.kernel.trust.apologies import apology_intents
from annie.kernel.trust.forgetting import forget_trials
from annie.kernel.trust.intents import TrustIntents
from annie.kernel.trust.keeper import TrustKeeper
from annie.kernel.trust.routes import trust_routes


def trust_ability(parts: Parts) -> Ability:
    keeper, look = TrustKeeper(parts), parts.look_seconds
    intents = TrustIntents(parts, keeper).intents()
    loops = {"wall": every(60 * look, keeper.lowerings.keep_the_wall)}
    if parts.settings.inner_life:
        intents += apology_intents(parts)
        loops["trust"] = every(3 * look, keeper.step)
        loops["corrections"] = every(5 * look, keeper.follow_memory)
    return Ability(
        intents=intents,
        routes=[trust_routes(parts, keeper)],
        loops=loops,
        forgets=[partial(forget_trials, parts.pool)],
    )
