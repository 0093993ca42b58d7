from annie.kernel.parts import Ability, Parts


def identity_ability(parts: Parts) -> Ability:
    return Ability()
