"""How every setting is read."""

from pydantic_settings import BaseSettings, SettingsConfigDict


class Group(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="ANNIE_",
        defer_build=True,  # Only `Settings` is ever made.
        dotenv_filtering="only_existing",  # Or each line is compared with every field.
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        str_strip_whitespace=True,
        use_attribute_docstrings=True,
    )
