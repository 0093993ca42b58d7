from annie.kernel.parts import Ability, Parts


def thought_ability(parts: Parts) -> Ability:
    return Ability()
