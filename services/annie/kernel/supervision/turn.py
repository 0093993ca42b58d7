"""One request on its way through the loop."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import BaseModel

from annie.core.ids import derived_id
from annie.core.wire.chat import Citation, Confidence, Inner
from annie.kernel.approvals.exposure import Exposure
from annie.kernel.models.protocol import Call, Message
from annie.kernel.queue.job import Control, Job
from annie.kernel.supervision.journal import Journal
from annie.kernel.supervision.refusals import Refusals
from annie.kernel.tools.result import ToolResult
from annie.kernel.tools.tool import Tool
from annie.kernel.tools.toolbox import Tools


@dataclass(frozen=True)
class Brief:
    """All that the model starts from. It is journalled, so a resumed task starts from the same."""

    system: str
    messages: tuple[Message, ...]
    offered: tuple[str, ...]
    backends: tuple[str, ...]
    exposure: Exposure
    citations: tuple[Citation, ...]
    recalled: Confidence | None
    owner_said: tuple[str, ...]
    """The owner's latest messages in this conversation, ending with this one."""
    primed: tuple[str, ...] = ()
    """What her inner life put before the request."""


@dataclass
class Turn:
    job: Job
    control: Control
    journal: Journal
    brief: Brief
    tools: Tools
    exposure: Exposure
    allowed_sites: set[str]
    scratch: dict[str, Any] = field(default_factory=dict)
    refusals: Refusals = field(default_factory=Refusals)
    locks: defaultdict[str, asyncio.Lock] = field(default_factory=lambda: defaultdict(asyncio.Lock))
    rounds: int = 30
    made: dict[str, tuple[Call, ToolResult]] = field(default_factory=dict)
    """Each call that has ended, by its id. It outlasts a loop that is cut short."""
    written: frozenset[str] = frozenset()
    """Addresses in the model's calls. One is not made safe by coming back in a result."""
    her_thoughts: Mapping[str, Inner] = field(default_factory=dict)
    """Those that she has lately voiced, which the model may have read in the conversation."""

    def offer(self, names: Iterable[str]) -> None:
        """From now on the model is told of these too, if the task has them."""
        added = [n for n in dict.fromkeys(names) if n in self.tools and n not in self.brief.offered]
        self.brief = replace(self.brief, offered=(*self.brief.offered, *added))
        for name in added:
            self.exposure |= self.tools[name].exposure

    def child(self, name: str, tools: Tools, rounds: int) -> "Turn":
        """A turn with a context and steps of its own, which is trusted no more than this one."""
        return Turn(
            self.job,
            replace(self.control, progress=lambda _: None),
            self.journal.part(name),
            blank_brief(self.brief.backends, self.exposure),
            tools,
            self.exposure,
            self.allowed_sites,
            refusals=self.refusals,
            rounds=rounds,
            written=self.written,
        )

    def ask(self, system: str, request: str, offered: tuple[str, ...] = ()) -> None:
        """Gives a child what its model starts from."""
        messages = (Message("user", request),)
        self.brief = replace(self.brief, system=system, messages=messages, offered=offered)


def blank_brief(backends: tuple[str, ...], exposure: Exposure) -> Brief:
    return Brief("", (), (), backends, exposure, citations=(), recalled=None, owner_said=())


@dataclass(frozen=True)
class Invocation:
    """A call whose tool exists and whose arguments fit it."""

    tool: Tool[Any]
    arguments: BaseModel
    step: str = ""

    @property
    def values(self) -> dict[str, Any]:
        return self.arguments.model_dump(mode="json", exclude_defaults=True)

    @property
    def signature(self) -> str:
        return derived_id(self.tool.name, sorted(self.values.items()))
