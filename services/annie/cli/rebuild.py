"""`annie rebuild`."""

import asyncio

from rich.progress import Progress

from annie.cli.output import console, say
from annie.cli.processes.lifecycle import bring_up, take_down
from annie.cli.processes.names import SUPERVISOR
from annie.cli.processes.roster import Roster
from annie.cli.starting import upgrade
from annie.context.rebuild import rebuild
from annie.context.search.extras import configured_embedder
from annie.core.clock import SystemClock
from annie.core.logs import configure_logging
from annie.core.settings import Settings


def rebuild_home(settings: Settings, *, backs_up: bool) -> None:
    """Only context stops meanwhile: what the pendant sends waits for it."""
    configure_logging(settings.home, "rebuild")
    # Damaged tables can keep context from starting, and it is wanted all the same.
    roster = Roster(settings.home)
    wanted = roster.wanted() if roster.running(SUPERVISOR) or roster.running("context") else set()
    outdated = wanted if upgrade(settings, backs_up=backs_up) else set()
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
        if "context" in wanted:
            bring_up(settings, ["context", *outdated])
        else:
            take_down(settings.home, ["context"])
    say(f"Rebuilt the tables and the search index from the log: {count:,} segments.")
