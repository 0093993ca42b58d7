"""Tokens and cost by the owner's day, and the budget."""

from datetime import date

from annie.core.clock import Clock
from annie.core.database import UNSYNCED, Pool
from annie.core.settings import Settings
from annie.core.wire.fields import Page
from annie.core.wire.models import DayUsage, Usage

BUDGET_SPENT = "Today's budget for language models is spent."


class Meter:
    def __init__(self, settings: Settings, clock: Clock, pool: Pool) -> None:
        self._settings = settings
        self._clock = clock
        self._pool = pool

    async def count(self, backend: str, input_tokens: int, output_tokens: int) -> None:
        prices = self._settings.cloud_input_price, self._settings.cloud_output_price
        cost = (
            (input_tokens * prices[0] + output_tokens * prices[1]) / 1e6
            if backend == "cloud"
            else 0
        )
        await self._add(self._today(), backend, 1, input_tokens, output_tokens, cost)

    async def reserve(self, backend: str, dollars: float) -> date:
        """Counts a call at the most that it can cost, until `settle` is given this day."""
        await self._add(day := self._today(), backend, 1, 0, 0, dollars)
        return day

    async def settle(
        self, day: date, backend: str, input_tokens: int, output_tokens: int, difference: float
    ) -> None:
        await self._add(day, backend, 0, input_tokens, output_tokens, difference)

    async def allows(self, backend: str) -> bool:
        if backend != "cloud" and self._settings.daily_tokens is None:
            return True
        has_tokens, dollars = await self._left()
        return has_tokens and (backend != "cloud" or dollars > 0)

    async def dollars_left(self) -> float:
        has_tokens, dollars = await self._left()
        return dollars if has_tokens else 0

    async def _left(self) -> tuple[bool, float]:
        tokens, cost = await self._pool.fetchrow(
            "SELECT coalesce(sum(input_tokens + output_tokens), 0), coalesce(sum(cost), 0) "
            "FROM usage WHERE day = $1",
            self._today(),
        ) or (0, 0)
        most_tokens = self._settings.daily_tokens
        return most_tokens is None or tokens < most_tokens, self._settings.daily_budget - cost

    async def usage(self, page: Page) -> Usage:
        rows = await self._pool.fetch(
            "SELECT * FROM usage ORDER BY day DESC, backend LIMIT $1 OFFSET $2",
            page.limit,
            page.offset,
        )
        return Usage(
            today=self._today(),
            daily_budget=self._settings.daily_budget,
            days=[DayUsage(**row) for row in rows],
        )

    async def _add(self, day: date, backend: str, *amounts: float) -> None:
        await self._pool.execute(
            "INSERT INTO usage VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (day, backend) "
            "DO UPDATE SET calls = usage.calls + $3, input_tokens = usage.input_tokens + $4, "
            "output_tokens = usage.output_tokens + $5, cost = usage.cost + $6 " + UNSYNCED,
            *(day, backend, *amounts),
        )

    def _today(self) -> date:
        return self._clock.now().astimezone(self._settings.zone).date()
