"""`annie export`."""

from pathlib import Path
from typing import Annotated

import typer

from annie.cli.output import say
from annie.cli.signals import clean_up_when_ended
from annie.core.clock import SystemClock
from annie.core.home import open_home


def export(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new or empty folder.")],
) -> None:
    """Write all that she keeps as JSON Lines, CSV, Markdown and iCalendar, also while she runs."""
    from annie.cli.exporting.exporter import export_home

    clean_up_when_ended()
    counts = export_home(open_home(), SystemClock(), folder.absolute())
    say(f"Exported to {folder}. Its README.md says what is where.")
    say(", ".join(f"{name}: {count:,}" for name, count in counts.items()), "dim")
    say("It is not encrypted, and later forgetting does not reach it.", "dim")
