"""How long and how much she keeps. Old rows are written straight into her tables."""

import math
from collections.abc import Awaitable, Callable
from datetime import date, timedelta

from limits_clock import ClockedHome, Trial, eventually, just_under, numbers
from limits_post import Post

_DAY = 86_400
_LONG_AGO = timedelta(days=5000)
_NEXT_LOOK = timedelta(minutes=15)


class Kept:
    def __init__(self, home: ClockedHome) -> None:
        self._home = home

    async def _outlasts(
        self, row: str, at: date, sweep: Callable[[], Awaitable[object]] | None = None
    ) -> bool:
        """`row` is what to insert for the time $1. An older one's going shows a sweep."""
        world, table = self._home.world, f"kernel.{row.split()[0]}"
        column = {"drift_days": "day", "reviews": "day", "mail_bills": "arrived_at"}
        dated = f"FROM {table} WHERE {column.get(row.split()[0], 'at')} = $1"

        async def is_swept() -> bool:
            return not await world.sql(f"SELECT {dated}", at - _LONG_AGO)

        for when in (at, at - _LONG_AGO):
            await world.sql(f"INSERT INTO kernel.{row}", when)
        await (sweep() if sweep else world.restart("kernel"))
        await eventually(is_swept)
        return bool(await world.sql(f"DELETE {dated} RETURNING true", at))

    def _days_ago(self, seconds: int) -> date:
        today: date = self._home.world.clock.now().date()
        return today - timedelta(days=math.ceil(seconds / _DAY))

    async def drift(self, seconds: int) -> bool:
        """Yesterday is the last day that has been measured."""
        return await self._outlasts("drift_days VALUES ($1, 1, 0)", self._days_ago(seconds + _DAY))

    async def reviews(self, seconds: int) -> bool:
        row, world = "reviews VALUES ($1, '2001-01-01', 0)", self._home.world
        return await self._outlasts(row, self._days_ago(seconds), lambda: world.routine("review"))

    async def signals(self, seconds: int) -> bool:
        row = "signals VALUES (gen_random_uuid(), 'task_done', 'tasks', $1)"
        return await self._outlasts(row, self._home.world.clock.now() - just_under(seconds))

    def offers(self, kind: str) -> Trial:
        row = f"occasions VALUES (gen_random_uuid(), '{kind}', '', 'declined', NULL, NULL, $1, $1)"

        async def look() -> None:
            self._home.world.clock.time += _NEXT_LOOK

        async def trial(seconds: int) -> bool:
            at = self._home.world.clock.now() + _NEXT_LOOK - just_under(seconds)
            return await self._outlasts(row, at, look)

        return trial

    async def bills(self, post: Post, seconds: int) -> bool:
        async def another_comes() -> None:
            bill = f"Your bill of ${40 + next(numbers)}.00 is ready. It is due on 28 March."
            self._home.mail.deliver(account, "Your bill", bill, sender="billing@water.example")
            await self._home.mail.poll()

        account = await post.account()
        row = "mail_bills (id, account, payee_key, arrived_at, notice, is_settled) "
        row += f"VALUES (gen_random_uuid(), '{account.name}', 'old', $1, '{{}}', true)"
        at = self._home.world.clock.now() - just_under(seconds)
        return await self._outlasts(row, at, another_comes)

    async def cycles(self, count: int) -> bool:
        """The numbers of those in between are skipped."""
        world = self._home.world
        await world.routine("cycle")
        ((first,),) = await world.sql("SELECT max(seq) FROM kernel.cycles")
        numbering = "pg_get_serial_sequence('kernel.cycles', 'seq')"
        await world.sql(f"SELECT setval({numbering}, $1, false)", first + count - 1)
        await world.routine("cycle")
        return bool(await world.sql("SELECT FROM kernel.cycles WHERE seq = $1", first))

    async def perceptions(self, count: int) -> bool:
        context, kind = self._home.world.context, "tide"
        for first in range(0, count, 200):
            some = range(first, min(first + 200, count))
            batch = [{"kind": kind, "source": f"s{first}", "title": f"No. {n}"} for n in some]
            (await context.post("/v1/perceptions", json={"perceptions": batch})).raise_for_status()
        listed = await context.get("/v1/perceptions", params={"kind": kind})
        return bool(listed.json()["total"] == count)

    async def facts_in_a_file(self, count: int) -> bool:
        world = self._home.world
        text = "[Ada Lind]\n" + "".join(f"likes: tune{number}\n" for number in range(count))
        (await world.context.put("/v1/profile", json={"text": text})).raise_for_status()
        await world.settle()
        (file,) = (world.home / "entities").rglob("Ada Lind*.md")
        return "tune0" in file.read_text() and "older ones" not in file.read_text()
