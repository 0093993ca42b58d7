"""The settings that go with a backup, and how another home takes them up."""

from collections.abc import Mapping
from urllib.parse import urlsplit

from dotenv import dotenv_values
from pydantic import SecretStr

from annie.cli.trial_settings import settings_with
from annie.core.errors import AnnieError
from annie.core.settings import SETTINGS_FILE, Settings, variable_name

_OF_THIS_MACHINE = (
    *("home", "cache", "host", "voice_host", "kernel_port", "context_port", "voice_port"),
    *("kernel_url", "context_url", "voice_url", "backup_folder", "services", "own_ollama"),
)
_TOGETHER = ("llm_url", "llm_model")


def portable_settings(settings: Settings) -> dict[str, str]:
    """What `annie.env` sets, less all that is secret or that belongs to this machine."""
    written = dotenv_values(settings.home / SETTINGS_FILE, encoding="utf-8-sig")
    given = {name.upper(): value for name, value in written.items()}
    return {
        name: value
        for name, field in Settings.model_fields.items()
        if (value := given.get(variable_name(name)))
        and field.repr
        and not isinstance(getattr(settings, name), SecretStr)
        and name not in _OF_THIS_MACHINE
        and not (name.endswith("_url") and _can_hide_a_key(value))
    }


def adoptable(settings: Settings, offered: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """Those that the home has not set and can start with; and the variables of those it cannot."""
    unset = Settings.model_fields.keys() - settings.model_fields_set
    names = [name for name in offered if name in unset]
    pair = [name for name in names if name in _TOGETHER]
    alone = sorted(set(names) - set(pair), key=lambda name: not name.endswith("_url"))
    adopted: dict[str, str] = {}
    refused: list[str] = []
    for group in (pair, *([name] for name in alone)):
        more = adopted | {name: offered[name] for name in group}
        try:
            settings_with(settings, more)
        except AnnieError:  # Such as a cloud model, whose key is in no backup.
            refused += map(variable_name, group)
        else:
            adopted = more
    return adopted, refused


def _can_hide_a_key(url: str) -> bool:
    parts = urlsplit(url)
    return "@" in parts.netloc or bool(parts.query)
