"""The nightly backups: their folder, their rotation, their encryption and their drill."""

import asyncio
import errno
import io
import shutil
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import psutil
import pyrage
import pytest
from hypothesis import given
from hypothesis import strategies as st

from annie import AnnieError
from annie.cli.backup import passphrases, sealing
from annie.cli.backup.archive import opened
from annie.cli.backup.checkup import backup_checks
from annie.cli.backup.drill import drill
from annie.cli.backup.folder import backups_in, name_for, update_record
from annie.cli.backup.nightly import back_up_before_upgrade, run_nightly
from annie.cli.backup.pace import FULL_SPEED, Pace
from annie.cli.backup.rotation import expired
from annie.core.backups import BackupRecord, backup_folder, read_record
from annie.core.home import open_home
from annie.core.settings import Settings

PASSPHRASE = "élan #fern 'kettle' $ix \\ words"
NEW_YEAR = datetime(2026, 1, 1, 3, tzinfo=UTC)
USUAL = Settings.model_construct(timezone="UTC")


async def night(world, pace=FULL_SPEED, **options):
    world.clock.advance(days=1)
    return await asyncio.to_thread(run_nightly, world.settings, world.clock, pace, **options)


def checked(world):
    return [check() for _, check in backup_checks(world.settings, world.clock)]


def repacked(file, copy, changes):
    """With checksums that hold, so that only a deeper look can tell."""
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(copy, "w") as new:
        for name in old.namelist():
            new.writestr(name, changes.get(name, lambda same: same)(old.read(name)))
    return copy


def test_a_year_of_nights_leaves_the_days_weeks_and_months():
    record, shelf = BackupRecord(), []
    for day in range(365):
        new = name_for(Path(), NEW_YEAR + timedelta(days=day), record.home, False)
        record.made.append(new.file.name)
        gone = expired([*shelf, new], record, USUAL)
        shelf = [one for one in [*shelf, new] if one not in gone]
    assert [f"{one.at:%m-%d}" for one in shelf] == [
        *("07-31", "08-31", "09-30", "10-31", "11-30", "12-13", "12-20"),
        *(f"12-{day}" for day in range(25, 32)),
    ]


HOURS = st.integers(0, 20_000).map(lambda hours: NEW_YEAR + timedelta(hours=hours))


@given(st.lists(st.tuples(HOURS, st.booleans(), st.booleans()), unique=True), HOURS, st.integers(0))
def test_rotation_spares_the_newest_and_what_is_not_hers_whatever_the_clock_says(made, now, forgot):
    shelf = [name_for(Path(), at, "hers" if hers else "other", up) for at, hers, up in made]
    new = name_for(Path(), now, "hers", False)
    earlier = [one.file.name for one in shelf if one.home == "hers" and one != new]
    record = BackupRecord(made=[*earlier, new.file.name], outdated=earlier[:forgot])
    gone = expired([*shelf, new], record, USUAL)
    left = [one for one in shelf if one.home == "hers" and one not in (*gone, new)]
    assert new not in gone
    assert all(one.home == "hers" for one in gone)
    assert len(left) <= 7 + 4 + 6 + 2
    assert not any(one.file.name in record.outdated for one in left)


async def test_nights_on_a_disk_that_goes_away_fills_up_and_outlives_a_forgetting(
    world, tmp_path, monkeypatch, secret
):
    disk = tmp_path / "disk"
    world.configure(backup_folder=disk, backup_days=2, backup_weeks=0, backup_months=0)
    world.configure(upkeep_time="03:00")
    await world.start("context")
    await world.store({"id": "code", "text": f"The locker code is {secret}."}, "The fern is dry.")
    update_record(world.home, drilled_at=world.clock.now())

    assert "is not there. Mount its disk" in (await night(world)).trouble
    assert not disk.exists()
    disk.mkdir()
    with pytest.raises(AnnieError, match="The last try failed"):
        checked(world)
    theirs = [disk / "annie.zip", disk / "annie-2020-01-01T030000Z-0123abcd.zip"]
    crashed = disk / f".annie-2020-01-01T030000Z-{read_record(world.home).home}.zip.7"
    for file in (*theirs, crashed):
        file.write_text("Mine")
    rests = []
    first = await night(world, Pace(0.5, rests.append))
    assert (first.trouble, first.drilled, crashed.exists()) == (None, None, False)
    assert sum(rests) >= 0.9 * first.size / 500_000
    assert [(await night(world)).removed for _ in range(2)] == [0, 1]
    assert "not encrypted, on her own disk" in checked(world)[0]

    def fill(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = set(disk.iterdir())
    assert "(the disk is full)" in (await night(world, Pace(1, fill))).trouble
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=400_000_000))
        assert "nearly full: 400 MB" in (await night(world)).trouble
    assert set(disk.iterdir()) == before

    away = disk.rename(tmp_path / "away")
    disk.mkdir()  # A mount point.
    assert "--new-disk" in (await night(world)).trouble
    await world.context.delete("/v1/segments/code")
    await world.decisions("forgetting_finished")
    assert list(disk.iterdir()) == []
    assert (await night(world, is_new=True)).backed_up
    assert len(list(disk.glob("forgotten-*.json"))) == 1
    shutil.rmtree(disk)
    away.rename(disk)
    assert (await night(world)).removed == 2
    [hers] = {one.file for one in backups_in(disk)} - {*theirs}
    with zipfile.ZipFile(hers) as archive:
        log = archive.read("log/000000000001.jsonl").decode()
    assert ("fern" in log, secret in log) == (True, False)
    assert all(file.read_text() == "Mine" for file in theirs)

    await world.stop("context")
    (world.home / "log" / "000000000001.jsonl").unlink()
    assert [(await night(world)).removed for _ in range(3)] == [0, 0, 1]
    assert hers.exists(), "It holds what the log has lost"
    world.configure(backup_folder=world.home / "kept")
    assert "inside the home" in (await night(world)).trouble


