"""`annie backup`, `annie restore` and `annie backups`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from annie.cli import asking
from annie.cli.backup import passphrases
from annie.cli.output import say
from annie.cli.signals import clean_up_when_ended
from annie.core.clock import SystemClock
from annie.core.errors import AnnieError
from annie.core.home import open_home

if TYPE_CHECKING:
    from annie.cli.backup.restoring import Restored

backups = typer.Typer()

File = Annotated[Path, typer.Argument(metavar="FILE", dir_okay=False)]
Ask = Annotated[bool, typer.Option("--ask", help="Ask for the passphrase, even if one is set.")]


def backup(
    file: File,
    encrypt: Annotated[
        bool | None,
        typer.Option(help="With ANNIE_BACKUP_PASSPHRASE, as by default if it is set; or it asks."),
    ] = None,
) -> None:
    """Copy her memory and working state to one file, also while she runs, and verify it."""
    from annie.cli.backup.making import back_up

    clean_up_when_ended()
    settings = open_home()
    secret = None if encrypt is False else passphrases.configured(settings)
    if encrypt and not secret:
        secret = passphrases.chosen()
    manifest = back_up(settings, SystemClock(), file.absolute(), secret)
    say(f"Backed up {manifest.records:,} records and her working state to {file}, and verified it.")
    how = "is encrypted" if secret else "is not encrypted"
    say(f"It holds no token, key or password, but all that she remembers, and {how}.", "dim")
    if settings.voice_url and not (settings.home / "spool").exists():
        say("Voice runs in another home, so the voiceprints are not in it.", "dim")


def restore(file: File, ask: Ask = False) -> None:
    """Put a backup into a stopped, empty home."""
    from annie.cli.backup import restoring

    clean_up_when_ended()
    settings = open_home()
    _report(
        restoring.restore(
            settings, SystemClock(), file, lambda: passphrases.to_open(settings, ask=ask)
        )
    )


@backups.callback(invoke_without_command=True)
def list_backups(context: typer.Context) -> None:
    """List the nightly backups, and say how the last one and the last drill went."""
    if context.invoked_subcommand is not None:
        return
    from annie.cli.backup.checkup import backup_checks
    from annie.cli.backup.folder import backups_in
    from annie.cli.doctor.report import run_checks
    from annie.core.backups import backup_folder, read_record

    settings = open_home()
    own = read_record(settings.home).home
    for one in backups_in(backup_folder(settings)):
        remark = "" if one.home == own else "  (another home's: she never deletes it)"
        say(f"{one.file.stat().st_size / 1e6:>9,.1f} MB  {one.file}{remark}")
    run_checks(backup_checks(settings, SystemClock()))


@backups.command()
def nightly(
    new_disk: Annotated[
        bool, typer.Option("--new-disk", help="The folder is empty because its disk is new.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Do now what she does each night: back up gently, rotate, and drill if that is due."""
    from annie.cli.backup.nightly import run_nightly
    from annie.cli.backup.pace import Pace, give_way
    from annie.core.backups import Night, backup_folder

    clean_up_when_ended()
    give_way()
    try:
        settings = open_home()
        # The worker reads the JSON, and a download or a wait has things to say.
        with redirect_stdout(sys.stderr if as_json else sys.stdout):
            pace = Pace(settings.backup_speed)
            night = run_nightly(settings, SystemClock(), pace, is_new=new_disk)
    except AnnieError as error:
        night = Night(trouble=f"The nightly backup failed. {error}")
    if as_json:
        print(night.model_dump_json())
        raise typer.Exit(bool(night.trouble))
    if night.trouble:
        raise AnnieError(night.trouble)
    say(f"Backed up {night.records:,} records to {backup_folder(settings)}, and verified it.")
    if night.removed:
        say(f"Deleted {night.removed} of her earlier backups.")
    if night.drilled:
        say("It was also restored into a scratch home, and compared.")


@backups.command()
def drill(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="The latest nightly one by default.")
    ] = None,
    ask: Ask = False,
) -> None:
    """Restore a backup into a scratch home that cannot act, compare it, and clean up."""
    from annie.cli.backup import drill as drilling
    from annie.core.backups import read_record

    clean_up_when_ended()
    settings = open_home()
    last = read_record(settings.home).last
    if not (file := file or (last.file if last else None)):
        raise AnnieError("There is no nightly backup yet. Name a file, or `annie backups nightly`.")
    counts = drilling.drill(
        settings, SystemClock(), file.absolute(), lambda: passphrases.to_open(settings, ask=ask)
    )
    say(f"{file} restores, and is the same as she was when it was made.")
    say(", ".join(f"{name}: {count:,}" for name, count in counts.items()), "dim")


@backups.command()
def passphrase() -> None:
    """Choose the passphrase that encrypts her backups from now on."""
    passphrases.keep(open_home(), passphrases.chosen())
    say("Saved. Write it down away from this machine: without it, the backups cannot be opened.")
    say("Earlier backups stay as they were made.", "dim")


@backups.command()
def takeover(
    source: Annotated[Path, typer.Argument(metavar="FOLDER", help="Or one backup in it.")],
    yes: Annotated[bool, typer.Option("--yes", help="The old home is stopped.")] = False,
    ask: Ask = False,
) -> None:
    """On a standby: restore the newest whole backup, and tell the old home to stand down."""
    from annie.cli.backup.restoring import refuse_unless_empty
    from annie.cli.backup.standby import candidates, take_over

    clean_up_when_ended()
    settings, files = open_home(), candidates(source.absolute())
    refuse_unless_empty(settings.home)
    say(f"The newest backup is {files[0]}.")
    # Not Typer's question, which would swallow a passphrase that follows on standard input.
    question = "If two run, both will act. Is the old one stopped, or dead? (yes/no)"
    if not (yes or asking.ask(question).lower() in ("y", "yes")):
        raise AnnieError("Nothing was changed. Stop the old one first, with `annie down`.")
    restored, note = take_over(
        settings,
        SystemClock(),
        files,
        lambda: passphrases.to_open(settings, ask=ask),
        lambda error: say(str(error), "red"),
    )
    _report(restored)
    if note:
        say(f"The old home will not run while {note.name} is in its backup folder.")
    say("If it cannot see this folder, revoke its bot token and mail passwords, and use new ones.")


def _report(restored: "Restored") -> None:
    from annie.cli.connecting.restored import awaiting
    from annie.core.accounts.trouble import connect_command
    from annie.core.backups import backup_folder

    settings, manifest = open_home(), restored.manifest
    made_at = manifest.made_at.astimezone(settings.zone)
    say(f"Restored {manifest.records:,} records, as of {made_at:%Y-%m-%d %H:%M}.")
    if restored.forgotten:
        say("What you had her forget since then is erased again as she starts.")
    if restored.aside:
        say(f"What the home held before is in {restored.aside}.")
    if settings.nightly_backup:
        how = "" if settings.backup_passphrase else ", not encrypted (`annie backups passphrase`)"
        say(f"This home's nightly backups will go to {backup_folder(settings)}{how}.")
    if restored.refused:
        say(f"These settings need more than a backup holds: {', '.join(restored.refused)}.")
    say("Keys are not in a backup: set them again with `annie setup`. Then run `annie up`.")
    if absent := awaiting(settings.home):
        say("Connect these accounts again. What she learned about them is kept:")
        say("\n".join(f"  {connect_command(name)}" for name in absent))
