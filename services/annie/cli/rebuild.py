"""`annie rebuild`."""

import asyncio

from rich.progress import Progress

from annie.cli.output import console, say
from annie.cli.processes.lifecycle import bring_up, take_down
from annie.cli.processes.roster import Roster
from annie.cli.starting import upgrade
from annie.context.rebuild import rebuild
from annie.context.search.extras import configured_embedder
from annie.core.clock import SystemClock
from annie.core.logs import configure_logging
from annie.core.settings import Settings


def rebuild_home(settings: Settings) -> None:
    """Only context stops meanwhile: what the pendant sends waits for it."""
    configure_logging(settings.home, "rebuild")
    outdated = Roster(settings.home).wanted() if upgrade(settings) else set()
    was_running = Roster(settings.home).running("context") is not None
    take_down(settings.home, ["context"])
    bring_up(settings, ["postgres"])
    try:
        embedder = configured_embedder(settings)
        with Progress(console=console, transient=True) as progress:
            bar = progress.add_task("Indexing", total=None)

            def report(done: int, total: int) -> None:
                progress.update(bar, completed=done, total=total)

            count = asyncio.run(rebuild(settings, SystemClock(), embedder, report))
    finally:
        if was_running:
            bring_up(settings, ["context", *outdated])
        else:
            take_down(settings.home, ["context"])
    say(f"Rebuilt the tables and the search index from the log: {count:,} segments.")
