from typing import Annotated

import typer

from annie.cli.output import say
from annie.core.errors import AnnieError
from annie.core.home import open_home
from annie.core.settings import default_home
from annie.core.versions import refuse_newer_log


def reset(
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Stop her, and erase all that she remembers. Settings, models and backups stay."""
    from annie.cli.processes.lifecycle import one_command, take_down
    from annie.cli.processes.names import local_services
    from annie.cli.reset.files import erase_files, has_run_in, log_locked
    from annie.cli.reset.servers import erase_servers, outside_servers
    from annie.core.backups import backup_folder

    if not has_run_in(default_home()):
        raise AnnieError(f"Annie has never run in {default_home()}, so there is nothing to erase.")
    refuse_newer_log(default_home())
    settings = open_home()  # Postgres's folder may be half erased, by a reset that was cut off.
    if not local_services(settings):
        raise AnnieError(
            "This home starts no service, so it cannot stop hers. Under Docker, remove the "
            "containers and their volumes instead."
        )
    say(f"This stops Annie and erases all that she remembers in {settings.home}:", "bold")
    say("  speech, facts, promises, notes, saves, chats, tasks, reminders, voices, her journal")
    say("  and her identity. Your settings, accounts, skills, models and backups stay.")
    ours, shared = outside_servers(settings)
    if ours:
        say(f"Her data in your own {' and '.join(ours)} is erased too, and nothing else there.")
    if shared:
        say(f"Her data in {' and '.join(shared)} stays: reset the home that runs context for that.")
    if not (yes or typer.confirm("Erase it all?")):
        raise AnnieError("Nothing was changed.")
    take_down(settings.home)
    with one_command(settings.home), log_locked(settings.home):
        erase_servers(settings)
        left = erase_files(settings)
    say("She has forgotten everything. `annie up` starts her afresh.")
    for sentence in left:
        say(sentence, "yellow")
    if (folder := backup_folder(settings)).exists():
        say(f"The backups in {folder} still hold what she remembered.", "yellow")
