"""Calls that the cycle makes to the kernel."""

from datetime import datetime

from annie.core.clients.base import Client, fields
from annie.core.wire.temper import Allowance, Keys, Musing, Opening, Perceived, Urge


class TemperCalls(Client):
    async def unnoticed(self, keys: list[str]) -> set[str]:
        found = await self._call(Keys, "POST", "/v1/temper/news", json=fields(Keys(keys=keys)))
        return set(found.keys)

    async def may_think(self, musing: Musing) -> datetime | None:
        """When the cycle began, if it may."""
        reply = await self._call(Allowance, "POST", "/v1/temper/musings", json=fields(musing))
        return reply.began_at

    async def feel(self, run_id: str, perceived: Perceived) -> list[Opening]:
        """What she then wants to write about, best first."""
        urge = await self._call(Urge, "PUT", f"/v1/cycles/{run_id}", json=fields(perceived))
        return urge.openings
