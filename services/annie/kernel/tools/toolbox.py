"""Which tools exist for a task, and which of them its model is told about."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from annie.core.errors import AnnieError
from annie.core.wire.fields import Origin
from annie.kernel.tools.tool import Tier, Tool

Tools = Mapping[str, Tool[Any]]


class Toolbox:
    def __init__(self, tools: Iterable[Tool[Any]], raised_tiers: str) -> None:
        self.tools = {tool.name: tool for tool in tools}
        for name, _, tier in (item.partition("=") for item in raised_tiers.split(",") if item):
            if name not in self.tools:
                raise AnnieError(
                    f"ANNIE_TOOL_TIERS names {name}; the tools are {', '.join(self.tools)}."
                )
            self.tools[name] = replace(
                self.tools[name], tier=max(self.tools[name].tier, Tier(int(tier)))
            )

    def for_origin(self, origin: Origin) -> Tools:
        return {
            name: tool
            for name, tool in self.tools.items()
            if origin in tool.origins and tool.tier < Tier.NEVER
        }


def suggested(tools: Tools, message: str) -> list[str]:
    """Every description costs a home model seconds to read. This saves time; it guards nothing."""
    return [name for name, tool in tools.items() if re.search(tool.cues, message, re.IGNORECASE)]
