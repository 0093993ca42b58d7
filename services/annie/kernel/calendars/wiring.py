from datetime import timedelta

from annie.kernel.accounts.watch import Watch
from annie.kernel.calendars.changes.intents import change_intents
from annie.kernel.calendars.changes.planner import Planner
from annie.kernel.calendars.changes.tools import ChangeTools
from annie.kernel.calendars.questions import calendar_intents
from annie.kernel.calendars.refresher import Refresher
from annie.kernel.calendars.reminding import reminding_intent
from annie.kernel.calendars.routes import calendar_routes
from annie.kernel.calendars.tool import calendar_tool
from annie.kernel.parts import Ability, Parts


def calendar_ability(parts: Parts) -> Ability:
    agenda, refresher = parts.agenda, Refresher(parts)
    store, watch = parts.accounts, Watch(parts)
    planner = Planner(parts)

    async def refresh() -> None:
        await watch.check([one.name for one in store.calendars()])

    return Ability(
        tools=[calendar_tool(agenda), *ChangeTools(parts, planner).tools()],
        intents=[
            *calendar_intents(parts, planner.refresh),
            reminding_intent(parts, agenda),
            *change_intents(parts, planner),
        ],
        routes=[calendar_routes(agenda, refresh, parts.clock)],
        loops={
            "calendars": watch.polling(
                "calendars",
                lambda: [one for one in store.calendars() if one.kind == "caldav"],
                timedelta(minutes=5),
                refresher.read,
            ),
            "subscriptions": watch.polling(
                "subscriptions",
                lambda: [one for one in store.calendars() if one.kind == "ics"],
                timedelta(minutes=30),
                refresher.read,
            ),
        },
    )
