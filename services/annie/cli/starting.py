"""Starting the owner's home: on new code, only once it has been backed up."""

from collections.abc import Sequence

from annie.cli.credentials.ages import note_credentials
from annie.cli.output import say
from annie.cli.processes.lifecycle import bring_up
from annie.cli.processes.names import is_outpost
from annie.cli.processes.roster import Roster
from annie.cli.processes.servers import postgres_major
from annie.core.clock import SystemClock
from annie.core.errors import AnnieError
from annie.core.home import open_home
from annie.core.settings import Settings, default_home
from annie.core.versions import code_digest, record_version, recorded_version, refuse_newer_log


def open_to_start() -> Settings:
    """A home that a newer Annie wrote is refused before any file in it is touched."""
    home = default_home()
    refuse_newer_log(home)
    postgres_major(home)
    return open_home(home)


def start(settings: Settings, names: Sequence[str] = (), *, backs_up: bool = True) -> None:
    if upgrade(settings, backs_up=backs_up) and names:
        names = [*names, *Roster(settings.home).wanted()]  # Old and new code must not mix.
    note_credentials(settings, SystemClock())
    bring_up(settings, names)


def upgrade(settings: Settings, *, backs_up: bool = True) -> bool:
    """Hand the home to this code, whose services migrate it. Returns whether other code had it."""
    version = recorded_version(settings.home)
    if version and version.code == code_digest():
        return False
    if backs_up and _has_memories(settings):
        _back_up(settings)
    record_version(settings.home)
    return True


def _has_memories(settings: Settings) -> bool:
    """A log with no tables beside it has nothing to migrate."""
    has_tables = settings.database_url or (settings.home / "postgres").exists()
    return bool(has_tables and not is_outpost(settings) and (settings.home / "log").is_dir())


def _back_up(settings: Settings) -> None:
    from annie.cli.backup.nightly import back_up_before_upgrade

    say("Annie's code has changed. Backing up before she moves to it…")
    try:
        say(f"Backed up to {back_up_before_upgrade(settings, SystemClock())}.")
    except AnnieError as error:
        raise AnnieError(
            f"{error} The upgrade has not begun. To go on without a backup, "
            "run `annie up --no-backup`."
        ) from error
