from annie.kernel.parts import Ability, Parts


def mood_ability(parts: Parts) -> Ability:
    return Ability()
