"""Every setting, read from the environment and then from `annie.env` in the home."""

import os
from pathlib import Path
from typing import Self

from pydantic import ValidationError, model_validator

from annie.core.errors import AnnieError, cause_of
from annie.core.setting_groups.home import UNNAMED_OWNER as UNNAMED_OWNER
from annie.core.setting_groups.home import Home
from annie.core.setting_groups.routines import Routines
from annie.core.setting_groups.senses import Senses
from annie.core.setting_groups.work import Work

SETTINGS_FILE = "annie.env"


class Settings(Routines, Work, Senses, Home):  # The fields of the last are listed first.
    @model_validator(mode="after")
    def _check_pairs(self) -> Self:
        if bool(self.llm_url) != bool(self.llm_model):
            raise ValueError("ANNIE_LLM_URL and ANNIE_LLM_MODEL go together: set both or neither")
        if self.nano_model and not (self.nano_url or self.llm_url):
            raise ValueError("ANNIE_NANO_MODEL needs ANNIE_NANO_URL or ANNIE_LLM_URL")
        if self.cloud_model and not self.anthropic_api_key:
            raise ValueError("ANNIE_CLOUD_MODEL needs ANTHROPIC_API_KEY")
        if len({self.kernel_port, self.context_port, self.voice_port}) < 3:
            raise ValueError(
                "ANNIE_KERNEL_PORT, ANNIE_CONTEXT_PORT and ANNIE_VOICE_PORT must all differ"
            )
        return self


def variable_name(field: str) -> str:
    alias = (
        Settings.model_fields[field].validation_alias if field in Settings.model_fields else field
    )
    return alias if isinstance(alias, str) else f"ANNIE_{field.upper()}"


def default_home() -> Path:
    return Path(os.environ.get("ANNIE_HOME") or "~/.annie").expanduser().absolute()


def describe_fault(error: ValidationError) -> str:
    """Name the first bad setting without repeating its value, which may be a secret."""
    fault = error.errors()[0]
    cause = cause_of(fault)
    if not fault["loc"]:
        return cause
    return f"{variable_name(str(fault['loc'][0]))} is not valid: {cause[0].lower()}{cause[1:]}"


def load_settings(home: Path | None = None) -> Settings:
    home = home or default_home()
    file = home / SETTINGS_FILE
    try:
        return Settings(home=home, _env_file=file)
    except ValidationError as error:
        raise AnnieError(
            f"{describe_fault(error)}. Correct it in the environment or in {file}."
        ) from None
    except UnicodeDecodeError:
        raise AnnieError(f"{file} is not UTF-8 text. Save it again as UTF-8.") from None
