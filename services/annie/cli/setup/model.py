"""The question of the language model."""

from annie.cli.output import say
from annie.cli.setup.checks import check_model, served_models
from annie.cli.setup.machine import WINDOW, suited, this_machine
from annie.cli.setup.prompting import Answers, prompt
from annie.cli.setup.pulling import install_model
from annie.core.ports import free_port
from annie.core.settings import Settings

_OLLAMA = "http://127.0.0.1:11434/v1"
_OWN_PORT = 11435  # Beside Ollama's usual one, which the owner may use.


def ask_model(settings: Settings) -> Answers:
    current = settings.llm_model or settings.cloud_model or "none"
    say(f"\nAnnie answers by quoting. A model adds phrasing and conversation. Now: {current}.")
    say("  install    She runs an Ollama of her own, with a model that suits this machine.")
    say("  local      You already run Ollama, or another OpenAI-compatible server.")
    match prompt("Model: install, local, anthropic or none").lower():
        case "":
            return {}
        case "install":
            return _ask_own_model(settings)
        case "local":
            url = prompt(
                "Address of Ollama or another OpenAI-compatible server", settings.llm_url or _OLLAMA
            )
            is_same = url.rstrip("/") == settings.llm_url
            # A key is never sent to another server than the one that it was given for.
            saved = settings.llm_key.get_secret_value() if is_same and settings.llm_key else None
            key = prompt("Its key, if it needs one", secret=True) or saved
            if models := served_models(url.rstrip("/"), key):
                say(f"  It has: {', '.join(models[:20])}")
            model = prompt("Model name", next(iter(models), settings.llm_model))
            kept = {} if is_same else _without_ollama(settings)
            return {"llm_url": url, "llm_key": key, "llm_model": model or None} | kept
        case "anthropic":
            say("Your messages, and the memories that answer them, will be sent to Anthropic.")
            secret = prompt("API key", secret=True) or settings.anthropic_api_key
            model = prompt("Model name", settings.cloud_model or "claude-haiku-4-5")
            return {
                "anthropic_api_key": secret,
                "cloud_model": model,
                "llm_url": None,
                "llm_model": None,
            } | _without_ollama(settings)
        case "none":
            unset = dict.fromkeys(("llm_url", "llm_model", "llm_key", "cloud_model", "nano_model"))
            return unset | _without_ollama(settings)
        case _:
            return ask_model(settings)


def _ask_own_model(settings: Settings) -> Answers:
    machine = this_machine()
    say(f"  This machine has {machine}.")
    if best := suited(machine):
        say(f"  {best[0].name} suits it, and is a download of {best[0].download_gb:g} GB.")
    else:
        say("  That is too little for any model that she knows. Name one, or press Enter.")
    current = settings.llm_model if settings.own_ollama else None
    name = prompt("Model, from Ollama's library", current or (best[0].name if best else None))
    if not name:
        return {}
    url = settings.llm_url if settings.own_ollama else f"http://127.0.0.1:{free_port(_OWN_PORT)}/v1"
    window = best[1] if best and best[0].name == name else WINDOW
    return {
        "own_ollama": True,
        "llm_url": url,
        "llm_model": name,
        "llm_key": None,
        "llm_window": settings.llm_window if name == current else window,
    }


def _without_ollama(settings: Settings) -> Answers:
    """Another server would not give the window that hers did."""
    usual = Settings.model_fields["llm_window"].default
    return {"own_ollama": False, "llm_window": usual} if settings.own_ollama else {}


def try_model(settings: Settings) -> str:
    if not (settings.llm_url or settings.cloud_model):
        return "No language model will be used."
    if settings.own_ollama:
        return f"The model says: {install_model(settings)[:80]}"
    return f"The model says: {check_model(settings, 'local' if settings.llm_url else 'cloud')[:80]}"
