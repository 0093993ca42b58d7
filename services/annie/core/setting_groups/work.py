"""Language models, and the tasks and tools that they drive."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from annie.core.setting_checks import (
    HttpUrl,
    Key,
    list_of,
    whole_paths,
)
from annie.core.setting_groups.base import Group


class Work(Group):
    llm_url: HttpUrl | None = None
    """The base URL of an OpenAI-compatible server, ending in `/v1`."""
    llm_model: str | None = None
    """The model to ask that server for."""
    llm_key: Key | None = None
    """That server's key, if it needs one."""
    llm_window: int = Field(4096, ge=1024)
    """The tokens of context that the server really gives that model. Ollama's default is 4096."""
    own_ollama: bool = False
    """Whether she runs an Ollama of her own, at `ANNIE_LLM_URL`. `annie setup` turns it on."""
    llm_tools: Literal["auto", "schema"] = "auto"
    """`schema` gets tool calls as constrained JSON, for a server that silently drops tools."""
    nano_model: str | None = None
    """A small, fast model for summaries and other light work."""
    nano_url: HttpUrl | None = None
    """That model's server. `ANNIE_LLM_URL` by default."""
    llm_timeout: float = Field(180, gt=0, le=3600)
    """Seconds that a model may stay silent before Annie answers without it."""
    cloud_model: str | None = None
    """The Anthropic model to use. Nothing goes to Anthropic until one is named."""
    anthropic_api_key: Key | None = Field(None, validation_alias="ANTHROPIC_API_KEY")
    """The key for `ANNIE_CLOUD_MODEL`."""
    anthropic_base_url: HttpUrl | None = Field(None, validation_alias="ANTHROPIC_BASE_URL")
    """A gateway to use instead of Anthropic's own address."""
    allow_cloud: bool = False
    """Whether the cloud model may stand in for a local one that is down, and take deep work."""
    auto_route: bool = Field(False, validation_alias="AUTO_ROUTE_ENABLED")
    """Whether the routing rules choose the model. Otherwise their choice is only recorded."""
    cloud_input_price: float = Field(5, ge=0)
    """Dollars for a million tokens sent to the cloud model. Set it to your model's price."""
    cloud_output_price: float = Field(25, ge=0)
    """Dollars for a million tokens that it writes."""
    daily_budget: float = Field(2, ge=0)
    """Dollars a day after which the cloud model is not called."""
    daily_tokens: int | None = Field(None, ge=0)
    """Tokens a day after which no model is called."""
    code_folders: Annotated[str, AfterValidator(whole_paths)] = ""
    """Comma-separated folders that Claude Code may work in. With none, it is never run."""
    code_command: str = "claude"
    """The Claude Code program: its name on the PATH, or its path."""
    code_turns: int = Field(25, ge=1, le=1000)
    """The most turns that one run of Claude Code may take."""
    code_budget: float = Field(1, ge=0.01, le=1000)
    """The most dollars that one run may cost. They count towards `ANNIE_DAILY_BUDGET`."""
    code_seconds: float = Field(600, gt=0)
    """Seconds after which a run is killed."""

    queue_high: int = Field(3, ge=0)
    """How many HIGH tasks may wait."""
    queue_normal: int = Field(5, ge=0)
    """How many NORMAL tasks may wait."""
    queue_low: int = Field(3, ge=0)
    """How many LOW tasks may wait."""
    queue_background: int = Field(5, ge=0)
    """How many BACKGROUND tasks may wait."""
    queue_lift: float = Field(300, gt=0)
    """Seconds of waiting that lift a task by one priority."""
    task_slots: int = Field(1, ge=1, le=16)
    """How many tasks run at once."""
    soft_deadline: float = Field(300, gt=0)
    """Seconds of running after which a task must answer with what it has."""
    hard_deadline: float = Field(900, gt=0)
    """Seconds of running after which a task is ended."""
    agent_rounds: int = Field(3, ge=1, le=30)
    """How many times a sub-agent may ask the model."""
    agent_seconds: float = Field(30, gt=0)
    """Seconds after which a sub-agent gives what it has. A slow model gets more."""
    approval_hours: float = Field(24, gt=0, le=8760)
    """Hours after which a request for approval expires."""
    tool_tiers: Annotated[str, list_of(r"\w+=[0-4]", "delete_note=3")] = ""
    """Raises tools' tiers, as in `delete_note=3,search_web=4`. A tier is never lowered."""
    fetch_allow: Annotated[str, list_of(r"[^/]+:\d{1,5}", "nas.local:8080")] = ""
    """Comma-separated `host:port` exceptions to the ban on fetching private addresses."""
    family_calendars: str = ""
    """Calendars that the family may ask about, as in `school,home/Family`: an account, or one of
    its calendars. By default, none."""
    chromium: str | None = None
    """The Chromium or Chrome to browse with, if it is not on the PATH."""
    searxng_url: HttpUrl | None = None
    """A SearXNG server, with its JSON format on, to search with instead of public engines."""

    @property
    def has_model(self) -> bool:
        return bool(self.llm_model or self.nano_model or self.cloud_model)

    @property
    def code_paths(self) -> list[Path]:
        return [Path(path) for path in self.code_folders.split(",") if path]

    @property
    def fetch_exceptions(self) -> list[str]:
        return self.fetch_allow.split(",")
