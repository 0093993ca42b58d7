"""Where each service and server is found."""

import os
from pathlib import Path
from typing import Literal
from urllib.parse import quote, urlsplit

from annie.core.ids import derived_id
from annie.core.settings import Settings

WebService = Literal["context", "kernel", "voice"]

LOOPBACK = ("localhost", "127.0.0.1", "::1")

# A socket's whole path must fit in about 100 bytes, and the servers' options split on these marks.
_LONGEST_SOCKET_FOLDER = 80
_AWKWARD = frozenset(" ,'\"\\%?#")
_EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def listen_address(settings: Settings, service: WebService) -> tuple[str, int]:
    return {
        "context": (settings.host, settings.context_port),
        "kernel": (settings.host, settings.kernel_port),
        "voice": (settings.voice_host or settings.host, settings.voice_port),
    }[service]


def local_url(settings: Settings, service: WebService) -> str:
    host, port = listen_address(settings, service)
    return _url(_EVERY_INTERFACE.get(host, host), port)


def remote_url(settings: Settings, service: WebService) -> str | None:
    return {
        "context": settings.context_url,
        "kernel": settings.kernel_url,
        "voice": settings.voice_url,
    }[service]


def service_url(settings: Settings, service: WebService) -> str:
    return remote_url(settings, service) or local_url(settings, service)


def own_names(settings: Settings, service: WebService) -> set[str]:
    """The hosts by which the owner has said that a service is reached."""
    outward = {"kernel": settings.dashboard_url, "voice": settings.public_url}.get(service)
    named = (urlsplit(url or "").hostname or "" for url in (outward, remote_url(settings, service)))
    host, _ = listen_address(settings, service)
    return {*LOOPBACK, host, *named, *settings.allowed_hosts.split(",")} - {"", *_EVERY_INTERFACE}


def dashboard_url(settings: Settings) -> str:
    """The best guess at where the owner's browser, which may be a phone's, reaches the kernel."""
    name = settings.allowed_hosts.partition(",")[0]
    if name and settings.host in _EVERY_INTERFACE and not settings.kernel_url:
        return settings.dashboard_url or _url(name, settings.kernel_port)
    return settings.dashboard_url or service_url(settings, "kernel")


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def socket_folder(home: Path) -> Path:
    """The private servers listen here, and on no port."""
    folder = home / "run"
    if len(bytes(folder)) <= _LONGEST_SOCKET_FOLDER and _AWKWARD.isdisjoint(str(folder)):
        return folder
    return Path("/tmp") / f"annie-{os.geteuid()}-{derived_id(home.resolve())}"


def database_url(settings: Settings) -> str:
    folder = quote(str(socket_folder(settings.home)))
    return settings.database_url or f"postgresql://annie@/postgres?host={folder}&port=5432"


def redis_url(settings: Settings) -> str:
    return settings.redis_url or f"unix://{quote(str(socket_folder(settings.home)))}/redis.sock"
