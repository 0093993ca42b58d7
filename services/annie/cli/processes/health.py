"""Asking each process how it is."""

import subprocess
from dataclasses import dataclass

import httpx

from annie.cli.processes.names import OLLAMA
from annie.cli.processes.roster import Roster, Running
from annie.cli.processes.servers import postgres_major, programs
from annie.core.addresses import socket_folder
from annie.core.clock import SystemClock
from annie.core.settings import Settings
from annie.core.vitals import last_failure, read_vitals


@dataclass(frozen=True)
class Status:
    name: str
    pid: int | None
    healthy: bool
    note: str | None = None


def status_of(name: str, roster: Roster, settings: Settings) -> Status:
    running = roster.running(name)
    if running is None:
        return Status(name, None, False, last_failure(settings.home, name))
    if name in ("postgres", "redis"):
        return Status(name, running.pid, _server_answers(name, settings))
    if running.url:
        return _web_status(name, running)
    vitals = read_vitals(settings.home, name, running.pid, SystemClock())
    return Status(
        name, running.pid, bool(vitals and vitals.healthy), vitals.note if vitals else None
    )


def _server_answers(name: str, settings: Settings) -> bool:
    folder = programs(settings.cache, postgres_major(settings.home))
    sockets = str(socket_folder(settings.home))
    if name == "postgres":
        probe = [f"{folder}/pg_isready", "-h", sockets, "-p5432", "-Uannie", "-dpostgres"]
    else:
        probe = [f"{folder}/redis-cli", "-e", "-s", f"{sockets}/redis.sock", "ping"]
    try:
        return subprocess.run(probe, capture_output=True, timeout=5).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False


def _web_status(name: str, running: Running) -> Status:
    url = f"{running.url}/{'api/version' if name == OLLAMA else 'health'}"
    try:
        # Plain HTTP to this machine: loading the certificate store would only be slow.
        response = httpx.get(url, timeout=5, trust_env=False, verify=False)
        if response.status_code == 500:
            mend = ", or run `annie rebuild` if its tables are damaged" * (name == "context")
            return Status(name, running.pid, False, f"It answers with an error. See its log{mend}.")
        reply = response.json()
    except (httpx.HTTPError, ValueError):
        return Status(name, running.pid, False)
    note = f"{reply['pending']} pending" if reply.get("pending") else reply.get("detail")
    return Status(name, running.pid, response.is_success, note)
