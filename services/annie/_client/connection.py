from pathlib import Path
from typing import Any, Self

import httpx

from annie.core.addresses import WebService, service_url
from annie.core.clients import (
    Reply,
    read_reply,
    unreachable,
)
from annie.core.errors import AnnieError
from annie.core.settings import load_settings


class Connection:
    def __init__(
        self,
        home: str | Path | None = None,
        *,
        token: str | None = None,
        kernel_url: str | None = None,
        context_url: str | None = None,
        timeout: float = 300,
    ) -> None:
        settings = load_settings(Path(home).expanduser() if home else None)
        token = token or settings.token.get_secret_value()
        if not token:
            raise AnnieError(f"Annie has never run in {settings.home}. Start her with `annie up`.")
        self._urls = {
            "kernel": (kernel_url or service_url(settings, "kernel")).rstrip("/"),
            "context": (context_url or service_url(settings, "context")).rstrip("/"),
        }
        self._http = httpx.Client(
            headers={"Authorization": f"Bearer {token}"}, timeout=timeout, trust_env=False
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def _call(
        self, shape: type[Reply], service: WebService, method: str, path: str, **options: Any
    ) -> Reply:
        try:
            response = self._http.request(method, self._urls[service] + path, **options)
        except httpx.TransportError as error:
            raise unreachable(service) from error
        return read_reply(response, shape)
