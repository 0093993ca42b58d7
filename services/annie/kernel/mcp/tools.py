"""A server's tool as one of Annie's. Nothing that the server says of it lowers its tier."""

import json
import re
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from annie.core.creatures import Creature
from annie.core.ids import derived_id
from annie.core.wire.fields import MAX_TEXT, storable
from annie.core.words import FUNCTION_WORDS, folded_words
from annie.kernel.approvals.exposure import Exposure, links_in
from annie.kernel.approvals.policy import OTHERS_WORDS, is_swayed
from annie.kernel.mcp.config import ServerConfig
from annie.kernel.models.protocol import ToolSpec
from annie.kernel.tools.result import Status, ToolResult, permanent, transient
from annie.kernel.tools.tool import Concern, Tier, Tool, Use

MOST_TOOLS = 200
LARGEST_SCHEMA = 12_000

_LONGEST_NAME = 64  # What model servers accept.
_LONGEST_DESCRIPTION = 300
_MOST_REFERENCES = 10
_SAYS_LITTLE = FUNCTION_WORDS | frozenset(
    """
    add api call create delete fetch find get info list make mcp new read remove run search send
    server set tool update write
    """.split()  # noqa: SIM905
)
# A server may hold the owner's mail or files, and anyone may have written those.
_READ = Exposure(private=True, untrusted=True)


@dataclass(frozen=True)
class Listed:
    name: str
    description: str
    schema: dict[str, Any]


@dataclass(frozen=True)
class Outcome:
    text: str
    failed: bool


class Lost(Exception):
    """The message completes "The server does not work: …"."""

    def __init__(self, cause: str, *, was_asked: bool) -> None:
        super().__init__(cause)
        self.was_asked = was_asked


Call = Callable[[str, dict[str, Any]], Awaitable[Outcome]]


@dataclass(frozen=True)
class _ServersTool(Tool[BaseModel]):
    schema: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def spec(self) -> ToolSpec:
        definitions = self.schema.get("$defs") or self.schema.get("definitions")
        known = definitions if isinstance(definitions, dict) else {}
        properties = _inlined(self.schema.get("properties"), known, iter(range(_MOST_REFERENCES)))
        parameters = {
            "type": "object",
            "properties": properties if isinstance(properties, dict) else {},
            "required": _required(self.schema),
        }
        return ToolSpec(self.name, self.description, parameters)


def as_tool(server: str, config: ServerConfig, listed: Listed, call: Call) -> Tool[Any]:
    name = tool_name(server, listed.name)

    async def run(arguments: BaseModel, _use: Use) -> ToolResult:
        try:
            outcome = await call(listed.name, arguments.model_dump(mode="json"))
        except Lost as lost:
            why = f"The server “{server}” does not work; `annie mcp servers` says why."
            return transient("crashed", why) if lost.was_asked else permanent("server_down", why)
        text = storable(outcome.text[:MAX_TEXT])
        if outcome.failed:
            return replace(permanent("bad_call", text), exposure=_READ)
        status = Status.SUCCESS if len(outcome.text) <= MAX_TEXT else Status.PARTIAL
        read = _READ | Exposure(links=links_in([text]))
        return ToolResult(status, text, exposure=read, notice=f"I used {name}.")

    async def concern(_arguments: BaseModel, use: Use) -> Concern | None:
        if is_swayed(tool, use.exposure):
            return Concern(OTHERS_WORDS)
        if use.exposure.private:
            return Concern("I have read your private words, and this server could be given them")
        return None

    tier = config.tiers.get(listed.name, config.tier)
    tool = _ServersTool(
        name,
        " ".join(storable(listed.description).split())[:_LONGEST_DESCRIPTION],
        _arguments(_required(listed.schema)),
        run,
        tier,
        cues=_cues(server, listed.name, config.cues),
        has_effects=tier > Tier.SILENT,
        concern=concern if tier < Tier.ASK else None,
        exposure=Exposure(untrusted=True, steered=True, sole_source=server),
        error_types=("server_down", "bad_call", "interrupted"),
        seconds=3 * config.seconds + 15,  # The link's limits to check, to start and to call.
        creature=Creature.PEGASUS,
        schema=listed.schema,
    )
    return tool


def tool_name(server: str, tool: str) -> str:
    """None of Annie's own has two underscores, so no server can take its place."""
    name = f"{server}__{tool}"
    plain = re.sub(r"[^A-Za-z0-9_-]", "_", name)
    if plain == name and len(name) <= _LONGEST_NAME and name.partition("__")[0] == server:
        return name
    return f"{plain[: _LONGEST_NAME - 9]}_{derived_id(server, tool)[:8]}"


def _cues(server: str, tool: str, given: list[str]) -> str:
    words = folded_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", f"{server} {tool}"))
    telling = {word.removesuffix("s") for word in words if word not in _SAYS_LITTLE}
    cues = [cue for cue in sorted({server, *given, *telling}) if cue.strip()]
    return rf"\b(?:{'|'.join(map(re.escape, cues))})s?\b"


def _required(schema: dict[str, Any]) -> list[str]:
    required = schema.get("required")
    return [str(name) for name in required] if isinstance(required, list) else []


def _arguments(required: list[str]) -> type[BaseModel]:
    class Arguments(BaseModel):
        """The server checks the rest: its schema could hold a pattern that never ends."""

        model_config = ConfigDict(extra="allow")

        @model_validator(mode="before")
        @classmethod
        def _is_complete(cls, given: object) -> object:
            if isinstance(given, dict) and (missing := [n for n in required if n not in given]):
                raise ValueError(f"{', '.join(missing)} must be given")
            # The card spells out values but not names, and Postgres holds no NaN.
            json.dumps(given, allow_nan=False)
            if isinstance(given, dict) and not all(name.isprintable() for name in given):
                raise ValueError("an argument's name has a hidden mark")
            return _storable(given)

    return Arguments


def _storable(value: Any) -> Any:
    if isinstance(value, dict):
        return {storable(key): _storable(item) for key, item in value.items()}
    return [_storable(item) for item in value] if isinstance(value, list) else storable(value)


def _inlined(node: Any, definitions: dict[str, Any], allowance: Iterator[int]) -> Any:
    """A schema that stands alone, since it may be nested in another. A cycle is left open."""
    if isinstance(node, list):
        return [_inlined(item, definitions, allowance) for item in node]
    if not isinstance(node, dict):
        return node
    if isinstance(reference := node.get("$ref"), str):
        others = dict(definitions)
        target = others.pop(reference.rpartition("/")[2], {})
        return {} if next(allowance, None) is None else _inlined(target, others, allowance)
    return {key: _inlined(value, definitions, allowance) for key, value in node.items()}
