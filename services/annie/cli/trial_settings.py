"""The settings as they would be, before a change is saved."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from annie.core.errors import AnnieError
from annie.core.settings import SETTINGS_FILE, Settings, describe_fault


def settings_with(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    given = {
        str(Settings.model_fields[field].validation_alias or field): value
        for field, value in changes.items()
    }
    try:
        return Settings(home=settings.home, _env_file=settings.home / SETTINGS_FILE, **given)
    except ValidationError as error:
        raise AnnieError(f"{describe_fault(error)}.") from None
