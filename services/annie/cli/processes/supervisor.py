"""The process that restarts whatever is wanted and has died. It holds no state of its own."""

import os
import shutil
import signal
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import psutil
import structlog

from annie.cli.processes.names import PROCESSES, SUPERVISOR
from annie.cli.processes.roster import Roster
from annie.core.logs import MAX_LOG_BYTES, configure_logging
from annie.core.settings import default_home, load_settings

log = structlog.get_logger()

_LOOK_SECONDS = 0.5
_FREE_RESTARTS = 3
_LONGEST_PAUSE = 10
_FORGIVEN_AFTER = 60


def supervise(home: Path) -> None:
    roster = Roster(home)
    restarts: dict[str, list[float]] = defaultdict(list)
    watched: dict[str, psutil.Process] = {}
    while (home / "run" / f"{SUPERVISOR}.json").exists():
        try:
            with roster.lock:
                wanted = roster.wanted()
                for name in PROCESSES:
                    if name in wanted and not roster.running(name) and _is_due(restarts[name]):
                        log.warning("restarting", service=name)
                        roster.start(name, load_settings(home))
                    if running := roster.running(name):
                        watched[name] = psutil.Process(running.pid)
            _rotate_output(home)
        except Exception as error:
            log.error("supervision_failed", error=error)
        time.sleep(_LOOK_SECONDS)
    # The home was deleted, and with it every other record of these processes.
    for process in watched.values():
        with suppress(psutil.Error):
            process.send_signal(signal.SIGINT)


def _is_due(restarts: list[float]) -> bool:
    """A process that keeps dying is restarted more slowly, but is never given up on."""
    now = time.monotonic()
    restarts[:] = [then for then in restarts if now - then < _FORGIVEN_AFTER]
    excess = len(restarts) - _FREE_RESTARTS
    if excess > 0 and now - restarts[-1] < min(2**excess, _LONGEST_PAUSE):
        return False
    restarts.append(now)
    return True


def _rotate_output(home: Path) -> None:
    for file in (home / "logs").glob("*.out"):
        if file.stat().st_size > MAX_LOG_BYTES:
            shutil.copyfile(file, f"{file}.1")
            os.truncate(file, 0)


if __name__ == "__main__":
    configure_logging(default_home(), SUPERVISOR)
    supervise(default_home())
