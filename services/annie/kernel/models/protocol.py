"""What the kernel needs of a language model."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from annie.core.errors import AnnieError

_REFUSES_TOOLS = re.compile(
    r"(?:not support|unsupported|unknown|unrecogni[sz]ed).{0,30}(?:tool|function)"
    r"|tool.{0,40}(?:not supported|requires?|unsupported)"
)
_BYTES_A_TOKEN = 3.2  # On the safe side for English, and near enough for other scripts.
_TOKENS_A_MESSAGE = 6


@dataclass(frozen=True)
class Call:
    id: str
    tool: str
    arguments: str
    """As the model wrote them: JSON, if it behaved."""

    def parsed(self) -> dict[str, Any] | None:
        return json_object(self.arguments.strip() or "{}")


@dataclass(frozen=True)
class Message:
    role: Literal["user", "assistant", "tool"]
    text: str
    calls: tuple[Call, ...] = ()
    answers: Call | None = None
    """The call whose result this is."""


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    parameters: dict[str, Any]


@dataclass(frozen=True)
class Prompt:
    system: str
    messages: Sequence[Message]
    tools: Sequence[ToolSpec] = ()
    schema: dict[str, Any] | None = None
    max_tokens: int = 2000
    reasons: bool = False
    """Ask for reasoning. That of a model's own channel then comes first, in `<think>` tags."""

    def tokens(self) -> int:
        """An estimate: servers do not share their tokenisers."""
        tools = [json.dumps([tool.name, tool.description, tool.parameters]) for tool in self.tools]
        texts = [self.system, *tools]
        texts += [
            message.text + "".join(call.arguments for call in message.calls)
            for message in self.messages
        ]
        return sum(tokens_in(text) + _TOKENS_A_MESSAGE for text in texts)


@dataclass(frozen=True)
class Reply:
    text: str
    calls: tuple[Call, ...] = ()
    backend: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    is_cut: bool = False
    """It ran out of tokens."""


def json_object(text: str) -> dict[str, Any] | None:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def tokens_in(text: str) -> int:
    return int(len(text.encode(errors="replace")) / _BYTES_A_TOKEN)


def cut_to(text: str, tokens: int, *, keep_end: bool = False) -> str:
    encoded, room = text.encode(errors="replace"), int(max(tokens, 0) * _BYTES_A_TOKEN)
    if len(encoded) <= room:
        return text
    tail = room // 3 if keep_end else 0
    start, end = encoded[: room - tail], encoded[len(encoded) - tail :]
    return f"{start.decode(errors='ignore')} [cut: too long] {end.decode(errors='ignore')}".strip()


class ModelFailed(AnnieError):
    """`cause` is one word for the audit trail; a server's own message can repeat the prompt."""

    def __init__(self, cause: str, message: str, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after
        self.cause = cause


def failure(error: Exception) -> ModelFailed:
    status, said = getattr(error, "status_code", None), str(error).lower()
    if any(
        sign in said
        for sign in ("context length", "context_size", "context size", "prompt is too long")
    ):
        return ModelFailed("too_long", "The prompt does not fit the model; check ANNIE_LLM_WINDOW.")
    if status and _REFUSES_TOOLS.search(said):
        return ModelFailed("no_tools", "The model's server cannot call tools.")
    if status in (401, 403):
        return ModelFailed("key_refused", "The model's server refuses the key.")
    if status == 404:
        return ModelFailed("not_found", "The server has no such model, or the address is wrong.")
    if status == 429:
        wait = getattr(error, "response").headers.get("retry-after", "")  # noqa: B009
        return ModelFailed(
            "http_429", "The model's server is busy.", int(wait[:4]) if wait.isdecimal() else None
        )
    if status:
        return ModelFailed(f"http_{status}", f"The model's server answered HTTP {status}.")
    # A connection that was slow to open has cost the model nothing, so it is worth another try.
    kind = type(error.__cause__ or error).__name__.lower()
    if "timeout" in type(error).__name__.lower() and "connect" not in kind:
        return ModelFailed("timeout", "The model took too long to answer.")
    return ModelFailed("unreachable", "The model's server does not answer.")


def is_alive(error: Exception) -> bool:
    """A server that has no list of models, and says so, is still up."""
    return getattr(error, "status_code", None) in (404, 405)


Draft = Callable[[str], None]
"""Told all that the model has written so far."""


class Backend(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def model(self) -> str: ...

    async def complete(self, prompt: Prompt, draft: Draft) -> Reply:
        """Raises `ModelFailed`."""

    async def is_up(self) -> bool:
        """Costs no tokens."""

    async def close(self) -> None: ...
