"""Calls that the night's upkeep makes."""

from annie.core.clients.base import Client, fields
from annie.core.wire.upkeep import Report, Result, StepName, StepProgress, Upkeep


class StepCalls(Client):
    async def take_step(self, run_id: str, name: StepName) -> Result | None:
        """Begins it, if this run has not. None if it is still under way a moment later."""
        return (await self._call(StepProgress, "PUT", f"/v1/upkeep/{run_id}/{name}")).result


class UpkeepCalls(StepCalls):
    async def upkeep(self) -> Upkeep:
        return await self._call(Upkeep, "GET", "/v1/upkeep", timeout=30)

    async def report_upkeep(self, report: Report) -> None:
        await self._bytes("PUT", "/v1/upkeep", json=fields(report), timeout=30)
