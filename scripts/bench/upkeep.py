"""What each check of the night costs in a large home, and what speech and search feel meanwhile.

The store is synthesised as `stores.py` says. It is then damaged, and repaired.
"""

import argparse
import asyncio
import itertools
import secrets
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import asyncpg
from harness import machine, make_home, percentiles, read_lines, running
from stores import Corpus, fill

from annie import NewSegment
from annie.context.search.extras import configured_embedder
from annie.context.search.space import Space
from annie.core.addresses import database_url
from annie.core.clients import ContextClient
from annie.core.settings import Settings
from annie.core.wire.search import SearchQuery
from annie.core.wire.upkeep import StepName

_NUMBERS = itertools.count()


async def timed(context: ContextClient, step: StepName) -> None:
    stores: list[float] = []
    searches: list[float] = []

    async def use() -> None:
        while True:
            number, began = next(_NUMBERS), time.perf_counter()
            await context.store([NewSegment(text=f"Remark number {number}.")])
            stores.append((stored := time.perf_counter()) - began)
            await context.search(SearchQuery(q=f"Who is coming on day {number}?"))
            searches.append(time.perf_counter() - stored)
            await asyncio.sleep(0.25)

    using, run, began = asyncio.create_task(use()), secrets.token_hex(4), time.perf_counter()
    while not (result := await context.take_step(run, step)):
        pass
    print(f"{step}: {time.perf_counter() - began:.1f} s, {result.state} {result.counts}")
    using.cancel()
    for name, seconds in (("storing", stores), ("searching", searches)):
        if seconds:
            print(f"  {name} {percentiles(seconds)}, longest {max(seconds) * 1000:.0f} ms")


async def measure(settings: Settings) -> None:
    async with ContextClient(settings) as context:
        await context.search(SearchQuery(q="A first search."))
        await timed(context, "log")
        await timed(context, "tables")
        await timed(context, "index")
        print("After ten rows are deleted, and bytes of the vectors and keywords overwritten:")
        connection = await asyncpg.connect(database_url(settings))
        await connection.execute("DELETE FROM context.segments WHERE row BETWEEN 500 AND 509")
        await connection.close()
        for part in ("meanings/wholes.bin", "keywords/all/terms.bin"):
            with (settings.home / "index" / part).open("r+b") as file:
                file.write(bytes(4000))
        await timed(context, "tables")
        await timed(context, "index")
        await timed(context, "reindex")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speech", type=Path, help="a JSON Lines file of segments")
    parser.add_argument("--size", type=int, default=200_000)
    options = parser.parse_args()
    with TemporaryDirectory(prefix="annie-upkeep-") as folder:
        settings = make_home(Path(folder) / "home", inner_life=False)
        corpus = Corpus(read_lines(options.speech), Space(configured_embedder(settings)))
        fill(settings, corpus, options.size)
        print(f"{machine()}; {options.size:,} segments")
        with running(settings.home, "context"):
            asyncio.run(measure(settings))


if __name__ == "__main__":
    main()
