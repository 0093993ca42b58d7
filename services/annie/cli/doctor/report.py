"""Running checks, a line for each."""

from collections.abc import Callable, Iterable

import typer

from annie.cli.output import say
from annie.core.errors import AnnieError, aside

Check = Callable[[], str]
"""Returns what it found, or raises what is wrong and how to mend it."""
Checks = Iterable[tuple[str, Check]]


class Advice(AnnieError):
    """Worth the owner's knowing, though nothing is broken."""


def run_checks(checks: Checks) -> None:
    is_well = True
    for name, check in checks:
        try:
            say(f"ok      {name}: {check()}")
        except Advice as advice:
            say(f"note    {name}: {advice}", "yellow")
        except Exception as error:  # One broken part must not hide the state of the others.
            is_well = False
            say(f"FAILED  {name}: {_sentence(error)}", "red")
    if not is_well:
        raise typer.Exit(1)


def raising(error: Exception) -> Check:
    def check() -> str:
        raise error

    return check


def _sentence(error: Exception) -> str:
    if isinstance(error, AnnieError):
        return str(error)
    # A library's own text may hold a secret.
    return f"It could not be checked: {type(error).__name__}{aside(error)}. See her logs."
