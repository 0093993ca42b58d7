import asyncio

from annie.kernel.models.floor import Floor


async def test_waiting_calls_go_by_priority_then_age():
    floor, gate, order = Floor(1), asyncio.Event(), []

    async def call(name):
        order.append(name)
        await gate.wait()

    asked = [("a", "BACKGROUND"), ("b", "LOW"), ("c", "HIGH"), ("d", "LOW")]
    tasks = [
        asyncio.create_task(floor.run(priority, lambda n=name: call(n))) for name, priority in asked
    ]
    await asyncio.sleep(0)
    gate.set()
    await asyncio.gather(*tasks)

    assert order == ["a", "c", "b", "d"]
