"""The owner's servers. Each is asked for its tools in the background, and let go when idle."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic import TypeAdapter

from annie.core.audit import Auditor
from annie.core.background import every, repeating
from annie.core.clock import Clock
from annie.core.creatures import Creature
from annie.core.files import replace_file
from annie.core.wire.fields import is_sendable
from annie.core.wire.mcp import McpServer, McpServers, McpTool
from annie.kernel.mcp.config import Config, ServerConfig, load_config
from annie.kernel.mcp.sdk import load_sdk
from annie.kernel.mcp.tools import LARGEST_SCHEMA, MOST_TOOLS, Listed, Lost, Outcome, as_tool
from annie.kernel.tools.tool import Tool

if TYPE_CHECKING:
    from annie.kernel.mcp.link import Link

_IDLE_AFTER = timedelta(minutes=5)
_LISTS = TypeAdapter(list[Listed])


class _Server:
    def __init__(
        self, name: str, config: ServerConfig, folder: Path, clock: Clock, audit: Auditor
    ) -> None:
        self.name = name
        self.config = config
        self.state: Literal["starting", "ready", "failed"] = "starting"
        self.tools: list[Tool[Any]] = []
        self._clock = clock
        self._audit = audit
        self._problem = ""
        self._link: Link | None = None
        self._calls = 0
        self._used_at = clock.now()
        self._listing: asyncio.Task[None] | None = None
        # Kept, so that a task which resumes after a restart finds its tool without waiting.
        self._file = folder / f"mcp-{config.identity}.json"
        self._listed: list[Listed] = []
        with suppress(OSError, ValueError):
            self._take(_LISTS.validate_json(self._file.read_bytes()))

    def problems(self) -> list[str]:
        left_out = len(self._listed) - len(self.tools)
        unknown = sorted(self.config.tiers.keys() - {one.name for one in self._listed})
        found = [
            self.state == "failed" and f"does not work: {self._problem}",
            self.state == "ready" and unknown and f"has no tool called {', '.join(unknown)}",
            left_out
            and f"has {left_out} tools that are left out: the limits are {MOST_TOOLS} tools, and "
            f"{LARGEST_SCHEMA:,} characters of schema for each",
        ]
        return [f"The MCP server {self.name} {problem}." for problem in found if problem]

    async def look(self) -> None:
        if self._calls or (self._listing and not self._listing.done()):
            return
        is_idle = abs(self._clock.now() - self._used_at) >= _IDLE_AFTER
        if self.state == "starting" or (self.state == "failed" and is_idle):
            self._listing = asyncio.create_task(self._list(), name="mcp")
        elif is_idle and self._link:
            await self._link.close()

    async def close(self) -> None:
        if self._listing:
            self._listing.cancel()
            await asyncio.wait([self._listing])
        if self._link:
            await self._link.close()

    async def _list(self) -> None:
        with self._audit.working(Creature.PEGASUS) as work:
            with suppress(Lost):
                async with self._linked() as link:
                    self._take(await link.tools())
                with suppress(OSError):
                    replace_file(self._file, _LISTS.dump_json(self._listed), durable=False)
            work.finish(
                "mcp_server_listed",
                "listed",
                "A server is {state}, with {tools} tools.",
                failed=self.state == "failed",
                state=self.state,
                tools=len(self.tools),
            )

    async def _call(self, tool: str, arguments: dict[str, Any]) -> Outcome:
        async with self._linked() as link:
            return await link.call(tool, arguments)

    @asynccontextmanager
    async def _linked(self) -> AsyncIterator["Link"]:
        await load_sdk()
        from annie.kernel.mcp.link import Link

        self._link = self._link or Link(self.config)
        self._calls += 1
        try:
            yield self._link
            self.state = "ready"
        except Lost as lost:
            self.state, self._problem = "failed", str(lost)
            raise
        finally:
            self._calls -= 1
            self._used_at = self._clock.now()

    def _take(self, listed: list[Listed]) -> None:
        self._listed = listed
        self.tools = [
            as_tool(self.name, self.config, one, self._call)
            for one in listed[:MOST_TOOLS]
            if is_sendable(one.schema) and len(json.dumps(one.schema)) <= LARGEST_SCHEMA
        ]


class Servers:
    def __init__(self, home: Path, clock: Clock, audit: Auditor) -> None:
        self._home = home
        self._clock = clock
        self._audit = audit
        self._config = Config()
        self._servers: dict[str, _Server] = {}
        self._dropped: list[_Server] = []

    def tools(self) -> list[Tool[Any]]:
        self._follow_file()
        return [tool for server in self._servers.values() for tool in server.tools]

    def report(self) -> McpServers:
        self._follow_file()
        servers = self._servers.values()
        return McpServers(
            servers=[
                McpServer(
                    name=server.name,
                    state=server.state,
                    tools=[McpTool(name=tool.name, tier=tool.tier) for tool in server.tools],
                )
                for server in servers
            ],
            problems=[*self._config.problems, *(p for one in servers for p in one.problems())],
        )

    async def step(self) -> None:
        self._follow_file()
        for server in self._dropped[:]:
            await server.close()
            self._dropped.remove(server)
        for server in list(self._servers.values()):
            await server.look()

    async def close(self) -> None:
        await asyncio.gather(*(one.close() for one in [*self._dropped, *self._servers.values()]))

    def _follow_file(self) -> None:
        self._config = load_config(self._home)
        before, self._servers = self._servers, {}
        for name, config in self._config.servers.items():
            is_same = name in before and before[name].config == config
            self._servers[name] = (
                before.pop(name)
                if is_same
                else _Server(name, config, self._home / "run", self._clock, self._audit)
            )
        self._dropped += before.values()


@asynccontextmanager
async def open_servers(
    home: Path, clock: Clock, audit: Auditor, look_seconds: float
) -> AsyncIterator[Servers]:
    servers = Servers(home, clock, audit)
    try:
        async with repeating(mcp=every(look_seconds, servers.step)):
            yield servers
    finally:
        await servers.close()
