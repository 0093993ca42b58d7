"""The home's `mcp.json`, in the shape that Claude Desktop uses."""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, HttpUrl, ValidationError, model_validator

from annie.core.errors import cause_of
from annie.core.ids import derived_id
from annie.core.wire.fields import storable
from annie.kernel.tools.tool import Tier

CONFIG_FILE = "mcp.json"

_MOST_SERVERS = 50


class ServerConfig(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    command: str | None = None
    args: list[str] = []
    env: dict[str, str] = {}
    cwd: str = "~"
    url: HttpUrl | None = None
    type: Literal["stdio", "http", "streamable-http", "streamableHttp", "sse"] | None = None
    headers: dict[str, str] = {}
    disabled: bool = False
    tier: Tier = Tier.ASK
    tiers: dict[str, Tier] = {}
    cues: list[str] = []
    seconds: float = Field(60, gt=0, le=600)

    @model_validator(mode="after")
    def _has_one_way_in(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("give either a command or a url")
        return self

    @property
    def identity(self) -> str:
        """The same for as long as it is the same server, whatever is allowed of it."""
        return derived_id(self.command, self.args, self.env, self.cwd, self.url, self.headers)


@dataclass(frozen=True)
class Config:
    servers: dict[str, ServerConfig] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def load_config(home: Path) -> Config:
    try:
        return read_config((home / CONFIG_FILE).read_bytes())
    except FileNotFoundError:
        return Config()
    except OSError as error:
        return _unusable(f"it cannot be read ({error.strerror})")


@lru_cache(1)
def read_config(content: bytes) -> Config:
    """A faulty entry is left out. No problem repeats a value, which may be a key."""
    try:
        document = json.loads(content) if content.strip() else {"mcpServers": {}}
    except json.JSONDecodeError as error:
        return _unusable(f"line {error.lineno} is not valid JSON ({error.msg})")
    except (ValueError, RecursionError):
        return _unusable("it is not JSON in UTF-8")
    entries = document.get("mcpServers") if isinstance(document, dict) else None
    if not isinstance(entries, dict):
        return _unusable('it must have the form {"mcpServers": {"name": {…}}}')
    if len(entries) > _MOST_SERVERS:
        return _unusable(f"it has more than {_MOST_SERVERS} servers")
    config = Config()
    for given, entry in entries.items():
        name = storable(given)
        try:
            server = ServerConfig.model_validate(entry)
        except ValidationError as error:
            fault = error.errors()[0]
            where = ".".join([name, *map(str, fault["loc"])])
            config.problems.append(f"{CONFIG_FILE}: {where}: {cause_of(fault)}.")
        else:
            if not server.disabled:
                config.servers[name] = server
    return config


def _unusable(cause: str) -> Config:
    return Config(problems=[f"{CONFIG_FILE} is not used: {cause}."])
