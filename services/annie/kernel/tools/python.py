"""`execute_python`, in Monty: an interpreter in a process of its own, with no way out of it."""

import ast
import asyncio
import re
import textwrap
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from pydantic import BaseModel

from annie.core.creatures import Creature
from annie.core.wire.fields import Text, storable
from annie.kernel.tools.result import ToolResult, done, permanent
from annie.kernel.tools.tool import Tier, Tool, Use

MODULES = (
    "base64, bisect, collections, copy, csv, dataclasses, datetime, decimal, functools, hashlib, "
    "itertools, json, math, random, re, statistics, time, unicodedata"
)
_LONGEST_OUTPUT = 4000
_LONGEST_ERROR = 600
_AT_ONCE = 2
_CUES = (
    r"\b(?:python|calculat\w+|comput(?:e|ing)|work out|convert|average|median|percent\w*|interest"
    r"|square root|sum of|add up|how many (?:days|weeks|hours|minutes|seconds))\b"
    r"|\d ?(?:[+*×÷^%]|times|divided|plus|minus)|\d [-/x] \d"
)
_FENCE = re.compile(r"\A\s*```(?:\w*\n)?|```\s*\Z")
_LAST = "_last_value"
_NO_WAY_OUT = "The sandbox has no files, network, environment or input: put the data in the code."
_LACKS = {
    ImportError: f"The sandbox has only these modules: {MODULES}.",
    NotImplementedError: "The sandbox runs a subset of Python. Use plain functions and loops.",
    OSError: _NO_WAY_OUT,
}


class Code(BaseModel):
    code: Text


@dataclass(frozen=True)
class Limits:
    seconds: float = 5
    megabytes: int = 64


class _Printed:
    """Keeps the start of what is printed, however much there is."""

    def __init__(self) -> None:
        self.text = ""

    def __call__(self, _stream: str, text: str) -> None:
        if len(self.text) <= _LONGEST_OUTPUT:
            self.text += text[: _LONGEST_OUTPUT + 1]


def python_tool(timezone: str, limits: Limits | None = None) -> Tool[Code]:
    return Tool(
        "execute_python",
        "Run Python to calculate, such as print(45 * 0.2). No files, network or input.",
        Code,
        partial(_execute, timezone, limits or Limits(), asyncio.Semaphore(_AT_ONCE)),
        Tier.SILENT,
        _CUES,
        error_types=("code_failed",),
        creature=Creature.PEACOCK,
    )


async def _execute(
    timezone: str, limits: Limits, turns: asyncio.Semaphore, given: Code, use: Use
) -> ToolResult:
    async with turns:
        return await run_python(given.code, use.job.asked_at, timezone, limits)


async def run_python(written: str, now: datetime, timezone: str, limits: Limits) -> ToolResult:
    import pydantic_monty as monty

    try:
        code = _keeping_last_value(written)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return permanent("code_failed", f"SyntaxError: {error}")
    printed = _Printed()
    sandbox = monty.AsyncMonty(max_processes=1, request_timeout=limits.seconds + 5)
    try:
        async with (
            sandbox,
            sandbox.checkout(
                limits={
                    "max_feed_duration_secs": limits.seconds,
                    "max_memory": limits.megabytes * 2**20,
                },
                os_policy={"datetime": now, "timezone": timezone, "sleep": "zero"},
            ) as session,
        ):
            await session.feed_run(code, inputs={_LAST: None}, print_callback=printed)
            # Only text leaves: a small value can take all memory to write out.
            shown = f"if {_LAST} is not None: print(str({_LAST})[:{_LONGEST_OUTPUT + 1}])"
            value = _Printed()
            await session.feed_run(shown, print_callback=value)
    except monty.MontyError as error:
        return permanent("code_failed", _lines(_explained(error, limits), printed.text))
    return done(_lines(printed.text, value.text) or "It ran, but printed nothing. Use print().")


def _keeping_last_value(code: str) -> str:
    """On the same lines, so that an error's line number holds."""
    code = textwrap.dedent(_FENCE.sub("", code)).strip()
    statements = ast.parse(code, "code").body
    if not (statements and isinstance(last := statements[-1], ast.Expr)):
        return code
    source = code.encode()  # Columns count bytes.
    start = sum(map(len, source.splitlines(keepends=True)[: last.lineno - 1])) + last.col_offset
    return f"{source[:start].decode()}{_LAST} = {source[start:].decode()}"


def _explained(error: Any, limits: Limits) -> str:
    cause = error.exception()
    if isinstance(cause, TimeoutError | MemoryError) or not hasattr(error, "traceback"):
        limit = f"{limits.seconds:g} seconds and {limits.megabytes} MB"
        return f"It was stopped: the sandbox allows {limit}. Do less work."
    said = error.display("type-msg")[:_LONGEST_ERROR]
    lacks = [lack for kind, lack in _LACKS.items() if isinstance(cause, kind)]
    if "in this environment" in said or "name 'input'" in said:
        lacks.append(_NO_WAY_OUT)
    return "\n".join([*(f"Line {at.line}:" for at in error.traceback()[-1:]), said, *lacks])


def _lines(*texts: str) -> str:
    more = f"\n(Cut at {_LONGEST_OUTPUT} characters.)"
    cut = (t[:_LONGEST_OUTPUT].rstrip() + more * (len(t) > _LONGEST_OUTPUT) for t in texts)
    return storable("\n".join(filter(None, cut)))
