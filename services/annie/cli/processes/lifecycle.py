"""Bringing a home up, and taking it down."""

import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import httpx
from filelock import FileLock

from annie.cli.processes import ollama
from annie.cli.processes.downloading import fetch_for
from annie.cli.processes.elsewhere import check_links
from annie.cli.processes.health import status_of
from annie.cli.processes.names import (
    OLLAMA,
    PROCESSES,
    SERVERS,
    SERVICES,
    SUPERVISOR,
    WEB_SERVICES,
    local_services,
    model_servers,
    private_servers,
)
from annie.cli.processes.roster import Roster, fingerprint
from annie.core.addresses import listen_address, socket_folder
from annie.core.errors import AnnieError
from annie.core.ports import listen
from annie.core.settings import Settings
from annie.core.versions import record_version
from annie.core.vitals import last_failure

_START_SECONDS = 600  # Context may have a long log to catch up with.
_DRAIN_SECONDS = 10
# What takes input stops first, so that what is behind it can finish the work.
_STOP_ORDER = (("voice", "telegram"), ("kernel",), ("context", "worker"), (*SERVERS, OLLAMA))


def bring_up(settings: Settings, names: Sequence[str] = ()) -> None:
    """Start what is missing, restart what has other settings or code, and wait until it is well."""
    roster = Roster(settings.home)
    servers = private_servers(settings)
    services = [name for name in SERVICES if name in (names or local_services(settings))]
    if "kernel" in services or OLLAMA in names:
        servers += model_servers(settings)
    with one_command(settings.home):
        if not (settings.home / "log").exists():
            record_version(settings.home)  # What it comes to hold will need no upgrade.
        if "kernel" in services and not settings.own_ollama:
            _retire_ollama(roster)
        due = [name for name in servers + services if _is_due(name, roster, settings)]
        if starting := [name for name in due if name in SERVICES]:
            check_links(settings, starting)
        _check_ports(due, roster, settings)
        fetch_for(due, settings)
        if not names:
            _stop_moved(services, roster)
        try:
            if due:
                # A new supervisor restarts them with this command's environment.
                _stop_supervisor(roster)
                roster.stop(due)
            _start(servers, roster, settings)
            _start(services, roster, settings)
        except BaseException:
            roster.want(due, False)
            for group in _STOP_ORDER:
                roster.stop(name for name in group if name in due)
            raise
        finally:
            if any(map(roster.running, roster.wanted())) and not roster.running(SUPERVISOR):
                roster.start(SUPERVISOR, settings)


def take_down(home: Path, names: Sequence[str] = ()) -> list[str]:
    """Needs no settings, so that a bad one cannot keep Annie running. Returns what it stopped."""
    if not (home / "run").exists():
        return []
    roster = Roster(home)
    chosen = names or PROCESSES
    stopped = []
    with one_command(home):
        with roster.lock:
            roster.want(chosen, False)
        if not roster.wanted() & set(SERVICES):
            chosen = PROCESSES  # The servers have nobody left to serve.
            _stop_supervisor(roster)
            roster.want(chosen, False)
        for group in _STOP_ORDER:
            if "context" in group and not names:
                _drain(roster)
            stopped += roster.stop(name for name in group if name in chosen)
        if not roster.wanted() and socket_folder(home) != home / "run":
            shutil.rmtree(socket_folder(home), ignore_errors=True)
    return stopped


def one_command(home: Path) -> FileLock:
    return FileLock(home / "run" / "command.lock")


def _retire_ollama(roster: Roster) -> None:
    with roster.lock:
        roster.want([OLLAMA], False)
    roster.stop([OLLAMA])


def _is_due(name: str, roster: Roster, settings: Settings) -> bool:
    running = roster.running(name)
    return running is None or running.settings != fingerprint(name, settings)


def _stop_moved(services: list[str], roster: Roster) -> None:
    """Left running, one that has moved to another home would take a share of its work."""
    moved = [name for name in SERVICES if name not in services]
    with roster.lock:
        roster.want(moved, False)
    roster.stop(moved)


def _check_ports(names: list[str], roster: Roster, settings: Settings) -> None:
    ours = {
        running.url.rpartition(":")[2]
        for n in names
        if (running := roster.running(n)) and running.url
    }
    for name in names:
        if service := WEB_SERVICES.get(name):
            host, port = listen_address(settings, service)
            if str(port) not in ours:
                listen(service, host, port).close()
        elif name == OLLAMA and str(ollama.port_of(settings)) not in ours:
            ollama.check_port(settings)


def _start(names: list[str], roster: Roster, settings: Settings) -> None:
    with roster.lock:
        roster.want(names)
        for name in names:
            if not roster.running(name):
                roster.start(name, settings)
    deadline = time.monotonic() + _START_SECONDS
    for name in names:
        while not (status := status_of(name, roster, settings)).healthy:
            logs = settings.home / "logs"
            if status.pid is None:
                raise AnnieError(
                    last_failure(settings.home, name)
                    or f"{name} did not start. See {logs}/{name}.out."
                )
            if name == "telegram" and status.note:
                break  # Telegram being out of reach is reported, and is no reason to stop the rest.
            if status.note or time.monotonic() > deadline:
                raise AnnieError(
                    f"{name} is not healthy. {status.note or f'See the logs in {logs}.'}"
                )
            time.sleep(0.1)


def _stop_supervisor(roster: Roster) -> None:
    with roster.lock:  # Never between its starting a process and noting that down.
        roster.stop([SUPERVISOR])


def _drain(roster: Roster) -> None:
    """Give context a moment to finish. What it does not finish is on disk for the next start."""
    context = roster.running("context")
    if not (context and roster.running("worker")):
        return
    deadline, least = time.monotonic() + _DRAIN_SECONDS, float("inf")
    with suppress(httpx.HTTPError, ValueError), httpx.Client(trust_env=False) as http:
        while time.monotonic() < deadline:
            pending = http.get(f"{context.url}/health").raise_for_status().json().get("pending")
            if not pending or pending >= least:
                return
            least = pending
            time.sleep(1)
