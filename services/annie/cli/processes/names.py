"""The processes that a home can have."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from annie.core.addresses import LOOPBACK, WebService, listen_address, remote_url
from annie.core.errors import AnnieError
from annie.core.settings import Settings

SERVERS = ("postgres", "redis")
SERVICES = ("context", "kernel", "worker", "voice", "telegram")
WEB_SERVICES: dict[str, WebService] = {"context": "context", "kernel": "kernel", "voice": "voice"}
SUPERVISOR = "supervisor"
OLLAMA = "ollama"
PROCESSES = (*SERVERS, OLLAMA, *SERVICES)

_ALIASES = {"ce": "context", "annie": "kernel", "dashboard": "kernel"}


def resolve(names: Sequence[str]) -> list[str]:
    resolved = [_ALIASES.get(name.lower(), name.lower()) for name in names]
    for name in resolved:
        if name not in PROCESSES:
            raise AnnieError(f"There is no service {name!r}. Choose from {', '.join(SERVICES)}.")
    return resolved


def private_servers(settings: Settings) -> list[str]:
    external = {"postgres": settings.database_url, "redis": settings.redis_url}
    return [name for name in SERVERS if not (external[name] or is_outpost(settings))]


def is_outpost(settings: Settings) -> bool:
    """Whether it works for a memory that another home keeps, and so on that home's servers."""
    return "context" not in local_services(settings)


def model_servers(settings: Settings) -> list[str]:
    return [OLLAMA] if settings.own_ollama else []


def local_services(settings: Settings) -> list[str]:
    """Those that the settings name, or else all that they do not place on another machine."""
    if settings.services:
        return [name for name in SERVICES if name in settings.services.split(",")]
    return [name for name in SERVICES if not _is_elsewhere(settings, name)]


def _is_elsewhere(settings: Settings, name: str) -> bool:
    service = WEB_SERVICES.get(name)
    url = service and remote_url(settings, service)
    if not (service and url):
        return False
    host, port = listen_address(settings, service)
    parts = urlsplit(url)
    return parts.port != port or parts.hostname not in (host, *LOOPBACK)
