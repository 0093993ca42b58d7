"""`annie promises`."""

from annie import Annie, Promise
from annie.cli.output import say

_WHO = {"by_owner": "you owe", "to_owner": "owed by", "between_others": "said by"}


def list_promises() -> None:
    """List open promises, the most urgent first. Change them with `annie ask`."""
    with Annie() as annie:
        own = [one for one in annie.promises() if one.direction != "between_others"]
    say("\n".join(map(_line, own)) or "There are no open promises.")


def _line(promise: Promise) -> str:
    due = f"{promise.due:%a %d %b}" if promise.due else ""
    party = f"{_WHO[promise.direction]} {promise.with_ or 'someone'}"
    return f"{due:<10}{'!' if promise.overdue else ' '} {promise.what} ({party})"
