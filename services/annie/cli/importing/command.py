"""`annie import`."""

from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from annie.core.clock import SystemClock
from annie.core.errors import AnnieError, cause_of
from annie.core.home import open_home
from annie.core.wire.fields import Period
from annie.core.wire.imports import DateOrder, Format, ImportOptions


def import_(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", readable=False, help="Files, folders or zips."),
    ] = None,
    me: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Your name in these files. May be repeated."),
    ] = None,
    mine: Annotated[
        bool, typer.Option("--mine", help="Words with no speaker, as in a diary, are yours.")
    ] = False,
    date_order: Annotated[
        DateOrder | None, typer.Option(case_sensitive=False, help="How a chat's dates are read.")
    ] = None,
    date: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="When a document was written or a recording began."),
    ] = None,
    encoding: Annotated[str, typer.Option(help="Of text with no byte-order mark.")] = "utf-8",
    format: Annotated[Format | None, typer.Option(help="Read every file as this.")] = None,
    omi: Annotated[bool, typer.Option("--omi", help="Backfill from Omi's Developer API.")] = False,
    since: Annotated[
        str | None, typer.Option(metavar="TIME", help="With --omi, go back no further.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the segments, and store nothing.")
    ] = False,
) -> None:
    """Bring in chat exports, transcripts, documents and recordings. Safe to run again."""
    from annie.cli.importing.run import ImportRun

    if not (paths or omi):
        raise AnnieError("Name the files or folders to import, or add --omi.")
    if since and not omi:
        raise AnnieError("--since goes with --omi. To date a file, use --date.")
    given = {"me": me or [], "mine": mine, "date_order": date_order, "date": date}
    try:
        options = ImportOptions.model_validate(given | {"encoding": encoding, "format": format})
        period = Period.model_validate({"since": since})
    except ValidationError as error:
        fault = error.errors()[0]
        raise AnnieError(f"--{fault['loc'][0]}: {cause_of(fault)}.") from None
    if not ImportRun(open_home(), SystemClock(), options, dry_run).run(
        paths or [], omi, period.since
    ):
        raise typer.Exit(1)
