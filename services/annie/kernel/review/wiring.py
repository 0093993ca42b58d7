from annie.kernel.parts import Ability, Parts


def review_ability(parts: Parts) -> Ability:
    return Ability()
