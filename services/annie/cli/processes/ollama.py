"""Annie's own Ollama: from conda-forge, on loopback, and with its cloud switched off."""

import re
import socket
from contextlib import suppress
from pathlib import Path

import psutil

from annie.cli.output import say
from annie.cli.processes import conda
from annie.core.errors import AnnieError
from annie.core.settings import Settings

# The solver picks the build for CUDA where there is a driver for it.
_PACKAGES = ("ollama >=0.24",)
_MARK = "OLLAMA_OF_ANNIE_HOME"  # Only her Ollama and its children have it.


def program(cache: Path) -> Path:
    return cache / "ollama" / "bin" / "ollama"


def install_ollama(cache: Path) -> None:
    if not conda.is_installed(prefix := program(cache).parents[1]):
        say("Fetching Ollama…")
        conda.install(prefix, _PACKAGES, "Ollama", "give `annie setup` a server of your own")


def port_of(settings: Settings) -> int:
    """It has no password, so it listens on loopback alone."""
    if found := re.fullmatch(r"http://(?:127\.0\.0\.1|localhost):(\d+)/v1", settings.llm_url or ""):
        return int(found[1])
    raise AnnieError(
        "With ANNIE_OWN_OLLAMA on, ANNIE_LLM_URL must be like http://127.0.0.1:11435/v1. "
        "To use another server, turn ANNIE_OWN_OLLAMA off."
    )


def root_url(settings: Settings) -> str:
    return f"http://127.0.0.1:{port_of(settings)}"


def check_port(settings: Settings) -> None:
    try:
        socket.create_server(("127.0.0.1", port_of(settings))).close()
    except OSError as error:
        raise AnnieError(
            f"Her Ollama cannot have port {port_of(settings)}. "
            "Stop what uses it, or put a free port in ANNIE_LLM_URL."
        ) from error


def command(settings: Settings) -> list[str]:
    end_runners(settings.home)
    return [str(program(settings.cache)), "serve"]


def environment(settings: Settings) -> dict[str, str]:
    return {
        _MARK: str(settings.home),
        "HOME": str(program(settings.cache).parents[1]),  # It keeps a key there.
        "OLLAMA_HOST": root_url(settings),
        "OLLAMA_MODELS": str(settings.cache / "models" / "ollama"),
        "OLLAMA_CONTEXT_LENGTH": str(settings.llm_window),
        "OLLAMA_KEEP_ALIVE": "-1",  # Or a reply after a lull would wait for the model to load.
        "OLLAMA_NO_CLOUD": "1",
        "OLLAMA_NOPRUNE": "1",  # It would delete a download that is to be resumed.
        "OLLAMA_ORIGINS": "",
        # Either would write prompts to disk.
        "OLLAMA_DEBUG": "0",
        "OLLAMA_DEBUG_LOG_REQUESTS": "0",
    }


def end_runners(home: Path) -> None:
    """A killed Ollama leaves behind the child that holds the model, and its gigabytes."""
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.environ().get(_MARK) == str(home):
                process.kill()
