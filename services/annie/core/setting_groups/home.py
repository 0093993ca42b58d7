"""Whose home it is, and where its services and servers are."""

from datetime import timedelta
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo

import platformdirs
from pydantic import AfterValidator, Field, SecretStr

from annie.core.listening.schedule import checked_schedule
from annie.core.setting_checks import (
    Folder,
    HttpUrl,
    Key,
    Port,
    fits_a_url,
    host_names,
    known_zone,
    language_code,
    list_of,
    system_zone,
    url_of,
)
from annie.core.setting_groups.base import Group

UNNAMED_OWNER = "you"

_SERVICE = "context|kernel|worker|voice|telegram|none"
_BOLT_SCHEMES = [base + tls for base in ("bolt", "neo4j") for tls in ("", "+s", "+ssc")]


class Home(Group):
    home: Folder = Path("~/.annie")
    """The folder that holds all data. Read from the environment only."""
    cache: Folder = Field(default_factory=lambda: platformdirs.user_cache_path("annie"))
    """Where downloads go; all homes share it. The system's cache folder by default."""
    token: Key = SecretStr("")
    """The bearer token of the HTTP API. Made on first run."""
    omi_secret: Annotated[SecretStr, AfterValidator(fits_a_url)] = SecretStr("")
    """The secret in the pendant's webhook addresses. Made on first run."""

    owner: str = Field(UNNAMED_OWNER, min_length=1, max_length=200)
    """The owner's name."""
    timezone: Annotated[str, AfterValidator(known_zone)] = Field(default_factory=system_zone)
    """The owner's time zone, such as `Europe/Lisbon`. The system's by default."""
    language: Annotated[str, AfterValidator(language_code)] = "en"
    """The language that is spoken, for transcription and word stems."""
    conversation_gap: int = Field(120, ge=5, le=14_400)
    """Seconds of silence that end a conversation."""
    listening_schedule: Annotated[str, AfterValidator(checked_schedule)] = ""
    """Levels by the clock, as in `mon-fri 09:00-17:00 background; 23:00-06:30 paused`."""
    research_thoughts: bool = False
    """Whether a thought said aloud ("I should compare…") may start read-only research."""

    host: str = "127.0.0.1"
    """The address that the services listen on."""
    voice_host: str | None = None
    """The address that voice alone listens on, to open it to the LAN. `ANNIE_HOST` by default."""
    kernel_port: Port = 7860
    """The port of chat, tasks and the dashboard."""
    context_port: Port = 8100
    """The port of memory."""
    voice_port: Port = 7861
    """The port of the pendant's routes."""
    services: Annotated[str, list_of(_SERVICE, "voice,worker, or none")] = ""
    """What this home starts, as in `voice,worker`, or `none`. By default, all not elsewhere."""
    kernel_url: HttpUrl | None = None
    """Where the kernel is, when it runs on another machine."""
    context_url: HttpUrl | None = None
    """Where context is, when it runs on another machine."""
    voice_url: HttpUrl | None = None
    """Where voice is, when it runs on another machine."""
    public_url: HttpUrl | None = None
    """The address of the tunnel that Omi's cloud posts to."""
    allowed_hosts: Annotated[str, AfterValidator(host_names)] = ""
    """Names besides loopback that the dashboard answers to, with commas between them."""
    dashboard_url: HttpUrl | None = None
    """Where browsers reach the dashboard, if through a proxy. Sign-in links lead there."""
    database_url: Annotated[str, url_of("postgresql", "postgres")] | None = Field(None, repr=False)
    """A Postgres database to use instead of the private server."""
    redis_url: Annotated[str, url_of("redis", "rediss", "unix")] | None = Field(None, repr=False)
    """A Redis database to use instead of the private server."""
    neo4j_url: Annotated[str, url_of(*_BOLT_SCHEMES)] | None = Field(None, repr=False)
    """A Neo4j database to mirror the graph to, as `bolt://USER:PASSWORD@HOST:7687/DATABASE`."""

    @property
    def owner_name(self) -> str | None:
        """None until the owner has given one."""
        return None if self.owner == UNNAMED_OWNER else self.owner

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def gap(self) -> timedelta:
        return timedelta(seconds=self.conversation_gap)
