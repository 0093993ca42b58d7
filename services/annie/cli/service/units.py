"""The files that systemd and launchd read. Neither holds a secret."""

import os
import plistlib
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from annie.core.errors import AnnieError
from annie.core.ids import derived_id
from annie.core.settings import Settings

_STOP_SECONDS = 180
_RETRY_SECONDS = 30
_ARGUMENTS = ("-m", "annie", "service", "run")


@dataclass(frozen=True)
class Unit:
    file: Path
    content: bytes
    enabling: list[str]
    """The commands that start it now and with the machine."""
    stopping: list[str]


def systemd_unit(settings: Settings, folder: Path | None) -> Unit:
    is_system = os.geteuid() == 0
    usual = Path("/etc") if is_system else platformdirs.user_config_path()
    name = f"{_name(settings)}.service"
    # systemd takes no quote or backslash in a program's own path, but takes them in an argument.
    command = ("/usr/bin/env", _quoted(sys.executable).replace("$", "$$"), *_ARGUMENTS)
    lines = [
        "[Unit]",
        "Description=Annie",
        *(["Wants=network-online.target", "After=network-online.target"] if is_system else []),
        "",
        "[Service]",
        f"ExecStart={' '.join(command)}",
        *(f"Environment={_quoted(f'{k}={v}')}" for k, v in _environment(settings).items()),
        "# She stops her own processes, in an order that lets them finish their work.",
        "KillMode=mixed",
        f"TimeoutStopSec={_STOP_SECONDS}",
        "OOMPolicy=continue",
        "Restart=on-failure",
        f"RestartSec={_RETRY_SECONDS}",
        "UMask=0077",
        "",
        "[Install]",
        f"WantedBy={'multi-user' if is_system else 'default'}.target",
    ]
    file = (folder or usual / "systemd" / ("system" if is_system else "user")) / name
    control = "systemctl" if is_system else "systemctl --user"
    target = shlex.quote(str(file)) if folder else name
    enabling = [f"{control} daemon-reload", f"{control} enable --now {target}"]
    if not is_system:
        enabling.append("loginctl enable-linger   # so that she runs while you are logged out")
    content = "".join(f"{line}\n" for line in lines).encode()
    return Unit(file, content, enabling, [f"{control} stop {name}", f"{control} daemon-reload"])


def launchd_unit(settings: Settings, folder: Path | None) -> Unit:
    label = f"local.{_name(settings)}"
    output = str(settings.home / "logs" / "service.out")
    content = plistlib.dumps(
        {
            "Label": label,
            "ProgramArguments": [sys.executable, *_ARGUMENTS],
            "EnvironmentVariables": _environment(settings),
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            "ThrottleInterval": _RETRY_SECONDS,
            "ExitTimeOut": _STOP_SECONDS,
            "ProcessType": "Interactive",  # Or it is throttled, and her replies with it.
            "Umask": 0o077,
            "StandardErrorPath": output,
        }
    )
    file = (folder or Path.home() / "Library" / "LaunchAgents") / f"{label}.plist"
    domain = f"gui/{os.getuid()}"
    enabling = [f"launchctl bootstrap {domain} {shlex.quote(str(file))}"]
    return Unit(file, content, enabling, [f"launchctl bootout {domain}/{label}"])


def _name(settings: Settings) -> str:
    home = settings.home.resolve()
    return (
        "annie" if home == (Path.home() / ".annie").resolve() else f"annie-{derived_id(home)[:8]}"
    )


def _environment(settings: Settings) -> dict[str, str]:
    """The PATH is where she finds Chromium, Claude Code and MCP servers."""
    path = [one for one in os.get_exec_path() if Path(one).is_absolute()]
    environment = {
        "ANNIE_HOME": str(settings.home),
        "ANNIE_CACHE": str(settings.cache),
        "PATH": os.pathsep.join(dict.fromkeys(path)),
    }
    for name, value in (environment | {"Python's path": sys.executable}).items():
        if not value.isprintable():
            raise AnnieError(f"{name} has a character that a unit file cannot hold. Rename it.")
    return environment


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'
