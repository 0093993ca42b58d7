import asyncio

from annie.kernel.tools.result import transient
from annie.kernel.tools.tool import Tier
from tests.support.model_server import Reply, calls, says, together
from tests.support.tools import Probe
from tests.support.world import eventually


async def test_a_stopped_task_resumes_from_its_last_step(world, model, protocol):
    read, write = Probe(world, "read"), Probe(world, "write", has_effects=True)
    await world.start("context", "kernel")
    model.script = [calls("read"), calls("write", what="letter"), Reply(blocks=True), says("Done.")]
    task_id = await world.submit("Read, then write")
    await eventually(lambda: len(model.requests) == 3)

    await world.restart("kernel")

    assert (await world.task(task_id))["result"] == "Done."
    assert (len(read.calls), len(write.calls), model.requests[2]) == (1, 1, model.requests[3])


async def test_a_stop_waits_for_an_effect_so_that_its_outcome_is_known(world, model):
    write = Probe(world, "write", has_effects=True, tier=Tier.TELL)
    write.gate.clear()
    await world.start("context", "kernel")
    model.script = [calls("write", what="letter"), says("Done.")]
    task_id = await world.submit("Write it")
    await eventually(lambda: write.calls)

    asyncio.get_running_loop().call_later(0.5, write.gate.set)
    await world.restart("kernel")

    assert ((await world.task(task_id))["result"], write.calls) == (
        "Done.\nDid letter.",
        ["letter"],
    )


async def test_an_effect_is_never_repeated_by_the_model_or_by_a_retry(world, model, protocol):
    write = Probe(world, "write", has_effects=True, results=[transient("unreachable", "No.")])
    await world.start("context", "kernel")
    again = calls("write", what="b")
    model.script = [calls("write", what="a"), together(again, again), again, says("Done.")]

    await world.run("Write it")

    assert write.calls == ["a", "b"]


async def test_an_effect_that_times_out_is_reported_as_unknown_and_not_made_again(
    world, model, protocol
):
    write = Probe(world, "write", has_effects=True, seconds=0.05)
    write.gate.clear()
    await world.start("context", "kernel")
    model.script = [calls("write"), calls("write"), says("All fine.")]

    task = await world.run("Write it")

    assert (len(write.calls), "can't tell whether it took effect" in task["result"]) == (1, True)
    assert "interrupted" in model.last_message()
