from annie.kernel.parts import Ability, Parts


def trust_ability(parts: Parts) -> Ability:
    return Ability()
