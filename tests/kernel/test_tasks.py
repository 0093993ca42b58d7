from tests.support.model_server import Reply
from tests.support.world import eventually


async def submit(world, message, **fields):
    response = await world.kernel.post("/v1/tasks", json={"message": message, **fields})
    assert response.status_code == 202
    return response.json()["task_id"]


async def reaches(world, task_id, state):
    async def task():
        found = (await world.kernel.get(f"/v1/tasks/{task_id}")).json()
        return found if found["state"] == state else None

    return await eventually(task)


async def test_a_task_that_is_a_question_waits_for_memory_and_is_answered(world):
    await world.start("context")
    await world.store({"id": "f", "text": "The ferry leaves at nine.", "speaker": "Ines"})
    await world.stop("context")
    await world.start("kernel")
    task_id = await submit(world, "When does the ferry leave?", request_id="r")
    await world.restart("kernel")
    assert await submit(world, "When does the ferry leave?", request_id="r") == task_id

    await world.start("context")

    task = await reaches(world, task_id, "COMPLETED")
    assert task["result"] == "Ines, today at 09:00: “The ferry leaves at nine.”"
    assert [citation["id"] for citation in task["citations"]] == ["f"]


async def test_tasks_run_by_priority_then_age_and_can_be_moved_or_cancelled(world, model):
    await world.start("context", "kernel")
    model.script = [Reply(blocks=True)]
    blocker = await submit(world, "Blocker?", priority="HIGH")
    await eventually(lambda: model.requests)
    ids = {
        name: await submit(world, f"{name}?", priority=priority)
        for name, priority in [
            ("low", "low"),
            ("first", "Normal"),
            ("second", "NORMAL"),
            ("moved", "BACKGROUND"),
            ("gone", "HIGH"),
        ]
    }
    await world.kernel.patch(f"/v1/tasks/{ids['moved']}", json={"priority": "high"})
    for task_id in (ids["gone"], blocker):
        assert (await world.kernel.delete(f"/v1/tasks/{task_id}")).json()["state"] == "CANCELLED"

    await reaches(world, ids["low"], "COMPLETED")

    asked = [request["messages"][-1]["content"].split()[-1] for request in model.requests]
    assert asked == ["Blocker?", "moved?", "first?", "second?", "low?"]


async def test_bad_task_requests_name_their_cause(world):
    await world.start("kernel")

    realtime = await world.kernel.post("/v1/tasks", json={"message": "x", "priority": "REALTIME"})

    assert (realtime.status_code, "priority" in realtime.json()["detail"]) == (422, True)
    assert (await world.kernel.get("/v1/tasks/no%00such")).status_code == 404
    assert (await world.kernel.get("/v1/tasks")).json() == {"tasks": []}
