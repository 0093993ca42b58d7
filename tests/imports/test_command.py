"""Every file here is invented."""

import asyncio
import json
import os
import subprocess
import sys

from annie.cli.importing.run import ImportRun
from annie.core.clients import ContextClient
from annie.core.errors import Unavailable
from annie.core.wire.imports import ImportOptions


async def annie_import(home, *arguments):
    return await asyncio.to_thread(
        subprocess.run,
        [sys.executable, "-m", "annie", "import", *arguments],
        env=os.environ | {"ANNIE_HOME": str(home)},
        capture_output=True,
        text=True,
    )


async def test_a_folder_is_imported_and_each_failure_is_named(world, tmp_path):
    await world.start("context")
    folder = tmp_path / "past"
    (folder / "notes" / ".trash").mkdir(parents=True)
    for name in ("a.pdf", "photo.jpg", "notes/boiler.md", "notes/.trash/old.md"):
        (folder / name).write_text(f"Words of {name}")
    (folder / "linked").symlink_to(folder / "notes")
    os.mkfifo(folder / "pipe.txt")

    result = await annie_import(world.home, folder, tmp_path / "missing.txt")

    assert result.returncode == 1
    for line in (
        "past/notes/boiler.md (markdown): 1 segment stored, 0 already known",
        "past/a.pdf (pdf): not imported\n  It is damaged",
        "past/pipe.txt: not imported\n  It is not an ordinary file",
        "missing.txt: not imported\n  No such file",
        "Passed over 2 other files: 1 other, 1 .jpg",
    ):
        assert line in result.stdout
    again = await annie_import(world.home, folder / "notes")
    assert (again.returncode, await world.texts()) == (0, ["Words of notes/boiler.md"])


async def test_a_dry_run_prints_segments_and_needs_nothing_running(tmp_path):
    (tmp_path / "note.txt").write_text("Hal came.")

    result = await annie_import(tmp_path / "home", "--dry-run", "--mine", tmp_path / "note.txt")

    segment = json.loads(result.stdout)
    assert (result.returncode, segment["text"], segment["is_owner"]) == (0, "Hal came.", True)


async def test_an_import_that_was_cut_off_goes_on_when_run_again(
    world, tmp_path, monkeypatch, capsys
):
    await world.start("context")
    chat = tmp_path / "chat.txt"
    chat.write_text("14/08/2023, 09:05 - Noor Haddad: ok\n" * 520)
    store = ContextClient.store

    async def store_only_full_batches(self, segments, amend=()):
        if len(segments) < 500:
            raise Unavailable("Memory is down.")
        return await store(self, segments, amend)

    def run():
        return ImportRun(world.settings, world.clock, ImportOptions(), False).run(
            [chat], False, None
        )

    with monkeypatch.context() as patch:
        patch.setattr(ContextClient, "store", store_only_full_batches)
        assert not await asyncio.to_thread(run)
    assert "Memory is down. Run the same command again" in capsys.readouterr().out

    assert await asyncio.to_thread(run)
    assert "20 segments stored, 500 already known" in capsys.readouterr().out