async def test_an_encrypted_night_opens_with_age_alone_and_its_drill_touches_nothing(
    world, tmp_path, monkeypatch, secret
):
    await world.start("context")
    await world.store({"id": secret, "text": f"The safe opens with {secret}."})
    passphrases.keep(world.settings, PASSPHRASE)
    # As under Docker. A drill that took this up would load the backup into the live database.
    monkeypatch.setenv("ANNIE_DATABASE_URL", world.settings.database_url)
    children = set(psutil.Process().children())

    assert (await night(world)).model_dump(include={"drilled", "trouble"}) == {
        "drilled": True,
        "trouble": None,
    }
    assert set(psutil.Process().children()) <= children
    assert not (world.home / "run" / "backup").exists()
    assert read_record(world.home).drilled_at == world.clock.now()
    folder, file = backup_folder(world.settings), read_record(world.home).last.file
    assert (folder.parent, folder.stat().st_mode & 0o077) == (world.home.parent, 0)
    with zipfile.ZipFile(file) as outer:
        parts = {name: outer.read(name) for name in outer.namelist()}
    assert sorted(parts) == ["README.txt", "backup.zip.age", "key.age", "manifest.json"]
    assert parts["manifest.json"] == b'{"format":2}'
    key = pyrage.passphrase.decrypt(parts["key.age"], PASSPHRASE).decode().strip()
    identity = pyrage.x25519.Identity.from_str(key)
    (plain := tmp_path / "plain.zip").write_bytes(
        pyrage.decrypt(parts["backup.zip.age"], [identity])
    )
    with opened(plain, str, tmp_path) as (inner, manifest):
        assert secret in inner.read("log/000000000001.jsonl").decode()
        assert (manifest.format, "backup_passphrase" in manifest.settings) == (1, False)

    def refusal(backup, passphrase=PASSPHRASE):
        with pytest.raises(AnnieError) as refused, opened(backup, lambda: passphrase, tmp_path):
            pass
        return str(refused.value)

    assert "does not open" in refusal(file, "another passphrase")
    monkeypatch.setattr(sealing, "key_of", lambda *_: identity)  # Each try costs a second.
    for damage in (lambda sealed: sealed[:-1], lambda sealed: sealed[:40], bytes.swapcase):
        assert "damaged" in refusal(repacked(file, tmp_path / "x", {"backup.zip.age": damage}))
    (tmp_path / "x").write_bytes(file.read_bytes()[:-200])
    assert "cut short" in refusal(tmp_path / "x")

    wrong = {"manifest.json": lambda text: text.replace(b'ts":{"rows":1,', b'ts":{"rows":2,')}
    with pytest.raises(AnnieError, match=r"did not come back as they were: .*context\.segments"):
        await asyncio.to_thread(
            drill, world.settings, world.clock, repacked(plain, tmp_path / "x", wrong), str
        )
    with pytest.raises(AnnieError, match="of another home"):
        await asyncio.to_thread(drill, open_home(tmp_path / "other"), world.clock, plain, str)


def test_a_full_disk_under_the_last_encrypted_bytes_is_not_passed_over(monkeypatch):
    class Full(io.BytesIO):
        def write(self, chunk):
            if b"age-encryption.org/v1\n-> X25519" in chunk:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(chunk)

    monkeypatch.setattr(pyrage.passphrase, "encrypt", lambda *_: b"")
    with pytest.raises(OSError, match="No space"), zipfile.ZipFile(Full(), "w") as archive:
        sealing.seal(io.BytesIO(b"short"), archive, PASSPHRASE, FULL_SPEED)


async def test_the_backup_before_an_upgrade_takes_the_first_schema(world):
    await world.sql("DROP SCHEMA context, kernel, telegram, worker CASCADE")
    await world.sql("CREATE SCHEMA context")
    await world.sql("CREATE TABLE context.progress AS SELECT 0 AS seq")
    (world.home / "log").mkdir()
    file = await asyncio.to_thread(back_up_before_upgrade, world.settings, world.clock)
    with opened(file, str, world.home) as (_, manifest):
        assert (list(manifest.tables), "upgrade" in file.name) == (["context.progress"], True)
