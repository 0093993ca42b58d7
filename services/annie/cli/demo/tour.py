"""`annie up --demo`: load the invented day, and ask about it for real."""

import os
import time
from datetime import date, datetime, timedelta
from importlib.resources import files
from pathlib import Path
from zoneinfo import ZoneInfo

from annie import Annie, NewSegment
from annie.cli.output import command, say
from annie.cli.processes.roster import Roster
from annie.cli.starting import start
from annie.cli.welcome import show_welcome
from annie.core.clock import SystemClock
from annie.core.home import open_home, save_settings
from annie.core.ports import free_port
from annie.core.settings import Settings, default_home

OWNER = "Noor"
QUESTIONS = (
    "Where is the spare key?",
    "What is Priya allergic to?",
    "How much did the printer quote for the catalogues?",
    "Where did I leave my passport?",
)
_PORTS = {"kernel_port": 7870, "context_port": 8110, "voice_port": 7871}
_SHARED_WITH_THE_REAL_HOME = ("ANNIE_HOME", "ANNIE_CACHE", "ANNIE_TIMEZONE")
_INDEXING_SECONDS = 60


def demo_home() -> Path:
    home = default_home()
    return home.with_name(f"{home.name}-demo")


def invented_day(day: date, zone: ZoneInfo) -> list[NewSegment]:
    lines = files("annie.cli.demo").joinpath("day.txt").read_text("utf-8").splitlines()
    segments = []
    for number, line in enumerate(line for line in lines if line[:1].isdigit()):
        clock, _, said = line.partition(" ")
        speaker, _, text = said.partition(": ")
        said_at = datetime.fromisoformat(f"{day}T{clock}").replace(tzinfo=zone)
        segments.append(
            NewSegment(
                id=f"demo-{number}",
                text=text,
                speaker=speaker,
                is_owner=speaker == OWNER,
                said_at=said_at,
                source="demo",
            )
        )
    return segments


def run_demo() -> None:
    settings = _open_demo_home()
    start(settings, backs_up=False)
    yesterday = SystemClock().now().astimezone(settings.zone).date() - timedelta(days=1)
    with Annie(settings.home) as annie:
        day = invented_day(yesterday, settings.zone)
        annie.remember(day)
        deadline = time.monotonic() + _INDEXING_SECONDS
        while annie.pending() and time.monotonic() < deadline:
            time.sleep(0.1)
        say(f"\nAnnie has heard an invented day in the life of {OWNER}: {len(day)} turns.", "bold")
        for question in QUESTIONS:
            say(f"\n> {question}", "cyan")
            say(annie.ask(question, session="demo").with_sources())
    show_welcome(settings, "When is the plumber coming?", demo=True)
    say("\nAll of those are the demo's addresses. Stop it with ./stop.sh or `annie down`.")
    say(f"`{command()} setup` starts an Annie of your own.")


def _open_demo_home() -> Settings:
    # The invented day must never reach the owner's own database, bot or ports.
    for name in list(os.environ):
        if name.upper().startswith("ANNIE_") and name not in _SHARED_WITH_THE_REAL_HOME:
            del os.environ[name]
    home = open_home(demo_home()).home
    if not any(map(Roster(home).running, ("kernel", "context", "voice"))):
        ports = {name: free_port(port) for name, port in _PORTS.items()}
        save_settings(home, {"owner": OWNER, "wonder": False, "nightly_backup": False, **ports})
    return open_home(home)
