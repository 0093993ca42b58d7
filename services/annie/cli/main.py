"""The commands. Each imports what it needs when it runs, so that the others stay quick."""

import os
import sys
from typing import Annotated

import typer
from pydantic import ValidationError

from annie import Annie, AnnieError
from annie.cli.backup.commands import backup, backups, restore
from annie.cli.connecting.commands import accounts, connect
from annie.cli.credentials.rotation import rotate
from annie.cli.doctor.command import doctor
from annie.cli.enrolling import enroll
from annie.cli.entities import entities, profile
from annie.cli.exporting.command import export
from annie.cli.forgetting import forget
from annie.cli.importing.command import import_
from annie.cli.levels import level, pause, resume
from annie.cli.listening.command import listen
from annie.cli.mcp import mcp
from annie.cli.output import say
from annie.cli.processes.names import resolve
from annie.cli.promises import list_promises
from annie.cli.reset.command import reset
from annie.cli.saving import save
from annie.cli.service.commands import service
from annie.cli.signing_in import open_dashboard
from annie.cli.skills import skills
from annie.cli.tasks import tasks
from annie.core.home import open_home, pairing_code
from annie.core.settings import default_home

app = typer.Typer(
    help="Annie hears your day, remembers it, and says who said what and when.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # They can print local variables, and so secrets.
)

app.add_typer(tasks, name="tasks")
app.add_typer(skills, name="skills")
app.add_typer(mcp, name="mcp")
app.command(name="promises")(list_promises)
app.command(name="open")(open_dashboard)
app.command(name="import")(import_)
app.command()(enroll)
app.command()(save)
app.command()(forget)
app.command()(level)
app.command()(pause)
app.command()(resume)
app.command()(listen)
app.add_typer(entities, name="entities")
app.command()(profile)
app.command()(connect)
app.add_typer(accounts, name="accounts")
app.command()(backup)
app.command()(restore)
app.add_typer(backups, name="backups")
app.command()(export)
app.command()(doctor)
app.command()(rotate)
app.command()(reset)
app.add_typer(service, name="service")

Services = Annotated[
    list[str] | None,
    typer.Argument(metavar="[SERVICE]...", help="context, kernel, worker, voice or telegram."),
]
NoBackup = Annotated[
    bool, typer.Option("--no-backup", help="Move to new code without a backup first.")
]
Demo = Annotated[bool, typer.Option("--demo", help="Use the demo's home and its invented day.")]


@app.command()
def up(services: Services = None, demo: Demo = False, no_backup: NoBackup = False) -> None:
    """Start Annie, or the named services, and return once they are healthy."""
    from annie.cli.demo.tour import run_demo
    from annie.cli.starting import open_to_start, start
    from annie.cli.welcome import show_welcome

    names = resolve(services or [])
    if demo:
        run_demo()
        return
    settings = open_to_start()
    start(settings, names, backs_up=not no_backup)
    if names:
        say(f"Running: {', '.join(names)}.")
    else:
        show_welcome(settings)


@app.command()
def down(services: Services = None, demo: Demo = False) -> None:
    """Finish the work in hand and stop everything, the demo included, or the named services."""
    from annie.cli.demo.tour import demo_home
    from annie.cli.processes.lifecycle import take_down

    names = resolve(services or [])
    stopped = [] if demo else take_down(default_home(), names)
    if (demo or not names) and take_down(demo_home(), names):
        stopped.append("the demo")
    say(f"Stopped {', '.join(stopped)}." if stopped else "Nothing was running.")


@app.command()
def status(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, and always exit 0.")] = False,
) -> None:
    """Show each process, and when the pendant was last heard from."""
    from annie.cli.status import show_status

    if not show_status(open_home(), as_json) and not as_json:
        raise typer.Exit(1)


@app.command()
def ask(
    question: Annotated[list[str], typer.Argument(help="A question, or something to remember.")],
) -> None:
    """Ask Annie a question, or tell her something."""
    with Annie() as annie:
        try:
            say(annie.ask(" ".join(question)).with_sources())
        except ValidationError as error:
            raise AnnieError(f"The question cannot be sent: {error.errors()[0]['msg']}.") from None


@app.command()
def setup() -> None:
    """Set your name, time zone, Telegram bot, language model and pendant, testing each."""
    from annie.cli.setup.interview import interview
    from annie.cli.starting import open_to_start

    interview(open_to_start())


@app.command()
def token() -> None:
    """Print the token of the HTTP API."""
    print(open_home().token.get_secret_value())


@app.command()
def pair() -> None:
    """Print the one-time code that pairs your Telegram account."""
    settings = open_home()
    if settings.telegram_owner is not None:
        raise AnnieError(
            "Telegram is already paired. To pair another account, remove ANNIE_TELEGRAM_OWNER "
            "from the settings and run `annie up`."
        )
    print(pairing_code(settings.home))


@app.command()
def rebuild(no_backup: NoBackup = False) -> None:
    """Make the tables and the search index again from the log."""
    from annie.cli.rebuild import rebuild_home
    from annie.cli.starting import open_to_start

    rebuild_home(open_to_start(), backs_up=not no_backup)


def main() -> None:
    os.umask(0o077)
    try:
        app(prog_name="annie")
    except AnnieError as error:
        sys.exit(str(error))
    except ModuleNotFoundError as error:  # As between `git pull` and the install.
        sys.exit(f"The package {error.name} is missing. Run ./start.sh, or install Annie again.")
