from annie.kernel.parts import Ability, Parts


def awakening_ability(parts: Parts) -> Ability:
    return Ability()
