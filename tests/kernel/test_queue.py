import asyncio

import pytest

from tests.support.model_server import Reply, calls, says
from tests.support.telegram_server import OWNER
from tests.support.tools import Probe
from tests.support.world import eventually


@pytest.fixture
async def busy(world, model):
    """The id of a HIGH task that holds the one slot until the model is released."""
    await world.start("context", "kernel")
    model.script = [Reply(("Done.",), blocks=True)]
    task_id = await world.submit("Write blocker", priority="HIGH")
    await eventually(lambda: model.requests)
    return task_id


def order(model):
    return [request["messages"][-1]["content"].split()[-1] for request in model.requests]


async def test_a_task_that_is_a_question_waits_for_memory_and_is_answered(world):
    await world.start("context")
    await world.store({"id": "f", "text": "The ferry leaves at nine.", "speaker": "Ines"})
    await world.stop("context")
    await world.start("kernel")
    task_id = await world.submit("When does the ferry leave?", request_id="r")
    await world.restart("kernel")

    await world.start("context")

    task = await world.task(task_id)
    assert task["result"] == "Ines, today at 09:00: “The ferry leaves at nine.”"
    assert [citation["id"] for citation in task["citations"]] == ["f"]
    assert await world.submit("When does the ferry leave?", request_id="r") == task_id


async def test_without_a_model_a_statement_is_kept_and_an_order_fails_with_the_way_forward(world):
    await world.start("context", "kernel")

    assert (await world.run("The gate code is 4417."))["state"] == "COMPLETED"
    for message in ["Research quiet dishwashers", "Summarise the news", "Haiku about rain"]:
        task = await world.run(message)
        assert (task["state"], "annie setup" in task["error"]) == ("FAILED", True)
    assert await world.texts() == ["The gate code is 4417."]


async def test_tasks_run_by_priority_then_age_and_can_be_moved_or_cancelled(world, model, busy):
    priorities = {
        "low": "low",
        "first": "Normal",
        "second": None,
        "moved": "BACKGROUND",
        "gone": "HIGH",
    }
    ids = {name: await world.submit(f"Write {name}", priority=p) for name, p in priorities.items()}
    await world.kernel.patch(f"/v1/tasks/{ids['moved']}", json={"priority": "high"})
    assert (await world.kernel.delete(f"/v1/tasks/{ids['gone']}")).json()["state"] == "CANCELLED"
    listed = [task["name"].split()[-1] for task in await world.listed("tasks")]

    await world.kernel.delete(f"/v1/tasks/{busy}")

    await world.task(ids["low"])
    assert order(model) == ["blocker", "moved", "first", "second", "low"] == listed[:5]
    assert (await world.task(busy))["state"] == "CANCELLED"


async def test_a_full_priority_refuses_one_more_but_never_a_routine_or_a_twin(world, busy):
    async def post(number, **fields):
        return await world.kernel.post("/v1/tasks", json={"message": f"Write {number}", **fields})

    for priority, cap in {"HIGH": 3, "NORMAL": 5, "LOW": 3, "BACKGROUND": 5}.items():
        replies = await asyncio.gather(
            *(post(f"{priority}{n}", priority=priority) for n in range(cap + 2))
        )
        assert sorted(reply.status_code for reply in replies) == [202] * cap + [429] * 2
    refused, accepted = (
        max(replies, key=lambda r: r.status_code),
        min(replies, key=lambda r: r.status_code),
    )

    assert (refused.headers["Retry-After"], "BACKGROUND" in refused.json()["detail"]) == (
        "30",
        True,
    )
    assert await world.submit(accepted.json()["name"]) == accepted.json()["task_id"]
    kinds = [
        (await post(kind, kind=kind)).json().get("priority")
        for kind in ("routine", "saved", "musing")
    ]
    assert kinds == ["LOW", "NORMAL", None]
    assert len(await world.decisions("task_reject", 9)) == 9


async def test_waiting_lifts_a_task_past_newer_ones(world, model, busy):
    await world.submit("Write old", priority="LOW")
    world.clock.advance(seconds=300)
    newer = await world.submit("Write newer")
    await world.submit("Write urgent", kind="trigger")

    model.release()

    await world.task(newer)
    assert order(model) == ["blocker", "urgent", "old", "newer"]


async def test_a_higher_priority_preempts_between_rounds_and_nothing_is_done_again(world, model):
    probe = Probe(world)
    probe.gate.clear()
    await world.start("context", "kernel")
    model.script = [calls("probe", what="once"), says("Urgent done."), says("Slow done.")]
    slow = await world.submit("Write slow", priority="LOW")
    await eventually(lambda: probe.calls)
    urgent = await world.submit("Write urgent", priority="HIGH")
    await world.decisions("task_enqueue", 2)

    probe.gate.set()

    assert [(await world.task(t))["result"] for t in (urgent, slow)] == [
        "Urgent done.",
        "Slow done.",
    ]
    assert probe.calls == ["once"]
    for event in ("task_preempt", "task_resume"):
        assert [found["task_id"] for found in await world.decisions(event)] == [slow]


