"""Whether a model reads as much as `ANNIE_LLM_WINDOW` says. Some servers cut a prompt silently."""

import secrets
from contextlib import suppress
from itertools import cycle, islice

import httpx

from annie.cli.doctor.report import Advice
from annie.core.errors import AnnieError
from annie.core.settings import Settings
from annie.kernel.models.protocol import Backend, Message, ModelFailed, Prompt

# Each is one token to every common tokeniser, and can be no less.
_WORDS = ("the", "and", "one", "day", "was", "long", "for", "all")
_ROOM_FOR_THE_REST = 200
_REPLY_TOKENS = 40
_LEAST_REAL_COUNT = 200
_LEAST_WINDOW = 1024


async def check_window(settings: Settings, backend: Backend) -> str:
    """The model must have just answered, so that its server has it loaded."""
    given = await _stated_by_ollama(settings, backend)
    if given is None:
        return await probe_window(settings, backend)
    if given < settings.llm_window:
        raise AnnieError(
            f"Ollama gives it {given:,} tokens, and cuts a longer prompt without a word. "
            + _mend(settings, given)
        )
    return f"Ollama gives it {given:,} tokens, and she uses {settings.llm_window:,}"


async def _stated_by_ollama(settings: Settings, backend: Backend) -> int | None:
    """Which spares a processor the minutes that it takes to read a full window."""
    url = (backend.name == "nano" and settings.nano_url) or settings.llm_url or ""
    with suppress(httpx.HTTPError, ValueError, LookupError, TypeError):
        async with httpx.AsyncClient(timeout=5) as http:
            loaded = (await http.get(f"{url.removesuffix('/v1')}/api/ps")).json()["models"]
        for model in loaded:
            if model["name"].lower() in (backend.model.lower(), f"{backend.model.lower()}:latest"):
                return int(model["context_length"])
    return None


async def probe_window(settings: Settings, backend: Backend) -> str:
    """Fill the window, and see how much of it the server counted."""
    length, code = settings.llm_window - _ROOM_FOR_THE_REST, str(1000 + secrets.randbelow(9000))
    filling = " ".join(islice(cycle(_WORDS), length))
    text = f"The code is {code}.\n{filling}\nWhat is the code? Give only the number."
    prompt = Prompt("Answer briefly.", [Message("user", text)], max_tokens=_REPLY_TOKENS)
    try:
        reply = await backend.complete(prompt, lambda _: None)
    except ModelFailed as failure:
        if failure.cause == "timeout":
            raise Advice(
                f"It did not read {length:,} tokens within {settings.llm_timeout:g} s. "
                "Lower ANNIE_LLM_WINDOW, or raise ANNIE_LLM_TIMEOUT."
            ) from None
        cause = "Its window is smaller." if failure.cause == "too_long" else failure
        raise AnnieError(
            f"A prompt of {length:,} tokens failed. {cause} {_mend(settings, None)}"
        ) from None
    counted = reply.input_tokens
    is_counted = counted >= _LEAST_REAL_COUNT
    if counted >= length if is_counted else code in reply.text:
        return f"it read all of {length:,} tokens"
    found = f"it read only {counted:,}" if is_counted else "it lost the beginning"
    raise AnnieError(
        f"Of {length:,} tokens {found}, and its server did not say so. "
        + _mend(settings, counted if is_counted else None)
    )


def _mend(settings: Settings, given: int | None) -> str:
    lower = f"set ANNIE_LLM_WINDOW={given}" if (given or 0) >= _LEAST_WINDOW else None
    if settings.own_ollama:  # It was started with that window, so the model can take no more.
        return f"Run `annie up`; if that does not help, {lower or 'choose another model'}."
    return (
        f"Start the server with a window of {settings.llm_window} (for Ollama, "
        f"OLLAMA_CONTEXT_LENGTH={settings.llm_window}), or {lower or 'lower ANNIE_LLM_WINDOW'}."
    )
