"""`annie level`, `annie pause` and `annie resume`."""

from typing import Annotated

import typer

from annie.cli.calling import client
from annie.cli.output import say
from annie.core.wire.listening import Level

Lasts = Annotated[
    str | None, typer.Option("--for", metavar="LENGTH", help="Such as 2h or “until Monday”.")
]


def level(
    level: Annotated[Level | None, typer.Argument(case_sensitive=False)] = None, lasts: Lasts = None
) -> None:
    """Show the listening level, or set it."""
    with client() as annie:
        say((annie.set_listening(level, lasts) if level else annie.listening()).description)


def pause(lasts: Lasts = None) -> None:
    """Stop listening until resumed."""
    level("paused", lasts)


def resume() -> None:
    """Listen in full again."""
    level("full")
