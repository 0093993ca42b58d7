"""`kill -9` the kernel in the middle of an action that the owner approved."""

import asyncio
import os
import signal

from annie.cli.processes.roster import Roster
from annie.core.home import open_home, save_settings
from tests.support.model_server import calls, says
from tests.support.web_site import article
from tests.support.world import eventually


async def test_the_task_resumes_the_action_is_not_repeated_and_the_owner_is_told(
    world, home, model, site
):
    killed = asyncio.Event()

    async def slow_page():
        await killed.wait()
        return article("Booked.")

    site.pages["book"] = slow_page
    book = calls("fetch_webpage", url=f"{site.url}/book")
    model.script = [calls("save_note", title="Plan", text="Book it"), book, book, says("Finished.")]
    open_home(home.path)
    settings = {
        name: getattr(world.settings, name) for name in ("llm_url", "llm_model", "fetch_allow")
    }
    save_settings(home.path, settings | {"tool_tiers": "fetch_webpage=3"})

    async def annie(*arguments):
        result = await asyncio.to_thread(home.annie, *arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout

    await annie("up", "context", "kernel")
    task_id = (await annie("tasks", "add", "Run the booking", "--priority", "high")).split()[-1]
    await eventually(lambda: len(model.requests) == 2)
    listed = await annie("tasks")
    assert all(word in listed for word in (task_id, "SUSPENDED", "HIGH", "Run the booking"))
    assert "Approved" in await annie("ask", "approve")
    await eventually(lambda: site.hits["book"])

    os.kill(Roster(home.path).running("kernel").pid, signal.SIGKILL)
    killed.set()

    await eventually(lambda: not model.script, 90)
    shown = await annie("tasks", "show", task_id)
    assert "COMPLETED" in shown
    assert "can't tell whether it took effect" in shown
    assert (site.hits["book"], len(model.requests)) == (1, 4)
