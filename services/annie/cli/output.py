"""Writing to the terminal. What people said is printed as text, never as markup or controls."""

import re
import shlex
import shutil
import sys
from pathlib import Path

from rich.console import Console

console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str = "", style: str | None = None) -> None:
    console.print(_CONTROL.sub("\N{REPLACEMENT CHARACTER}", text), style=style)


def command() -> str:
    """How to run `annie` from the owner's shell, where its folder may not be on the PATH."""
    program = Path(sys.executable).with_name("annie")
    if shutil.which("annie") == str(program):
        return "annie"
    return shlex.quote(
        str(program.relative_to(Path.cwd()) if program.is_relative_to(Path.cwd()) else program)
    )
