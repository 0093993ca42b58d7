from annie.core.background import every
from annie.kernel.mail.replies.chat.desk import Desk
from annie.kernel.mail.replies.drafts import Drafts
from annie.kernel.mail.replies.filing import Filer
from annie.kernel.mail.replies.routine.stopping import Stopping
from annie.kernel.mail.replies.routine.watch import Watch
from annie.kernel.mail.replies.routine.windows import Windows
from annie.kernel.mail.replies.sending import Sender
from annie.kernel.mail.replies.tool import draft_tool
from annie.kernel.parts import Ability, Parts

_AN_HOUR = 3600


def reply_ability(parts: Parts) -> Ability:
    drafts, filer = Drafts(parts), Filer(parts)
    sender = Sender(parts, drafts, filer)
    watch = Watch(parts, drafts, filer, sender)
    stopping = Stopping(parts.pool, Windows(parts))
    is_on = parts.settings.inner_life
    # With the inner life off, a look at the start tells the owner of any that will no longer go.
    rest = parts.look_seconds if is_on else _AN_HOUR
    return Ability(
        tools=[draft_tool(parts, drafts)],
        intents=[
            *[stopping.order()] * is_on,
            *Desk(parts, drafts, filer, sender).intents(),
            *[stopping.doubt()] * is_on,
        ],
        loops={
            "drafts": every(parts.look_seconds, filer.step),
            "routine_replies": every(rest, watch.step),
        },
    )
