from annie.core.background import Step, every
from annie.kernel.identity.asking import Asker
from annie.kernel.identity.drift import DriftMeter
from annie.kernel.identity.keeper import IdentityKeeper
from annie.kernel.identity.routes import identity_routes
from annie.kernel.parts import Ability, Parts


def identity_ability(parts: Parts) -> Ability:
    keeper, meter = IdentityKeeper(parts), DriftMeter(parts)
    asker = Asker(parts, keeper)
    parts.models.preface = keeper
    steps: dict[str, Step] = {"identity": keeper.step, "identity_proposals": asker.step}
    if parts.settings.inner_life:
        steps["drift"] = meter.step
    return Ability(
        intents=[asker.intent()],
        routes=[identity_routes(parts, keeper, meter)],
        loops={name: every(parts.look_seconds, step) for name, step in steps.items()},
    )