async def test_a_chat_cancels_the_background_call_in_flight_which_then_resumes(
    world, model, protocol
):
    await world.start("context", "kernel")
    model.script = [Reply(blocks=True), says("Hi yourself."), says("Essay done.")]
    essay = await world.submit("Write an essay", kind="musing")
    await eventually(lambda: model.requests)

    assert (await world.chat("hi"))["reply"] == "Hi yourself."

    assert (await world.task(essay))["result"] == "Essay done."
    await eventually(lambda: model.abandoned == 1)


async def test_deadlines_count_only_while_running_and_the_watchdog_ends_a_silent_task(
    world, model, busy
):
    waiting = await world.submit("Write later")

    world.clock.advance(seconds=900)

    assert (await world.task(busy))["state"] == "TIMEOUT"
    assert (await world.task(waiting))["state"] == "COMPLETED"
    assert [event["task_id"] for event in await world.decisions("watchdog_triggered")] == [busy]


async def test_past_the_soft_deadline_a_task_must_answer_with_what_it_has(world, model, protocol):
    Probe(world)
    await world.start("context", "kernel")
    model.script = [lambda: world.clock.advance(seconds=300) or calls("probe"), says("So far.")]

    assert (await world.run("Run the probe"))["result"] == "So far."
    assert (model.offered(), "Answer now" in model.prompt()) == ([], True)


async def test_finished_tasks_leave_the_list_after_a_day(world):
    await world.start("context", "kernel")
    await world.run("Who rang?")

    world.clock.advance(hours=23)
    assert len(await world.listed("tasks")) == 1
    world.clock.advance(hours=1)
    assert await world.listed("tasks") == []


async def test_job_control_in_words_calls_no_model(world, model, busy):
    world.clock.advance(seconds=1)
    boiler = await world.submit("Research boilers")
    world.clock.advance(seconds=1)
    poem = await world.submit("Write a poem")

    status = (await world.chat("Annie, what are you working on?"))["reply"].splitlines()
    assert [line.partition(" (")[0] for line in status] == [
        "“Write blocker” is running",
        "“Research boilers” is waiting",
        "“Write a poem” is waiting",
    ]
    assert (await world.chat("cancel that"))["reply"] == "I cancelled “Write a poem”."
    await world.chat("Make the boilers task low priority")

    assert (await world.task(poem))["state"] == "CANCELLED"
    assert (await world.task(boiler, "QUEUED"))["priority"] == "LOW"
    assert (len(model.requests), model.abandoned, await world.texts()) == (1, 0, [])


async def test_reports_reach_their_channel_gathered_and_survive_a_restart(world, model, telegram):
    world.configure(telegram_owner=OWNER)
    await world.start("context", "kernel", "telegram")
    await world.run("Write one", channel="telegram")
    await eventually(lambda: telegram.sent)
    for name in ("two", "three"):
        await world.run(f"Write {name}", channel="telegram")
    await world.run("Write elsewhere")
    world.clock.advance(seconds=29)
    await world.restart("kernel", "telegram")
    await world.chat("hi")
    assert "Done: Write one" in model.prompt()
    assert [m["state"] for m in await world.listed("messages")].count("held") == 2

    world.clock.advance(seconds=1)

    await eventually(lambda: len(telegram.sent) == 2)
    done = "Done: Write {}\nHello from the stand-in."
    assert telegram.texts() == [
        done.format("one"),
        f"{done.format('two')}\n\n{done.format('three')}",
    ]


async def test_bad_task_requests_name_their_cause(world):
    await world.start("kernel")

    realtime = await world.kernel.post("/v1/tasks", json={"message": "x", "priority": "REALTIME"})

    assert (realtime.status_code, "priority" in realtime.json()["detail"]) == (422, True)
    assert (await world.kernel.get("/v1/tasks/no%00such")).status_code == 404
    assert await world.listed("tasks") == []


async def test_words_that_may_mean_something_else_change_no_task(world, model, busy):
    dentist = await world.submit("Research a good dentist near the office")

    for words in [
        "Stop, not that one",
        "cancel the other task",
        "Cancel the dentist",
        "cancel all",
    ]:
        assert "I changed nothing" in (await world.chat(words))["reply"]
    for words in ["I can wait", "stop " + "ﷺ " * 20]:
        await world.chat(words)

    task = await world.task(dentist)
    assert (task["state"], task["priority"]) == ("COMPLETED", "NORMAL")


async def test_asking_for_what_she_was_musing_on_makes_it_the_owners(world, model, busy):
    musing = await world.submit("Always write about otters", kind="musing")

    assert await world.submit("Always write about otters", kind="trigger") == musing

    assert (await world.task(musing, "QUEUED"))["priority"] == "HIGH"


async def test_a_musing_is_never_the_owners_words_or_rule(world, model):
    await world.start("context", "kernel")

    await world.run("Always reflect on what my day was like.", kind="musing")

    assert (await world.texts(), await world.listed("rules"), await world.listed("messages")) == (
        [],
        [],
        [],
    )
