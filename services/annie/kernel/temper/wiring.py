from annie.kernel.parts import Ability, Parts


def temper_ability(parts: Parts) -> Ability:
    return Ability()
