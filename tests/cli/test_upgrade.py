import asyncio
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from annie.cli import starting
from annie.cli.processes import roster
from annie.cli.processes.servers import postgres_command
from annie.core.errors import AnnieError
from annie.core.home import open_home
from annie.core.versions import code_digest, formats, recorded_version


def every_byte(home):
    return {
        path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
        for path in [home, *home.rglob("*")]
    }


def version(**changes):
    return json.dumps({"formats": formats() | changes, "later": True})


@pytest.mark.parametrize(
    ("name", "written"),
    [
        *(("version.json", version(**{part: 1000})) for part in ("log", "kernel", "voice", "new")),
        ("log/000000000001.jsonl", '{"format":2,"seq":1,}\n{"format":99,"seq":2,}\n'),
        ("postgres/PG_VERSION", "99\n"),
    ],
    ids=["log", "tables", "spool", "service", "bare log", "postgres"],
)
def test_a_newer_home_is_refused_untouched(tmp_path, monkeypatch, name, written):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text(written)
    monkeypatch.setenv("ANNIE_HOME", str(tmp_path))
    before = every_byte(tmp_path)

    with pytest.raises(AnnieError, match="newer Annie"):
        starting.open_to_start()

    assert every_byte(tmp_path) == before


def test_a_home_keeps_its_major_version_of_postgres(tmp_path):
    settings = open_home(tmp_path)
    (tmp_path / "postgres").mkdir()
    (tmp_path / "postgres/PG_VERSION").write_text("17\n")

    command = " ".join(postgres_command(settings))

    assert "servers-postgres17-" in command
    assert "io_method" not in command  # It would refuse to start.


async def test_new_code_takes_a_home_only_once_it_is_backed_up(world, tmp_path, monkeypatch):
    await world.start("context")
    await world.store("The gate code is 4471.")
    world.configure(backup_folder=(folder := tmp_path / "disk"))

    with pytest.raises(AnnieError, match="--no-backup"):
        await asyncio.to_thread(starting.upgrade, world.settings)
    assert recorded_version(world.home) is None

    folder.mkdir()
    assert await asyncio.to_thread(starting.upgrade, world.settings)
    assert not await asyncio.to_thread(starting.upgrade, world.settings)
    assert len(list(folder.glob("*.zip"))) == 1
    assert recorded_version(world.home).code == code_digest()

    before = [roster.fingerprint(name, world.settings) for name in ("kernel", "postgres")]
    monkeypatch.setattr(roster, "code_digest", lambda: "pulled")
    assert roster.fingerprint("kernel", world.settings) != before[0]
    assert roster.fingerprint("postgres", world.settings) == before[1]


def test_an_extra_outlasts_the_next_install(tmp_path):
    (tmp_path / "scripts").mkdir()
    script = shutil.copy(Path(__file__).parents[2] / "scripts/install.sh", tmp_path / "scripts")
    (python := tmp_path / ".venv/bin/python").parent.mkdir(parents=True)
    python.write_text('#!/bin/sh\necho "$@" >>asked\n')
    python.chmod(0o755)
    for name in ("pyproject.toml", "constraints.txt", ".venv/installed-embeddings"):
        (tmp_path / name).touch()

    for pins, extras in [("1", []), ("1", []), ("1", ["kokoro"]), ("2", [])]:
        (tmp_path / "constraints.txt").write_text(pins)
        subprocess.run([script, *extras], check=True)

    installed = re.findall(r"--editable (.*)", (tmp_path / "asked").read_text())
    assert installed == [".[embeddings]", ".[kokoro,embeddings]", ".[embeddings,kokoro]"]
