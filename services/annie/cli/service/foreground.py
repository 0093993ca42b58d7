"""The process that systemd or launchd watches, and which in turn watches her supervisor."""

import signal
import subprocess
import sys
from pathlib import Path
from threading import Event

from annie.cli.processes.lifecycle import one_command
from annie.cli.processes.names import SUPERVISOR
from annie.cli.processes.roster import Roster

_LOOK_SECONDS = 2
_RETRY_SECONDS = 60


def stay_up(home: Path) -> int:
    """`annie down` and `annie up` work as ever meanwhile. Returns the exit status."""
    stopping = Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    status = _annie("up")
    while not status and not stopping.wait(_LOOK_SECONDS):
        if (unwatched := _unwatched(home)) and _annie("up", *unwatched):
            stopping.wait(_RETRY_SECONDS)  # What still runs is better left running.
    return _annie("down") or status


def _unwatched(home: Path) -> set[str]:
    roster = Roster(home)
    if not roster.wanted() or roster.running(SUPERVISOR):
        return set()
    with one_command(home):  # `annie up` replaces the supervisor, so wait for any to finish.
        return set() if roster.running(SUPERVISOR) else roster.wanted()


def _annie(*arguments: str) -> int:
    """In a process of its own, so that after an upgrade the new code does it."""
    # What `up` prints holds the token and the Omi secret, which must stay out of the journal.
    command = [sys.executable, "-m", "annie", *arguments]
    return subprocess.run(command, stdout=subprocess.DEVNULL).returncode
