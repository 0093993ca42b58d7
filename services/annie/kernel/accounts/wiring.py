from annie.core.background import every
from annie.kernel.accounts.intents import account_intents
from annie.kernel.accounts.routes import account_routes
from annie.kernel.accounts.standing import Standing
from annie.kernel.accounts.watch import Watch
from annie.kernel.parts import Ability, Parts


def account_ability(parts: Parts) -> Ability:
    standing, watch = Standing(parts), Watch(parts)
    return Ability(
        intents=account_intents(standing),
        routes=[account_routes(parts.accounts, standing, watch)],
        loops={
            "accounts": every(parts.look_seconds, standing.step),
            "sending": watch.retrying_sending(),
        },
    )
