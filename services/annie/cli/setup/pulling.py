"""Having her Ollama download a model."""

import json
import shutil

import httpx
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from annie.cli.output import console, say
from annie.cli.processes import ollama
from annie.cli.processes.lifecycle import bring_up, take_down
from annie.cli.processes.names import OLLAMA
from annie.cli.setup.checks import check_model
from annie.cli.setup.machine import MODELS
from annie.core.errors import AnnieError
from annie.core.settings import Settings, load_settings

_SILENT_SECONDS = 600  # It says nothing while it checks a large file.


def install_model(settings: Settings) -> str:
    """Start her Ollama on these settings, and return what their model says to a greeting."""
    try:
        bring_up(settings, [OLLAMA])
        pull(settings)
        return check_model(settings, "local")
    except BaseException:
        if (before := load_settings(settings.home)).own_ollama:
            bring_up(before, [OLLAMA])
        else:
            take_down(settings.home, [OLLAMA])
        raise


def pull(settings: Settings) -> None:
    """Unless it is already here. One that is cut off goes on from where it was."""
    model, root = settings.llm_model, ollama.root_url(settings)
    try:
        with httpx.Client(base_url=root, timeout=_SILENT_SECONDS, trust_env=False) as http:
            if not http.post("/api/show", json={"model": model}).is_success:
                _check_room(settings)
                say(f"  Fetching {model}…")
                with http.stream("POST", "/api/pull", json={"model": model}) as response:
                    _follow(response, settings)
    except (httpx.HTTPError, ValueError) as error:
        raise AnnieError(f"Ollama broke off. See {settings.home}/logs/ollama.out.") from error


def _check_room(settings: Settings) -> None:
    free = shutil.disk_usage(settings.cache).free / 1e9
    if any(one.name == settings.llm_model and one.download_gb + 1 > free for one in MODELS):
        raise AnnieError(
            f"Only {free:.0f} GB are free in {settings.cache}. Make room, or choose another model."
        )


def _follow(response: httpx.Response, settings: Settings) -> None:
    layers: dict[str, tuple[int, int]] = {}
    columns = (BarColumn(), DownloadColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console, transient=True) as progress:
        bar = progress.add_task("", total=None)
        for news in map(json.loads, filter(None, response.iter_lines())):
            if fault := news.get("error"):
                is_unknown = "does not exist" in fault or "invalid model name" in fault
                raise AnnieError(
                    f"Ollama's library has no model named {settings.llm_model}."
                    if is_unknown
                    else f"Ollama could not fetch it ({fault[:200]}). Try again to resume."
                )
            if news.get("status") == "success":
                return
            if digest := news.get("digest"):
                layers[digest] = news.get("completed", 0), news.get("total", 0)
                done, total = map(sum, zip(*layers.values(), strict=True))
                progress.update(bar, completed=done, total=total)
    raise AnnieError("The download broke off. Try again to resume.")
