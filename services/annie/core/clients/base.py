"""What every client shares: the token, and turning a status into an error."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any, Self, TypeVar

import httpx
from pydantic import BaseModel

from annie.core.addresses import WebService, service_url
from annie.core.errors import AnnieError, Refused, Unavailable
from annie.core.settings import Settings
from annie.core.wire.fields import Health

Reply = TypeVar("Reply", bound=BaseModel)

_FORWARD_SECONDS = 300


def fields(model: BaseModel) -> dict[str, Any]:
    return model.model_dump(mode="json", exclude_none=True, by_alias=True)


def unreachable(service: WebService) -> Unavailable:
    return Unavailable(f"Annie's {service} service does not answer. Start it with `annie up`.")


def read_reply(response: httpx.Response, shape: type[Reply]) -> Reply:
    """The reply as `shape`, or the error that the service's status stands for."""
    if response.is_success:
        return shape.model_validate_json(response.content)
    raise failure_of(response)


def failure_of(response: httpx.Response) -> AnnieError:
    is_json = response.headers.get("content-type") == "application/json"
    detail = str(response.json().get("detail")) if is_json else f"HTTP {response.status_code}"
    if response.status_code == 500 and not is_json:
        detail = "One of Annie's services failed (HTTP 500). Run `annie doctor`."
    if response.status_code in (502, 503, 504):
        return Unavailable(detail)
    retry_after = response.headers.get("retry-after", "")
    return Refused(
        response.status_code,
        detail,
        retry_after=int(retry_after) if retry_after.isdigit() else None,
    )


class Client:
    service: WebService
    seconds = 30.0

    def __init__(self, settings: Settings) -> None:
        self._http = httpx.AsyncClient(
            base_url=service_url(settings, self.service),
            headers={"Authorization": f"Bearer {settings.token.get_secret_value()}"},
            timeout=httpx.Timeout(self.seconds, connect=10),
            trust_env=False,  # A proxy from the environment must never see these calls.
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    async def health(self) -> Health:
        return await self._call(Health, "GET", "/health")

    async def forward(
        self, method: str, target: bytes, headers: Mapping[str, str], body: AsyncIterator[bytes]
    ) -> httpx.Response:
        """Someone else's request, and its reply as it is. The caller reads and closes it."""
        root = self._http.base_url
        try:
            url = root.copy_with(raw_path=root.raw_path + target)
        except (httpx.InvalidURL, UnicodeError) as error:
            raise Refused(400, "That is not a valid path.") from error
        content = None if method == "GET" else body
        request = self._http.build_request(
            method, url, headers=headers, content=content, timeout=_FORWARD_SECONDS
        )
        try:
            return await self._http.send(request, stream=True)
        except httpx.TransportError as error:
            raise unreachable(self.service) from error

    async def _call(self, shape: type[Reply], method: str, path: str, **options: Any) -> Reply:
        return shape.model_validate_json(await self._bytes(method, path, **options))

    async def _bytes(self, method: str, path: str, **options: Any) -> bytes:
        async with self._reply(method, path, **options) as response:
            return await response.aread()

    @asynccontextmanager
    async def _reply(self, method: str, path: str, **options: Any) -> AsyncIterator[httpx.Response]:
        """A successful one, yet to be read."""
        try:
            async with self._http.stream(method, path, **options) as response:
                if response.status_code == 401:
                    raise Unavailable(
                        f"Annie's {self.service} service has another token. Run `annie up`."
                    )
                if not response.is_success:
                    await response.aread()
                    raise failure_of(response)
                yield response
        except httpx.TransportError as error:
            raise unreachable(self.service) from error
