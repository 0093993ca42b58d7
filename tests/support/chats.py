"""Using Annie on the stand-in Telegram, as its people would."""

import base64

from tests.support.telegram_server import OWNER, words
from tests.support.world import eventually

PICTURE = b"\x89PNG invented"


async def arrives(telegram, fragment, chat=OWNER):
    """The latest message in a chat that holds `fragment`, once there is one."""
    found = await eventually(lambda: [one for one in telegram.to(chat) if fragment in words(one)])
    return found[-1]


async def next_message(telegram, act, chat=OWNER):
    before = len(telegram.to(chat))
    act()
    return (await eventually(lambda: telegram.to(chat)[before:]))[0]


async def say(telegram, text, chat=OWNER, **fields):
    """Her reply's words."""
    fields = {"sender": chat} | fields if chat > 0 else {"chat_type": "group"} | fields
    return words(await next_message(telegram, lambda: telegram.receive(text, **fields), chat))


async def all_sent(world, telegram):
    """Wait until every update is taken, and no letter or message for Telegram is owed."""

    async def is_idle():
        owed = "SELECT FROM kernel.outbox WHERE state IN ('waiting', 'sending') UNION ALL "
        owed += "SELECT FROM telegram.inbox WHERE NOT done"
        return not (telegram.unconfirmed or await world.sql(owed))

    await eventually(is_idle)


async def join(world, telegram, name, role, chat):
    invited = await world.kernel.post("/v1/people", json={"name": name, "role": role})
    world.clock.advance(minutes=1)  # Or the news of it would wait for the last report's pause.
    await say(telegram, f"/start {invited.raise_for_status().json()['code']}", chat)
    await arrives(telegram, f"{name} has joined")
    world.clock.advance(minutes=1)
    return invited.json()


async def unprompted(world, *drafts, routine="briefing"):
    """Finish a run of a routine with these drafts, in the worker's place."""
    await eventually(lambda: world.sql("SELECT FROM kernel.preferences WHERE name ^@ 'seen:'"))
    run = (await world.kernel.post(f"/v1/routines/{routine}/run")).raise_for_status().json()
    await world.kernel.post("/v1/runs", json={"worker": "test"})
    drafts = [
        {"key": f"{run['id']}{number}", **draft}
        | ({"picture": base64.b64encode(draft["picture"]).decode()} if "picture" in draft else {})
        for number, draft in enumerate(drafts)
    ]
    (await world.kernel.put(f"/v1/runs/{run['id']}", json={"drafts": drafts})).raise_for_status()
