"""Writing to the terminal. What people said is printed as text, never as markup or controls."""

import re

from rich.console import Console

console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str = "", style: str | None = None) -> None:
    console.print(_CONTROL.sub("\N{REPLACEMENT CHARACTER}", text), style=style)
