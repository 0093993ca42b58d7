from annie.kernel.mood.guesses import guess_intents
from annie.kernel.mood.questions import mood_intents
from annie.kernel.parts import Ability, Parts


def mood_ability(parts: Parts) -> Ability:
    return Ability(
        intents=[
            *mood_intents(parts.settings, parts.context, parts.pool),
            *guess_intents(parts.settings, parts.context, parts.pool),
        ]
    )
