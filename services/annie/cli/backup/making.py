"""Making one backup."""

import io
import os
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from annie.cli.backup import archive, contents, postgres, sealing, stores
from annie.cli.backup.archive import MANIFEST, POSTGRES, Manifest, disk_errors
from annie.cli.backup.contents import LOG, SPOOL
from annie.cli.backup.folder import update_record
from annie.cli.backup.pace import FULL_SPEED, Pace
from annie.cli.backup.portable import portable_settings
from annie.cli.connecting import restored
from annie.cli.events import leave_event
from annie.context.log.files import count_records
from annie.core.backups import backup_folder
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.errors import AnnieError
from annie.core.files import drafted, sync, sync_folder
from annie.core.settings import Settings
from annie.core.streams import FORGOTTEN, HEARD

_ATTEMPTS = 3


def back_up(
    settings: Settings, clock: Clock, file: Path, passphrase: str | None = None
) -> Manifest:
    """`file` is replaced only by a backup that has been read back."""
    refuse_if_empty(settings)
    if contents.is_hers(settings.home, file):
        raise AnnieError(f"{file} is among her own files. Choose a place outside her home.")
    with stores.workbench(settings.home) as bench, stores.servers_running(settings):
        manifest = Maker(settings, clock, bench).make(file, passphrase)
        leave_event(
            settings,
            clock,
            Creature.CRAB,
            "backup_ordered",
            "encrypted" if passphrase else "plain",
            "The owner had {records} records backed up.",
            records=manifest.records,
        )
    return manifest


def refuse_if_empty(settings: Settings) -> None:
    if not (settings.home / LOG).is_dir():
        elsewhere = "It is on the machine that runs context: do this there."
        advice = elsewhere if settings.context_url else "Check ANNIE_HOME."
        raise AnnieError(f"{settings.home} holds no memory. {advice}")


@dataclass(frozen=True)
class Maker:
    """Needs the servers running."""

    settings: Settings
    clock: Clock
    bench: Path
    pace: Pace = FULL_SPEED

    def make(self, file: Path, passphrase: str | None) -> Manifest:
        if not file.parent.is_dir():
            raise AnnieError(f"There is no folder {file.parent}. Is its disk mounted?")
        count_records(self.settings.home / LOG)  # Names the line, if the log itself is damaged.
        with disk_errors(f"The backup to {file} failed"), drafted(file, b"") as draft:
            try:
                with draft.open("r+b") as written:
                    if passphrase:
                        manifest = self._write_sealed(written, passphrase)
                    else:
                        self._write(written)
                        manifest = archive.verified(_from_the_disk(written))
            except archive.DAMAGE as error:
                raise AnnieError(
                    f"The backup did not read back as it was written. Check {file.parent}'s disk."
                ) from error
            draft.replace(file)
            sync_folder(file.parent)
        return manifest

    def _write_sealed(self, written: IO[bytes], passphrase: str) -> Manifest:
        """The plain one is on the home's own disk, and has no name to outlast this process."""
        with TemporaryFile(dir=self.bench) as plain:
            with disk_errors(f"The backup could not be put together in {self.bench}"):
                self._write(plain)
                manifest = archive.verified(zipfile.ZipFile(plain))
            with zipfile.ZipFile(written, "w") as outer:
                outer.writestr(
                    MANIFEST, archive.Version(format=archive.SEALED_FORMAT).model_dump_json()
                )
                key = sealing.seal(plain, outer, passphrase, self.pace)
            outer = _from_the_disk(written)
            if outer.testzip() or not sealing.holds(outer, key, plain):
                raise zipfile.BadZipFile
        return manifest

    def _write(self, written: IO[bytes]) -> None:
        with postgres.database(self.settings) as database:
            for _ in range(_ATTEMPTS):
                written.truncate(written.seek(0))
                before = database.forgetting()
                with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as packed:
                    manifest = self._gather(packed, database)
                    packed.writestr(MANIFEST, manifest.model_dump_json())
                # Otherwise some parts could hold words that others count as erased.
                if database.forgetting() == before:
                    return
        raise AnnieError("She was forgetting something all the while. Try again when she is done.")

    def _gather(self, packed: zipfile.ZipFile, database: postgres.Database) -> Manifest:
        """In the order in which speech flows, so that what moves meanwhile is caught further on."""
        settings, home, made_at = self.settings, self.settings.home, self.clock.now()
        purges = stores.with_redis(settings, FORGOTTEN.held)
        if (home / SPOOL).exists():
            stores.copy_spool(home, self.bench / "spool")
            self._pack_file(packed, SPOOL, self.bench / "spool")
        heard = stores.with_redis(settings, HEARD.held)
        with database.snapshot() as snapshot:
            # As an entry that is stored, since the dump is compressed already.
            with packed.open(zipfile.ZipInfo(POSTGRES), "w", force_zip64=True) as entry:
                postgres.dump(settings, snapshot, entry, self.pace)
            tables, migrations = database.tallies(), database.migrations()
            _, erased = database.forgetting()
        for file in contents.plain_files(home):
            self._pack_file(packed, file.relative_to(home).as_posix(), file)
        packed.mkdir(LOG, 0o700)
        records = 0
        for name, lines in contents.log_files(home):
            self._pack(packed, name, io.BytesIO(lines))
            records += lines.count(b"\n")
        restored.back_up_plans(home, self.bench)
        self._pack_file(packed, restored.FILE, self.bench / restored.FILE)
        return Manifest(
            format=archive.FORMAT,
            made_at=made_at,
            records=records,
            heard=heard,
            settings=portable_settings(settings),
            purges=purges,
            followers=stores.with_redis(settings, stores.followers),
            erased=erased,
            tables=tables,
            migrations=migrations,
            files=len(packed.namelist()),
            home=update_record(home).home,
            folder=backup_folder(settings),
        )

    def _pack_file(self, packed: zipfile.ZipFile, name: str, file: Path) -> None:
        if name != name.encode(errors="replace").decode():
            raise AnnieError(f"A file in {name.partition('/')[0]}/ has a name that is not UTF-8.")
        if not os.access(file, os.R_OK) and file.exists():
            raise AnnieError(f"A file in {name.partition('/')[0]}/ may not be read by this user.")
        # She or the owner may have just removed it.
        with suppress(FileNotFoundError), file.open("rb") as source:
            self._pack(packed, name, source)

    def _pack(self, packed: zipfile.ZipFile, name: str, source: IO[bytes]) -> None:
        with packed.open(name, "w", force_zip64=True) as entry:
            self.pace.copy(source, entry)


def _from_the_disk(written: IO[bytes]) -> zipfile.ZipFile:
    written.flush()
    sync(written.fileno())
    if forget_cache := getattr(os, "posix_fadvise", None):  # macOS has none.
        forget_cache(written.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    return zipfile.ZipFile(written)
