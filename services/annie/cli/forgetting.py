"""`annie forget`."""

from typing import Annotated

import typer
from pydantic import ValidationError

from annie import Annie, AnnieError, Forget
from annie.cli.output import say
from annie.core.errors import cause_of

Id = Annotated[str | None, typer.Option(metavar="ID")]
Time = Annotated[str | None, typer.Option(metavar="TIME", help="With the other end, a span.")]


def forget(
    segment: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="May be repeated.")
    ] = None,
    conversation: Id = None,
    source: Annotated[
        str | None, typer.Option("--import", metavar="FILE", help="An imported file's name.")
    ] = None,
    person: Annotated[
        str | None, typer.Option(metavar="NAME", help="All they said, and all that names them.")
    ] = None,
    period: Annotated[
        str | None, typer.Option(metavar="WORDS", help='Such as "the last 10 minutes".')
    ] = None,
    since: Time = None,
    until: Time = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase speech, and all that was made of it, for good. It shows what would go, and asks."""
    named = {"conversation": conversation, "source": source, "person": person, "period": period}
    try:
        order = Forget.model_validate(named | {"segments": segment, "since": since, "until": until})
    except ValidationError as error:
        raise AnnieError(f"Nothing was forgotten: {cause_of(error.errors()[0])}.") from None
    with Annie() as annie:
        would = annie.forget(order)
        if not would.segments:
            raise AnnieError("Nothing matches, so nothing was forgotten.")
        say(f"{would.segments:,} segments, from {would.since:%c} to {would.until:%c}. The last:")
        say("\n".join(f"  {one.speaker or 'Someone'}: {one.text[:200]}" for one in would.sample))
        if not (yes or typer.confirm("Forget them? This cannot be undone.")):
            raise AnnieError("Nothing was forgotten.")
        if period:  # The clock has moved on since the owner looked.
            order = Forget(since=would.since, until=would.until)
        done = annie.forget(order.model_copy(update={"confirm": True}))
    say(f"Forgot {done.segments:,} segments. They leave the disk in the background.")
