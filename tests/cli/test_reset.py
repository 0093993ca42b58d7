import asyncio

import pytest
from typer.testing import CliRunner

from annie.cli.main import app
from annie.core.home import open_home, save_settings
from annie.core.streams import open_redis
from tests.support.world import free_ports


def reset(home, answer):
    return CliRunner().invoke(app, ["reset"], input=answer, env={"ANNIE_HOME": str(home)})


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {str(path.relative_to(folder)) for path in found}


def write(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("Invented.")


async def test_all_that_is_hers_goes_and_nothing_else(world, secret):
    await world.start("context", "kernel", "worker", "voice")
    await world.store({"text": f"My sister Priya lives in {secret}.", "is_owner": True})
    await world.kernel.post("/v1/inbox", json={"text": f"About {secret}."})
    await world.chat(f"Remind me tomorrow to feed {secret}")
    await world.settle()
    await world.stop("voice", "worker", "kernel", "context")
    await world.sql("CREATE TABLE public.theirs AS SELECT 1 AS kept")
    settings = (world.home / "annie.env").read_bytes()

    async with open_redis(world.settings) as redis:
        await redis.set("theirs", 1)
        result = await asyncio.to_thread(reset, world.home, "y\n")
        assert await redis.keys() == [b"theirs"]

    assert "your own Postgres and Redis is erased" in result.stdout
    assert {name for name in files_in(world.home) if "skills" not in name} == {"annie.env"}
    assert (world.home / "annie.env").read_bytes() == settings
    assert await world.sql("SELECT kept FROM public.theirs")
    await world.start("context", "kernel")
    assert (await world.texts(), await world.listed("reminders")) == ([], [])


@pytest.mark.parametrize("backups", ["kept", "log/kept", "run/kept", "../link/kept", "."])
def test_backups_models_and_the_owners_files_stay(tmp_path, backups):
    home = open_home(tmp_path / "home").home
    write(tmp_path, "vault/mine.md")
    write(home, "log/1.jsonl", "run/backup-1/log", ".IDENTITY.md.7", "before-restore-1/redis/a")
    write(home, "mine.zip", "skills/a.md", "mcp.json", "index/cache/models/a")
    (home / "entities").symlink_to(tmp_path / "vault")
    (tmp_path / "link").symlink_to(home / "log")
    write(home / backups, "annie.zip")
    save_settings(home, {"backup_folder": home / backups, "cache": home / "index/cache"})
    backup = str((home / backups / "annie.zip").resolve().relative_to(home))

    with pytest.MonkeyPatch.context() as patches:
        patches.delenv("ANNIE_CACHE", raising=False)
        printed = reset(home, "yes\n").stdout

    kept = {"annie.env", "mine.zip", "skills/a.md", "mcp.json", "index/cache/models/a", backup}
    assert files_in(home) == kept
    assert (tmp_path / "vault/mine.md").exists()
    for told in ("mine.zip", "vault, which was not erased", "still hold what she remembered"):
        assert told in printed


def test_nothing_goes_without_a_yes_or_while_a_server_is_down(tmp_path):
    write(tmp_path, "log/1.jsonl")
    assert "never run" in str(reset(tmp_path, "y\n").exception)
    open_home(tmp_path)
    for answer in ("", "\n", "n\n"):
        assert reset(tmp_path, answer).exit_code == 1
    save_settings(tmp_path, {"redis_url": f"redis://127.0.0.1:{free_ports(1)[0]}"})
    assert "ANNIE_REDIS_URL" in str(reset(tmp_path, "y\n").exception)
    assert (tmp_path / "log/1.jsonl").exists()

    save_settings(tmp_path, {"context_url": "http://127.0.0.1:1"})
    assert "Her data in Redis stays" in reset(tmp_path, "y\n").stdout
    assert not (tmp_path / "log").exists()
