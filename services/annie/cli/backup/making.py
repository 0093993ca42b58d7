"""`annie backup`."""

import shutil
import zipfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from dotenv import dotenv_values
from pydantic import SecretStr

from annie.cli.backup import stores
from annie.cli.backup.archive import FILES, FORMAT, LOG, MANIFEST, POSTGRES, SPOOL, Manifest, opened
from annie.cli.connecting.restored import back_up_plans
from annie.context.log.files import count_records
from annie.core.clock import Clock
from annie.core.errors import AnnieError
from annie.core.files import drafted, sync, sync_folder
from annie.core.outages import OUTAGES
from annie.core.settings import SETTINGS_FILE, Settings, variable_name

_ATTEMPTS = 3
_FORGETTING = "SELECT forgotten, erased FROM context.progress"
_OF_THIS_MACHINE = (
    *("home", "cache", "host", "voice_host", "kernel_port", "context_port", "voice_port"),
    *("services", "kernel_url", "context_url", "voice_url"),
)


def back_up(settings: Settings, clock: Clock, file: Path) -> Manifest:
    """`file` is replaced only by a backup that has been read back."""
    if not (settings.home / LOG).is_dir():
        raise AnnieError(f"{settings.home} holds no memory to back up. Check ANNIE_HOME.")
    try:
        with drafted(file, b"") as draft:
            with stores.servers_running(settings):
                _write(settings, clock, draft)
            with opened(draft) as (_, manifest), draft.open("rb") as written:
                sync(written.fileno())
            draft.replace(file)
        sync_folder(file.parent)
    except OSError as error:
        raise AnnieError(f"The backup failed: {error.strerror} ({error.filename}).") from error
    except OUTAGES as error:
        raise AnnieError("The backup failed: Redis does not answer.") from error
    return manifest


def _write(settings: Settings, clock: Clock, file: Path) -> None:
    for _ in range(_ATTEMPTS):
        with TemporaryDirectory(prefix="backup-", dir=settings.home / "run") as folder:
            before = stores.query_postgres(settings, _FORGETTING)
            _gather(settings, clock, Path(folder))
            # Otherwise some parts could hold words that others count as erased.
            if stores.query_postgres(settings, _FORGETTING) == before:
                with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                    for part in sorted(Path(folder).rglob("*")):
                        archive.write(part, part.relative_to(folder))
                return
    raise AnnieError("She was forgetting something all the while. Try again when she is done.")


def _gather(settings: Settings, clock: Clock, folder: Path) -> None:
    """In the order in which speech flows, so that what moves meanwhile is caught further on."""
    home, made_at = settings.home, clock.now()
    stores.copy_spool(home, folder / SPOOL)
    heard = stores.speech_under_way(settings)
    stores.dump_postgres(settings, folder / POSTGRES)
    for name in FILES:
        _copy(home, folder, name)
    (folder / LOG).mkdir()
    for file in sorted((home / LOG).glob("*.jsonl")):
        lines = file.read_bytes()
        (folder / LOG / file.name).write_bytes(lines[: lines.rfind(b"\n") + 1])
    back_up_plans(home, folder)
    manifest = Manifest(
        format=FORMAT,
        made_at=made_at,
        records=count_records(folder / LOG),
        heard=heard,
        settings=_portable(settings),
    )
    (folder / MANIFEST).write_text(manifest.model_dump_json(), encoding="utf-8")


def _copy(home: Path, folder: Path, name: str) -> None:
    for file in filter(Path.is_file, [home / name, *(home / name).rglob("*")]):
        copy = folder / file.relative_to(home)
        copy.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError):  # She or the owner has just removed it.
            shutil.copyfile(file, copy)


def _portable(settings: Settings) -> dict[str, str]:
    """What `annie.env` sets, less all that is secret or that belongs to this machine."""
    written = dotenv_values(settings.home / SETTINGS_FILE, encoding="utf-8-sig")
    given = {name.upper(): value for name, value in written.items()}
    return {
        name: value
        for name, field in Settings.model_fields.items()
        if (value := given.get(variable_name(name)))
        and field.repr
        and not isinstance(getattr(settings, name), SecretStr)
        and name not in _OF_THIS_MACHINE
    }
