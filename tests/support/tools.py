"""Tools for tests to hand the kernel."""

import asyncio

from pydantic import BaseModel

from annie.kernel.tools.result import done
from annie.kernel.tools.tool import Tier, Tool


class What(BaseModel):
    what: str = ""


class Probe:
    """Records its calls and gives its results in turn, once `gate` is open."""

    def __init__(self, world, name="probe", results=(), tier=Tier.LOG, **traits):
        self.calls = []
        self.results = list(results)
        self.gate = asyncio.Event()
        self.gate.set()
        world.extra_tools.append(
            Tool(name, "For tests.", What, self._run, tier, cues=name, **traits)
        )

    async def _run(self, arguments, use):
        self.calls.append(arguments.what)
        result = self.results.pop(0) if self.results else done(f"Did {arguments.what}.")
        await self.gate.wait()
        return result
