import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from annie.cli.output import say
from annie.cli.service.units import Unit, launchd_unit, systemd_unit
from annie.core.errors import AnnieError
from annie.core.files import replace_file
from annie.core.home import open_home
from annie.core.settings import Settings, variable_name

service = typer.Typer(help="Start Annie with the machine.", no_args_is_help=True)


class Manager(StrEnum):
    SYSTEMD = "systemd"
    LAUNCHD = "launchd"


Folder = Annotated[
    Path | None, typer.Option(file_okay=False, help="Where the unit is, if not the usual place.")
]
ForManager = Annotated[Manager | None, typer.Option(help="This machine's own by default.")]


@service.command()
def install(folder: Folder = None, manager: ForManager = None) -> None:
    """Write a systemd or launchd unit for this home, and say how to switch it on."""
    unit = _unit(open_home(), folder, manager)
    try:
        unit.file.parent.mkdir(parents=True, exist_ok=True)
        replace_file(unit.file, unit.content)
        unit.file.chmod(0o644)
    except OSError as error:
        raise AnnieError(f"Cannot write {unit.file} ({error.strerror}).") from error
    say(f"Wrote {unit.file}. To start her with it, now and from now on:")
    say("\n".join(f"  {command}" for command in ["annie down", *unit.enabling]))
    settable = {variable_name(field) for field in Settings.model_fields} - {
        "ANNIE_HOME",
        "ANNIE_CACHE",
    }
    if unseen := sorted(name for name in os.environ if name.upper() in settable):
        say(f"The unit will not see {', '.join(unseen)}: move that to annie.env.", "yellow")


@service.command()
def uninstall(folder: Folder = None, manager: ForManager = None) -> None:
    """Remove this home's unit. Her memory stays."""
    unit = _unit(open_home(), folder, manager)
    if not unit.file.exists():
        say(f"There is no {unit.file}.")
        return
    try:
        for file in (*unit.file.parent.glob(f"*.wants/{unit.file.name}"), unit.file):
            file.unlink()
    except OSError as error:
        raise AnnieError(f"Cannot remove {error.filename} ({error.strerror}).") from error
    say(f"Removed {unit.file}. If it is running, stop it with:")
    say("\n".join(f"  {command}" for command in unit.stopping))


@service.command()
def run() -> None:
    """What a unit runs: start her, stay in the foreground, and stop her on a signal."""
    from annie.cli.service.foreground import stay_up

    raise typer.Exit(stay_up(open_home().home))


def _unit(settings: Settings, folder: Path | None, manager: Manager | None) -> Unit:
    is_launchd = manager is Manager.LAUNCHD if manager else sys.platform == "darwin"
    return (launchd_unit if is_launchd else systemd_unit)(settings, folder and folder.absolute())
