"""Which processes a home should have, and which it has. Kept in files, so any process may die."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import psutil
from filelock import FileLock
from pydantic import SecretStr

from annie.cli.processes import gpu_libraries, ollama
from annie.cli.processes.names import OLLAMA, SUPERVISOR, WEB_SERVICES
from annie.cli.processes.servers import postgres_command, redis_command
from annie.core.addresses import local_url
from annie.core.files import replace_file
from annie.core.ids import derived_id
from annie.core.settings import Settings
from annie.core.versions import code_digest
from annie.core.vitals import failure_file

_DRAIN_SECONDS = 30
_BOOT = Path("/proc/sys/kernel/random/boot_id")
_ENVIRONMENT = {
    # Without these, every thread of the numeric libraries keeps memory of its own.
    "MALLOC_ARENA_MAX": "2",
    "OPENBLAS_NUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
}


@dataclass(frozen=True)
class Running:
    pid: int
    started: float
    """With the pid, tells this process from a later one that was given the same number."""
    settings: str
    url: str | None


class Roster:
    def __init__(self, home: Path) -> None:
        self.home = home
        self._folder = home / "run"
        self.lock = FileLock(self._folder / "roster.lock")
        """Held to change what is wanted, or to start a process."""
        self._children: list[subprocess.Popen[bytes]] = []

    def wanted(self) -> set[str]:
        return {file.stem for file in self._folder.glob("*.wanted")}

    def want(self, names: Iterable[str], wanted: bool = True) -> None:
        for name in names:
            file = self._folder / f"{name}.wanted"
            file.touch() if wanted else file.unlink(missing_ok=True)

    def running(self, name: str) -> Running | None:
        self._children = [child for child in self._children if child.poll() is None]
        try:
            record = Running(**json.loads((self._folder / f"{name}.json").read_bytes()))
            process = psutil.Process(record.pid)
            is_same = abs(_start_mark(process) - record.started) < 1 and self._began_here(name)
            return record if is_same and process.status() != psutil.STATUS_ZOMBIE else None
        except (OSError, ValueError, psutil.Error):
            return None

    def start(self, name: str, settings: Settings) -> None:
        command = _command(name, settings)
        failure_file(self.home, name).unlink(missing_ok=True)
        with (self.home / "logs" / f"{name}.out").open("ab") as output:
            child = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                cwd="/",
                env=_ENVIRONMENT
                | os.environ
                | _own_environment(name, settings)
                | {"ANNIE_HOME": str(self.home), "ANNIE_CACHE": str(settings.cache)},
                start_new_session=True,
                umask=0o077,
            )
        self._children.append(child)
        (self._folder / f"{name}.json").unlink(missing_ok=True)
        replace_file(self._folder / f"{name}.origin", self._origin(), durable=False)
        started = _start_mark(psutil.Process(child.pid))
        record = Running(child.pid, started, fingerprint(name, settings), _url(name, settings))
        replace_file(
            self._folder / f"{name}.json", json.dumps(asdict(record)).encode(), durable=False
        )

    def stop(self, names: Iterable[str]) -> list[str]:
        """Ask them all to finish, wait, and kill any that will not. Returns those that ran."""
        running = {name: record for name in names if (record := self.running(name))}
        for name, record in running.items():
            # SIGTERM would have Postgres wait for its clients.
            _signal(record.pid, signal.SIGINT if name == "postgres" else signal.SIGTERM)
        deadline = time.monotonic() + _DRAIN_SECONDS
        while left := [name for name in running if self.running(name)]:
            if time.monotonic() > deadline:
                for name in left:
                    _signal(running[name].pid, signal.SIGKILL)
            time.sleep(0.03)
        if OLLAMA in running:
            ollama.end_runners(self.home)
        return list(running)

    def _began_here(self, name: str) -> bool:
        """Earlier releases leave no such file, and take no other field in the record."""
        file = self._folder / f"{name}.origin"
        return not file.exists() or file.read_bytes() == self._origin()

    def _origin(self) -> bytes:
        """A copy of a home has its records, and each boot gives the same numbers at like times."""
        return (_BOOT.read_bytes() if psutil.LINUX else b"") + bytes(self.home.resolve())


def fingerprint(name: str, settings: Settings) -> str:
    """Changes when the process must restart to follow the settings or the code."""
    if name in ("postgres", "redis"):
        return ""
    if name == OLLAMA:
        return derived_id(ollama.environment(settings))
    return derived_id(
        code_digest(),
        bool(gpu_libraries.environment(name, settings.cache)),
        [
            (field, value.get_secret_value() if isinstance(value, SecretStr) else value)
            for field, value in settings
            if _reads(name, field)
        ],
    )


def _reads(service: str, setting: str) -> bool:
    """What `annie setup` changes while she runs restarts no more than it must."""
    if setting.startswith("telegram_"):
        return service == "telegram"
    return setting != "public_url" or service == "voice"


def _own_environment(name: str, settings: Settings) -> dict[str, str]:
    if name == OLLAMA:
        return ollama.environment(settings)
    return gpu_libraries.environment(name, settings.cache)


def _url(name: str, settings: Settings) -> str | None:
    if name == OLLAMA:
        return ollama.root_url(settings)
    return local_url(settings, WEB_SERVICES[name]) if name in WEB_SERVICES else None


def _command(name: str, settings: Settings) -> list[str]:
    if name == "postgres":
        return postgres_command(settings)
    if name == "redis":
        return redis_command(settings)
    if name == OLLAMA:
        return ollama.command(settings)
    module = "annie.cli.processes.supervisor" if name == SUPERVISOR else f"annie.{name}"
    return [sys.executable, "-m", module]


def _start_mark(process: psutil.Process) -> float:
    # On Linux a process's start moves with the wall clock, but its distance from boot does not.
    return process.create_time() - (psutil.boot_time() if psutil.LINUX else 0)


def _signal(pid: int, number: signal.Signals) -> None:
    with suppress(ProcessLookupError):
        os.kill(pid, number)
