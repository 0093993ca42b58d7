from dataclasses import replace
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from fastapi import FastAPI, Request, Response

from annie.kernel.outbox.gate import Moment, rule_on
from annie.kernel.outbox.quiet import quiet_until
from tests.support.telegram_server import OWNER
from tests.support.world import eventually

NOON = datetime(2026, 3, 2, 12, tzinfo=ZoneInfo("Asia/Kolkata"))
CLEAR = Moment(NOON, (time(22), time(7)), budget=4, cooldown=timedelta(minutes=90))


def ago(minutes):
    return NOON - timedelta(minutes=minutes)


@pytest.mark.parametrize(
    ("circumstances", "nudge", "reflection"),
    [
        ({}, "now clear", "now"),
        ({"now": NOON.replace(hour=22)}, "later quiet_hours", "later"),
        ({"now": NOON.replace(hour=6, minute=59)}, "later quiet_hours", "later"),
        ({"now": NOON.replace(hour=7)}, "now clear", "now"),
        ({"quiet_hours": (time(11), time(13))}, "later quiet_hours", "later"),
        ({"quiet_hours": None, "now": NOON.replace(hour=3)}, "now clear", "now"),
        ({"quiet_until": ago(-1)}, "later quiet", "later"),
        ({"quiet_until": NOON}, "now clear", "now"),
        ({"is_talking": True}, "later talking", "later"),
        ({"in_background": True}, "later background", "later"),
        ({"is_settled": True, "is_talking": True}, "never settled", "never"),
        ({"sent_today": 4}, "never budget", "now"),
        ({"last_sent_at": ago(89)}, "later cooldown", "now"),
        ({"last_sent_at": ago(90), "unanswered": 1}, "now clear", "now"),
        ({"last_sent_at": ago(179), "unanswered": 2}, "later cooldown", "now"),
        ({"unanswered": 4, "sent_today": 1}, "never unanswered", "now"),
        ({"unanswered": 4}, "now clear", "now"),
    ],
)
def test_the_gate_rules(circumstances, nudge, reflection):
    moment = replace(CLEAR, **circumstances)
    ruling = rule_on("heartbeat", moment)

    assert f"{ruling.decision} {ruling.rule}" == nudge
    assert rule_on("reflection", moment).decision == reflection


@pytest.mark.parametrize(
    ("words", "until"),
    [
        ("please", "02 14:00"),
        ("1h30m", "02 13:30"),
        ("for half an hour", "02 12:30"),
        ("2d", "04 12:00"),
        ("for the rest of the day", "02 23:59"),
        ("tonight", "02 23:59"),
        ("until Friday", "06 00:00"),
        ("until 7", "02 19:00"),
        ("until morning", "03 07:00"),
        ("until today at 8am", None),
        ("tomorrow", None),
        ("at 3pm", None),
        ("day today", None),
        ("night in tonight", None),
        ("about the party on Friday", None),
    ],
)
def test_quiet_is_asked_for_only_by_words_that_say_how_long(words, until):
    found = quiet_until(words, NOON)

    assert (found and f"{found.astimezone(NOON.tzinfo):%d %H:%M}") == until


async def owe(world, what, due="2026-03-02"):
    return (await world.context.post("/v1/promises", json={"what": what, "due": due})).json()


async def test_a_nudge_waits_for_a_gap_and_is_dropped_if_the_promise_is_kept_meanwhile(world):
    await world.start("context", "kernel", "worker")
    first = await owe(world, "pay the milkman")
    world.clock.advance(hours=4)
    await world.store("And then he said the roof was fine.")

    [held] = await world.routine("heartbeat")
    assert (held["state"], held["decision"]) == ("held", "later")
    assert "middle of a conversation" in held["reason"]
    await world.context.patch(f"/v1/promises/{first['id']}", json={"state": "kept"})
    await owe(world, "post the form")
    [dropped] = await world.pass_time(minutes=6)
    assert (dropped["state"], dropped["decision"]) == ("held", "never")

    world.clock.advance(hours=3)
    sent, _ = await world.routine("heartbeat")
    assert (sent["state"], sent["channel"]) == ("sent", "dashboard")
    assert "post the form" in sent["text"] and "No channel is paired" in sent["reason"]
    tapped = await world.chat(sent["buttons"][0]["says"])
    assert tapped["reply"] == "Marked as done: post the form."


async def test_a_given_time_replaces_the_clock_and_quiet_holds_all_but_reminders(world):
    world.configure(quiet_hours="1pm to 2.30pm")
    await world.start("context", "kernel", "worker")
    await owe(world, "pay the milkman")

    [held] = await world.routine("heartbeat", now="2026-03-02T14:00")
    assert held["reason"] == "It is quiet hours, until 14:30."
    assert (await world.chat("quiet 8h"))["reply"].startswith("Quiet until today at 17:00.")
    await world.chat("Remind me in 2 minutes to stir the soup")
    [held] = await world.routine("heartbeat", now="2026-03-02T15:00")
    assert "asked for quiet" in held["reason"]

    states = {one["kind"]: one["state"] for one in await world.pass_time(minutes=2)}
    assert states == {"heartbeat": "held", "reminder": "sent"}


async def test_other_channels_get_one_copy_each_even_while_one_is_down(world):
    app, received, faults = FastAPI(), [], ["b", "b"]

    @app.post("/{name}")
    async def take(name: str, request: Request):
        if name in faults:
            faults.remove(name)
            return Response(status_code=500)
        received.append((name, (await request.json())["message"]))
        return {}

    url = (await world.serve(app)).replace("http", "json")
    world.configure(notify_urls=f"{url}/a {url}/b")
    await world.start("context", "kernel", "worker")
    await world.routine("briefing")
    await world.chat("Remind me in 2 minutes to stir <b>the</b> soup")
    await world.pass_time(minutes=2)

    await eventually(lambda: len(received) == 2)
    assert received == [(name, "Reminder: stir <b>the</b> soup") for name in "ab"]


async def test_what_falls_due_in_a_long_stop_waits_for_telegram(world, telegram):
    world.configure(telegram_owner=OWNER)
    await world.start("context", "kernel")
    await world.chat("Remind me in 10 days to water the fern")
    await world.stop("kernel")
    world.clock.advance(days=11)
    await world.start("kernel")
    await world.decisions("message_released")

    await world.start("telegram")

    await eventually(lambda: any("water the fern" in text for text in telegram.texts()))
