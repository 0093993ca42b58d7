"""`annie rotate`."""

import os
from enum import StrEnum
from typing import Annotated

import typer

from annie.cli.output import say
from annie.core.clock import SystemClock
from annie.core.errors import AnnieError
from annie.core.home import new_secret, open_home, save_settings
from annie.core.settings import Settings, variable_name


class Secret(StrEnum):
    TOKEN = "token"
    OMI = "omi"


_FIELDS = {Secret.TOKEN: "token", Secret.OMI: "omi_secret"}


def rotate(
    secret: Annotated[Secret, typer.Argument(metavar="token|omi", case_sensitive=False)],
) -> None:
    """Replace the API's token or the pendant's secret. The old one stops working at once."""
    from annie.cli.processes.names import SERVICES, local_services
    from annie.cli.processes.roster import Roster
    from annie.cli.starting import open_to_start, start
    from annie.cli.welcome import show_webhooks

    settings = replace_secret(open_to_start(), secret)
    if running := [name for name in SERVICES if name in Roster(settings.home).wanted()]:
        say("Restarting her services…")
        try:
            start(settings, running)
        except AnnieError as error:
            raise AnnieError(
                f"{error} The new secret is saved, but the old one may work until `annie up` does."
            ) from error
    if secret is Secret.TOKEN:
        say("There is a new token, and every browser is signed out.")
        say("`annie token` prints it, for your scripts and shortcuts. `annie open` signs in again.")
    else:
        say("There is a new Omi secret. Until the app has these addresses, nothing is heard.")
        show_webhooks(settings)
    if set(local_services(settings)) != set(SERVICES):
        say(
            "Services that this home does not start take the old one until they have the new "
            f"{variable_name(_FIELDS[secret])} and are restarted.",
            "yellow",
        )


def replace_secret(settings: Settings, secret: Secret) -> Settings:
    from annie.cli.credentials.ages import note_credentials
    from annie.cli.events import leave_event
    from annie.core.creatures import Creature

    field = _FIELDS[secret]
    variable = variable_name(field)
    if any(name.upper() == variable and value for name, value in os.environ.items()):
        raise AnnieError(
            f"{variable} is set in the environment, which overrides the home's. "
            "Change it there and start her again, or unset it and run this again."
        )
    save_settings(settings.home, {field: new_secret()})
    settings = open_home(settings.home)
    note_credentials(settings, SystemClock())
    event = "secret_rotated", "replaced", "The owner replaced the {secret} secret."
    leave_event(settings, SystemClock(), Creature.BASILISK, *event, secret=secret)
    return settings
