"""Tasks that go on too long, too many at once, and work that takes too much memory or room."""

import asyncio
import struct
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

import limits_page as page
import psutil
from fastapi.responses import Response
from isolated import borrowed
from limits_clock import eventually, numbers
from limits_readers import NOW, Probe
from limits_tools import Tools

from annie.kernel.models.protocol import Call
from annie.kernel.supervision.loop_detector import LoopDetector
from annie.kernel.tools.pictures.subjects import Drawing, Table, Undrawable
from annie.kernel.tools.pictures.table import draw_table
from annie.kernel.tools.pictures.tools import drawn
from annie.kernel.tools.python import Limits, run_python
from annie.kernel.tools.result import permanent

_model = borrowed("support.model_server")
_LAYER_BYTES = 1080 * 1920 * 4


def roughly(
    row: str, words: str, probe: Probe, under: float, over: float = 1
) -> tuple[str, str, Probe]:
    """For a figure that cannot be met to the unit: those shares of it are tried."""
    return row, words, lambda n: probe(round(n * (over if n > page.amount(row, words) else under)))


def calls_in_vain(count: int) -> bool:
    """Whether the last is made. Each is of another tool, so that no other pattern is met."""
    detector, failure = LoopDetector(), permanent("code_failed", "No.")
    loops = [detector.observe(Call("c", f"tool{n}", "{}"), failure, False) for n in range(count)]
    return not any(loop and loop.stops for loop in loops[:-1])


def python_memory(size: int) -> bool:
    return asyncio.run(run_python(f"a = 'a' * {size}\nlen(a)", NOW, "UTC", Limits())).worked


def drawing_memory(size: int) -> bool:
    """Each translucent group holds a layer while those in it are drawn. Time is not the limit."""
    layers = size // _LAYER_BYTES + 1
    groups = '<g opacity=".9"><rect width="1080" height="1920"/>' * layers + "</g>" * layers
    try:
        asyncio.run(drawn(Drawing(svg=f'<svg viewBox="0 0 1080 1920">{groups}</svg>'), 3600))
    except Undrawable:
        return False
    return True


def downloader_memory(size: int) -> bool:
    walls = "from annie.kernel.tools.video.confinement import confine; confine(('', 0), 10**6)"
    ended = subprocess.run([sys.executable, "-c", f"{walls}; bytes({size})"], capture_output=True)
    if b"MemoryError" in ended.stderr:
        return False
    ended.check_returncode()
    return True


def _largest(tables: Iterable[list[list[str]]]) -> tuple[int, int]:
    """The width and height of the last that is drawn, of tables that grow until one is refused."""
    sides = 0, 0
    for rows in tables:
        try:
            sides = struct.unpack(">II", draw_table(Table(rows=rows))[16:24])
        except Undrawable:
            return sides
    raise LookupError("No table was refused.")


def table_width(pixels: int) -> bool:
    return (
        _largest([[f"{'m' * n} and a few more words"] * 6] * 2 for n in range(1, 20))[0] >= pixels
    )


def table_length(pixels: int) -> bool:
    two_lines = "The ferry leaves at nine, and the tide is low until noon."
    return _largest([[two_lines]] * n + [["a"]] * (31 - n) for n in range(31))[1] >= pixels


class Work(Tools):
    async def rounds(self, count: int) -> bool:
        """The answer is the last of them."""
        sums = (_model.calls("execute_python", code=f"{n} + 1") for n in range(count - 1))
        task_id, _ = await self._task("Calculate in Python", *sums)
        task = await self._home.world.kernel.get(f"/v1/tasks/{task_id}")
        return bool(task.json()["state"] == "COMPLETED")

    async def cached(self, count: int) -> bool:
        """Whether the first of that many pages is still a copy."""
        urls = [self._page(Response(f"Page {n}", media_type="text/plain")) for n in range(count)]
        first, *rest = (_model.calls("fetch_webpage", url=url) for url in urls)
        tens = (_model.together(*rest[at : at + 10]) for at in range(0, len(rest), 10))
        _, told = await self._task(f"Fetch {urls[0]} and the rest", first, *tens, first)
        if f"Page {count - 1}" not in told:
            raise LookupError("The last page was not fetched.")
        return "This is a copy" in told

    async def sandboxes(self, count: int) -> bool:
        """Each runs until it is stopped, in a process of its own."""
        endless = (_model.calls("execute_python", code=f"while True: {n}") for n in range(count))
        task = asyncio.create_task(self._task("Calculate in Python", _model.together(*endless)))
        most = 0
        while not (await asyncio.wait([task], timeout=0.2))[0]:
            with suppress(psutil.NoSuchProcess):
                most = max(most, sum("monty" in p.name() for p in psutil.Process().children()))
        if task.result()[1].count("It was stopped") != count:
            raise LookupError("Not every call had its turn.")
        return most == count

    async def downloads(self, count: int) -> bool:
        """The site holds each back for a while, or until all are there."""
        reader, waiting, all_there = self._reader(), set[object](), asyncio.Event()

        async def file() -> Response:
            waiting.add(visitor := object())
            if len(waiting) == count:
                all_there.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(all_there.wait(), 6)
            waiting.remove(visitor)
            return Response(b"x", media_type="video/mp4")

        async def download() -> None:
            async with reader.fetched(self._video(file), "sound") as (_, sound):
                sound.stat()

        await asyncio.gather(*(download() for _ in range(count)))
        return all_there.is_set()

    async def replayed(self, count: int) -> bool:
        """Whether a later day opens with them all. One more is cancelled, to renew the order."""
        world, model = self._home.world, self._home.model

        async def is_in_order() -> bool:
            about = await world.events(creature="clockwork", limit=20)
            orders = [one["data"] for one in about if one["event_type"] == "task_order"]
            return any(one["count"] == count and one["order"][0] == tasks[0] for one in orders)

        await world.pass_time()
        model.hold_again()
        usual, model.otherwise = model.otherwise, _model.Reply(("Done.",), blocks=True)
        try:
            extra, *tasks = [
                await world.submit(f"Ponder number {next(numbers)}", kind="routine")
                for _ in range(count + 1)
            ]
            (await world.kernel.delete(f"/v1/tasks/{extra}")).raise_for_status()
            await eventually(is_in_order)
            newest = (await world.context.get("/v1/timeline")).json()["newest"]
            later = datetime.fromtimestamp(newest / 1000, world.settings.zone) + timedelta(days=2)
            day = await world.context.get("/v1/timeline/day", params={"day": str(later.date())})
            for task_id in reversed(tasks):
                (await world.kernel.delete(f"/v1/tasks/{task_id}")).raise_for_status()
        finally:
            model.otherwise = usual
            model.release()
        return set(tasks) <= set(day.raise_for_status().json()["opening"]["words"])
