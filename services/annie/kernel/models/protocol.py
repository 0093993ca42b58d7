"""What the kernel needs of a language model."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from annie.core.errors import AnnieError


@dataclass(frozen=True)
class Message:
    role: Literal["user", "assistant"]
    text: str


@dataclass(frozen=True)
class Prompt:
    system: str
    messages: Sequence[Message]
    max_tokens: int = 1024


class ModelFailed(AnnieError):
    """`cause` is one word for the audit trail; a server's own message can repeat the prompt."""

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(message)
        self.cause = cause


def failure(error: Exception) -> ModelFailed:
    status = getattr(error, "status_code", None)
    if status in (401, 403):
        return ModelFailed("key_refused", "The model's server refuses the key.")
    if status == 404:
        return ModelFailed("not_found", "The server has no such model, or the address is wrong.")
    if status:
        return ModelFailed(f"http_{status}", f"The model's server answered HTTP {status}.")
    return ModelFailed(
        "unreachable", f"The model's server does not answer ({type(error).__name__})."
    )


class Backend(Protocol):
    @property
    def name(self) -> str: ...

    def stream(self, prompt: Prompt) -> AsyncIterator[str]:
        """The reply, piece by piece. Raises `ModelFailed`."""

    async def close(self) -> None: ...
