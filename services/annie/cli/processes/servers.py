"""The private Postgres and Redis: installed from conda-forge, and listening on sockets only."""

import os
import pwd
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import psutil

from annie.cli.output import say
from annie.cli.processes import conda
from annie.core.addresses import socket_folder
from annie.core.errors import AnnieError
from annie.core.migrations import NEWER_HOME
from annie.core.settings import Settings
from annie.core.versions import POSTGRES

_POSTGRES_OPTIONS = {
    "listen_addresses": "",
    "port": "5432",
    "unix_socket_permissions": "0700",
    "max_connections": "60",
    "shared_buffers": "64MB",
    "max_wal_size": "256MB",
    "max_logical_replication_workers": "0",
    # Old WAL files, and the statements and values in an error, would keep what was said.
    "wal_recycle": "off",
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    "log_checkpoints": "off",
}
_REDIS_OPTIONS = {
    "port": "0",
    "unixsocketperm": "700",
    "appendonly": "yes",
    "appendfsync": "always",
    "auto-aof-rewrite-min-size": "8mb",
    # With snapshots, deleted entries would linger on disk.
    "aof-use-rdb-preamble": "no",
    "save": "",
    "hide-user-data-from-log": "yes",
    "locale-collate": "C",
}


def programs(cache: Path, postgres: int = POSTGRES) -> Path:
    """The newest Postgres's tools also read and load the databases of older ones."""
    return cache / f"servers-postgres{postgres}-redis8" / "bin"


def install_servers(cache: Path, postgres: int = POSTGRES) -> None:
    prefix = programs(cache, postgres).parent
    if not conda.is_installed(prefix):
        say("Fetching Postgres and Redis (55 MB)…")
        conda.install(
            prefix,
            [f"postgresql {postgres}.*", "redis-server 8.*"],
            "Postgres and Redis",
            "set ANNIE_DATABASE_URL and ANNIE_REDIS_URL to servers of your own",
        )


def postgres_major(home: Path) -> int:
    """A data folder opens only under the major version that made it."""
    file = home / "postgres" / "PG_VERSION"
    if not file.parent.exists():
        return POSTGRES
    try:
        major = int(file.read_text())
    except (OSError, ValueError):
        raise AnnieError(
            f"{file} is missing or damaged. Move its folder away, and her memory is made again "
            "from the log. Reminders, tasks and chats come back only from a backup."
        ) from None
    if major > POSTGRES:
        raise AnnieError(NEWER_HOME)
    return major


def redis_command(settings: Settings) -> list[str]:
    folder = settings.home / "redis"
    folder.mkdir(mode=0o700, exist_ok=True)
    options = _REDIS_OPTIONS | {
        "dir": str(folder),
        "unixsocket": f"{_sockets(settings)}/redis.sock",
    }
    flags = [part for name, value in options.items() for part in (f"--{name}", value)]
    return [str(programs(settings.cache, postgres_major(settings.home)) / "redis-server"), *flags]


def postgres_command(settings: Settings) -> list[str]:
    data, sockets = settings.home / "postgres", _sockets(settings)
    account = _postgres_account()
    if not data.exists():
        _initialise(settings, data, account)
    account.take(data)
    _clear_stale_locks(data, sockets)
    major = postgres_major(settings.home)
    options = _POSTGRES_OPTIONS | {"unix_socket_directories": str(sockets)}
    if major >= 18:  # Which would start workers for its reads.
        options["io_method"] = "sync"
    flags = [f"--{name}={value}" for name, value in options.items()]
    program = programs(settings.cache, major) / "postgres"
    return [*account.prefix, str(program), "-D", str(data), *flags]


@dataclass(frozen=True)
class _Account:
    prefix: list[str]
    uid: int

    def take(self, folder: Path) -> None:
        if os.geteuid() == 0 and folder.stat().st_uid != self.uid:
            for path in [*folder.rglob("*"), folder]:
                os.chown(path, self.uid, -1, follow_symlinks=False)


def _postgres_account() -> _Account:
    """Postgres refuses to run as root, yet must reach folders that only root can open."""
    if os.geteuid() != 0:
        return _Account([], os.geteuid())
    nobody = pwd.getpwnam("nobody")
    in_a_namespace = ["unshare", "--user", f"--map-user={nobody.pw_uid}"]
    # Containers often close user namespaces, but leave root this capability to hand on.
    as_nobody = [
        *("setpriv", f"--reuid={nobody.pw_uid}", f"--regid={nobody.pw_gid}", "--clear-groups"),
        *("--inh-caps=+dac_override", "--ambient-caps=+dac_override"),
        "--securebits=+no_setuid_fixup",
    ]
    for account in (_Account(in_a_namespace, 0), _Account(as_nobody, nobody.pw_uid)):
        probe = [*account.prefix, "true"]
        if shutil.which(probe[0]) and subprocess.run(probe, capture_output=True).returncode == 0:
            return account
    raise AnnieError(
        "Postgres cannot run as root on this system. "
        "Start Annie as an ordinary user, or set ANNIE_DATABASE_URL to a server of your own."
    )


def _initialise(settings: Settings, data: Path, account: _Account) -> None:
    draft = data.with_name("postgres.partial")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    account.take(draft)
    output = settings.home / "logs" / "postgres.out"
    # Trust is safe here: the only way in is a socket in a folder that is closed to others.
    options = ["--username=annie", "--auth=trust", "--encoding=UTF8", "--locale=C"]
    with output.open("ab") as written:
        initdb = [*account.prefix, str(programs(settings.cache) / "initdb"), *options, str(draft)]
        if subprocess.run(initdb, stdout=written, stderr=written, cwd="/").returncode:
            raise AnnieError(f"Postgres could not make its data folder. See {output}.")
    draft.rename(data)


def _sockets(settings: Settings) -> Path:
    folder = socket_folder(settings.home)
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.lstat().st_uid != os.geteuid():
        raise AnnieError(f"{folder} belongs to another user. Run Annie as that user, or remove it.")
    folder.chmod(0o700)
    return folder


def _clear_stale_locks(data: Path, sockets: Path) -> None:
    """Postgres takes any process with its old pid, even a zombie, for itself."""
    lock = data / "postmaster.pid"
    try:
        holder = psutil.Process(int(lock.read_text().partition("\n")[0]))
        if holder.status() != psutil.STATUS_ZOMBIE and holder.cwd() == str(data.resolve()):
            return
    except (OSError, ValueError, psutil.Error):
        pass
    lock.unlink(missing_ok=True)
    (sockets / ".s.PGSQL.5432.lock").unlink(missing_ok=True)
