"""Trying each language model as a task would use it. No memory is sent."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from annie.cli.doctor.report import Advice, Checks
from annie.cli.doctor.window import check_window
from annie.cli.setup.checks import check_model
from annie.core.errors import AnnieError
from annie.core.settings import Settings
from annie.kernel.models.backends import configured_backends
from annie.kernel.models.protocol import Backend, Message, ModelFailed, Prompt, Reply, ToolSpec
from annie.kernel.models.schema_tools import SchemaTools
from annie.kernel.models.thinking import without_thinking
from annie.kernel.supervision.hooks.replies import with_written_call

_TOOL = ToolSpec(
    "look_up_code",
    "Look up the code of a door.",
    {"type": "object", "properties": {"door": {"type": "string"}}, "required": ["door"]},
)
_ASKING = Prompt(
    "You do not know any door's code. Use the tool to look it up, and then give the code.",
    [Message("user", "Look up the code of the garage door.")],
    [_TOOL],
)
_STRONGER = "Tasks will fail with it: choose a stronger model, with `annie setup`."
_SETTINGS = {
    "local": "ANNIE_LLM_URL, ANNIE_LLM_MODEL and ANNIE_LLM_KEY",
    "nano": "ANNIE_NANO_URL and ANNIE_NANO_MODEL",
    "cloud": "ANNIE_CLOUD_MODEL and ANTHROPIC_API_KEY",
}

Trial = Callable[[Settings, Backend], Awaitable[str]]


def model_checks(settings: Settings) -> Checks:
    silent: set[str] = set()

    def greet(name: str) -> str:
        try:
            return " ".join(check_model(settings, name).split())[:80]
        except ModelFailed as failure:
            silent.add(name)
            raise AnnieError(f"{failure} Run `annie setup`, or check {_SETTINGS[name]}.") from None

    def attempt(name: str, trial: Trial) -> str:
        if name in silent:
            raise Advice("Not tried, since the model does not answer.")
        return asyncio.run(_with_backend(settings, name, trial))

    for name in (backend.name for backend in configured_backends(settings)):
        yield f"{name} model", partial(greet, name)
        if name != "nano":  # Which is given light work.
            yield f"{name} model's tools", partial(attempt, name, _check_tools)
        if name != "cloud":  # Which refuses a long prompt aloud, and charges for it.
            yield f"{name} model's window", partial(attempt, name, check_window)


async def _with_backend(settings: Settings, name: str, trial: Trial) -> str:
    backend = next(one for one in configured_backends(settings) if one.name == name)
    try:
        return await trial(settings, backend)
    finally:
        await backend.close()


async def _check_tools(settings: Settings, backend: Backend) -> str:
    reply = await _ask(backend, _ASKING)
    call = next((call for call in reply.calls if call.tool == _TOOL.name), None)
    if call is None:
        may_be_dropped = backend.name == "local" and settings.llm_tools == "auto"
        if may_be_dropped and (await _ask(SchemaTools(backend, always=True), _ASKING)).calls:
            raise AnnieError(
                "It calls a tool only when held to a schema. Set ANNIE_LLM_TOOLS=schema."
            )
        raise AnnieError(f"It does not call a tool when told to. {_STRONGER}")
    if "door" not in (call.parsed() or {}):
        raise AnnieError(f"It calls a tool with the wrong arguments. {_STRONGER}")
    call, code = replace(call, id=call.id or "call1"), str(1000 + secrets.randbelow(9000))
    turns = [
        Message("assistant", "", (call,)),
        Message("tool", f"The code is {code}.", answers=call),
    ]
    answer = await _ask(backend, replace(_ASKING, messages=[*_ASKING.messages, *turns]))
    if code not in answer.text:
        raise AnnieError(f"It calls a tool, but does not use the result. {_STRONGER}")
    return "it called one, and answered from the result"


async def _ask(backend: Backend, prompt: Prompt) -> Reply:
    reply = await backend.complete(prompt, lambda _: None)
    reply = replace(reply, text=without_thinking(reply.text, finished=True))
    return with_written_call(reply, [_TOOL.name])
