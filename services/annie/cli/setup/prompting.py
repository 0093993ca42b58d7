"""Asking. An answer is saved once it has passed its test."""

import os
import sys
from collections.abc import Callable
from typing import Any

import typer
from pydantic import SecretStr

from annie.cli.output import say
from annie.cli.trial_settings import settings_with
from annie.core.errors import AnnieError
from annie.core.home import save_settings
from annie.core.settings import Settings, load_settings, variable_name

Answers = dict[str, Any]


def settle(
    settings: Settings, ask: Callable[[Settings], Answers], test: Callable[[Settings], str]
) -> Settings:
    while answers := ask(settings):
        try:
            candidate = settings_with(settings, answers)
            say(f"  ✓ {test(candidate)}", "green")
        except AnnieError as error:
            say(f"  ✗ {error}", "red")
            continue
        save_settings(
            settings.home, {field: _plain(getattr(candidate, field)) for field in answers}
        )
        settings = load_settings(settings.home)
        for field in answers:
            if (
                getattr(settings, field) != getattr(candidate, field)
                and variable_name(field) in os.environ
            ):
                say(f"  {variable_name(field)} in your environment overrides that.", "yellow")
        break
    return settings


def _plain(value: object) -> object:
    return value.get_secret_value() if isinstance(value, SecretStr) else value


def prompt(question: str, default: str | None = None, *, secret: bool = False) -> str:
    hidden = secret and sys.stdin.isatty()
    answer = typer.prompt(question, default or "", hide_input=hidden, show_default=bool(default))
    return str(answer).strip()
