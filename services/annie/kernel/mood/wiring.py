from functools import partial

from annie.core.background import every
from annie.kernel.mood.guesses import guess_intents
from annie.kernel.mood.questions import mood_intents
from annie.kernel.mood.striking import strike_erased
from annie.kernel.parts import Ability, Parts


def mood_ability(parts: Parts) -> Ability:
    strike = partial(strike_erased, parts.pool, parts.context)
    return Ability(
        intents=[
            *mood_intents(parts.settings, parts.context, parts.pool),
            *guess_intents(parts.settings, parts.context, parts.pool),
        ],
        loops={"guesses": every(10 * parts.look_seconds, strike)},
    )
