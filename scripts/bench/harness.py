"""What the benchmarks share: a scratch home that is run as its owner would run it."""

import json
import os
import platform
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

import httpx
import numpy as np

from annie import Annie
from annie.core.addresses import WebService, local_url
from annie.core.home import open_home, save_settings
from annie.core.settings import Settings

# A benchmark must never reach the owner's own database, bot or model.
for _name in list(os.environ):
    if _name.upper().startswith(("ANNIE_", "ANTHROPIC_")) and _name != "ANNIE_CACHE":
        del os.environ[_name]


def annie(home: Path, *arguments: str) -> str:
    command = [sys.executable, "-m", "annie", *arguments]
    return subprocess.check_output(command, env=os.environ | {"ANNIE_HOME": str(home)}, text=True)


def make_home(folder: Path, **settings: object) -> Settings:
    """On ports that are free now."""
    with ExitStack() as listeners:
        ports = {
            f"{name}_port": listeners.enter_context(
                socket.create_server(("127.0.0.1", 0))
            ).getsockname()[1]
            for name in ("kernel", "context", "voice")
        }
    save_settings(open_home(folder).home, ports | {"wonder": False} | settings)
    return open_home(folder)


@contextmanager
def running(home: Path, *services: str) -> Iterator[None]:
    """Runs the named services, or all of them."""
    try:
        annie(home, "up", *services)
        yield
    finally:
        annie(home, "down")


@contextmanager
def scratch_home(*services: str, **settings: object) -> Iterator[Settings]:
    with TemporaryDirectory(prefix="annie-bench-") as folder:
        made = make_home(Path(folder) / "home", **settings)
        with running(made.home, *services):
            yield made


def bearer(settings: Settings) -> dict[str, str]:
    return {"Authorization": f"Bearer {settings.token.get_secret_value()}"}


def http_to(settings: Settings, service: WebService, timeout: float = 60) -> httpx.Client:
    url = local_url(settings, service)
    return httpx.Client(base_url=url, headers=bearer(settings), timeout=timeout, trust_env=False)


def from_tests(name: str) -> ModuleType:
    """A module of `tests/support`. By name, since mypy would refuse its untyped code."""
    if (root := str(Path(__file__).parents[2])) not in sys.path:
        sys.path.append(root)
    return import_module(f"tests.support.{name}")


def settle(client: Annie) -> None:
    while client.pending():
        time.sleep(0.1)


def read_lines(file: Path) -> list[Any]:
    with file.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def percentiles(seconds: Sequence[float]) -> str:
    p50, p95 = np.percentile(seconds, [50, 95]) * 1000
    return f"p50 {p50:.1f} ms, p95 {p95:.1f} ms ({len(seconds)} samples)"


def machine() -> str:
    return f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
