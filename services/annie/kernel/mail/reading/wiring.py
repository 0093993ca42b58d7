from datetime import timedelta

from annie.kernel.accounts.watch import Watch
from annie.kernel.mail.reading.forgetting import Forgetter
from annie.kernel.mail.reading.limits import limit_intent
from annie.kernel.mail.reading.questions import Questions
from annie.kernel.mail.reading.routes import mail_routes
from annie.kernel.mail.reading.sync import Reader
from annie.kernel.mail.reading.tool import mail_tool
from annie.kernel.parts import Ability, Parts

_EVERY = timedelta(minutes=2)


def reading_ability(parts: Parts) -> Ability:
    accounts = parts.accounts
    return Ability(
        tools=[mail_tool(parts)],
        intents=[*Forgetter(parts).intents(), *Questions(parts).intents(), limit_intent(parts)],
        routes=[mail_routes(parts)],
        loops={"mail": Watch(parts).polling("mail", accounts.mail, _EVERY, Reader(parts).poll)},
    )
