"""A home of real processes and stand-ins, in a network namespace that has nothing but loopback."""

import ast
import asyncio
import io
import os
import re
import socket
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any

_ROOT = Path(__file__).parents[2]
sys.path.append(str(_ROOT))

_ADDRESS = re.compile(r"://|\d\.\d+\.\d+\.\d|localhost|::")
_INSIDE = "BENCH_IS_ISOLATED"


def borrowed(module: str) -> Any:
    """From the tests, which have no types."""
    return import_module(f"tests.{module}")


def said_in_tests() -> list[bytes]:
    """Every text of a few words in the tests, but addresses. Most are what an owner says."""
    trees = (ast.parse(file.read_text()) for file in (_ROOT / "tests").rglob("test_*.py"))
    texts = {n.value for tree in trees for n in ast.walk(tree) if isinstance(n, ast.Constant)}
    said = (text for text in texts if isinstance(text, str) and 0 < text.count(" ") < 30)
    return sorted(text.encode(errors="replace") for text in said if not _ADDRESS.search(text))


def isolate() -> None:
    """Runs this program again, cut off. The models must be in the cache: run `annie up` once."""
    if _INSIDE not in os.environ:
        as_user = ["--map-current-user", "--keep-caps"] if os.geteuid() else []
        command = ["unshare", "--net", *as_user, sys.executable, *sys.argv]
        os.execvpe(command[0], command, os.environ | {_INSIDE: "1", "HF_HUB_OFFLINE": "1"})
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("This must run in a network namespace of its own.")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)


@asynccontextmanager
async def real_world() -> AsyncIterator[Any]:
    """The tests' `World`, but that its services are processes on the real clock."""
    from harness import annie  # Not before, since Atheris must be the first to import Annie.

    with TemporaryDirectory(prefix="annie-bench-") as folder:
        world = borrowed("support.world").World(Path(folder) / "home", None, None, None)
        world.clock = SimpleNamespace(now=lambda: datetime.now(UTC), advance=lambda **_: None)
        world.start = lambda *services: asyncio.to_thread(annie, world.home, "up", *services)
        try:
            yield world
        finally:
            await asyncio.to_thread(annie, world.home, "down")
            await world.close()


@asynccontextmanager
async def lived_in(phrase: str) -> AsyncIterator[Any]:
    """A world that has had the phrase through every input, spoken by Piper where it is sound."""
    servers = borrowed("support.calendar_server")
    async with real_world() as world:
        await world.start("voice")
        asked = {"input": f"Where is the {phrase}?", "response_format": "wav"}
        spoken = (await world.voice.post("/v1/audio/speech", json=asked)).raise_for_status()
        sound = borrowed("support.sound")
        pcm = sound.as_pcm(sound.from_file(io.BytesIO(spoken.content)))
        (folder := world.home.parent / "outside").mkdir()
        with (
            borrowed("support.dovecot").running_dovecot() as dovecot,
            servers.open_radicale(folder) as radicale,
            closing(borrowed("support.mail_server").MailServer(dovecot, world)) as mail,
            closing(servers.CalendarServer(radicale, world.home, world.kernel)) as calendar,
        ):
            pantry = borrowed("support.mcp_server").over_http(folder / "calls", phrase.split()[-1])
            async with pantry as app:
                inputs = borrowed("certification.inputs").Inputs
                inputs = inputs(world, phrase, pcm, mail, calendar, app)
                await inputs.start()
                await inputs.send_all()
                yield world
