"""Every setting, read from the environment and then from `annie.env` in the home."""

import os
from datetime import time, timedelta
from pathlib import Path
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

import platformdirs
from pydantic import AfterValidator, Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from annie.core.errors import AnnieError, cause_of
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
    on_earth,
    rising_likenesses,
    system_zone,
    time_of_day,
    times_of_day,
    url_of,
    web_addresses,
    whole_path,
    whole_paths,
)

SETTINGS_FILE = "annie.env"
UNNAMED_OWNER = "you"

_SERVICE = "context|kernel|worker|voice|telegram|none"
_BOLT_SCHEMES = [base + tls for base in ("bolt", "neo4j") for tls in ("", "+s", "+ssc")]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="ANNIE_",
        dotenv_filtering="only_existing",  # Or each line is compared with every field.
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        str_strip_whitespace=True,
        use_attribute_docstrings=True,
    )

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

    embedding_model: str = "Xenova/all-MiniLM-L6-v2"
    """The model that search embeds with. Any but the default needs the `embeddings` extra."""
    reranker_model: str | None = None
    """A cross-encoder that reorders the best results. Needs the `embeddings` extra."""
    omi_stt_replies: bool = True
    """Whether custom transcription sends the phone its words, which it passes to Omi's cloud."""
    omi_api_key: Key | None = None
    """A key for Omi's Developer API, to backfill conversations."""
    omi_api_url: HttpUrl = "https://api.omi.me"
    """The root of Omi's Developer API."""
    whisper_model: str = "openai/whisper-base"
    """The speech model: a Whisper repository on Hugging Face, or a folder that holds one."""
    speaker_model: str = "Wespeaker/wespeaker-voxceleb-resnet34-LM/voxceleb_resnet34_LM.onnx"
    """What tells voices apart: an `.onnx` file on Hugging Face or on disk, its folder, or `off`."""
    speaker_thresholds: Annotated[str, AfterValidator(rising_likenesses)] | None = None
    """The likeness of another voice, the same voice and the owner's, as in `0.25,0.4,0.5`."""
    keep_audio_days: int = Field(0, ge=0, le=365)
    """For how many days the sound of each turn is kept; 0 for not at all."""
    piper_voice: str | None = None
    """Her voice: one of Piper's, such as `de_DE-thorsten-medium`, or a file. English if unset."""
    kokoro_model: Folder | None = None
    """Kokoro's `.onnx` file, to speak with it instead of Piper. Needs the `kokoro` extra."""
    kokoro_voices: Folder | None = None
    """Kokoro's file of voices. `voices-v1.0.bin` beside the model by default."""
    kokoro_voice: str = "af_heart"
    """Which of those voices is hers. Its first letter says its language."""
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

    quiet_hours: Annotated[str, times_of_day(2)] = "22:00-07:00"
    """When she sends nothing unprompted but what always passes, or `off`."""
    daily_messages: int = Field(4, ge=0)
    """How many nudges and other unasked-for messages she may send in a day."""
    cooldown_minutes: int = Field(90, ge=0)
    """The least time between two of those."""
    heartbeat_minutes: int = Field(30, ge=0, le=1440)
    """How often she looks for something worth a nudge; 0 for never."""
    briefing_time: Annotated[str, times_of_day(1)] = "05:30"
    """When the morning briefing is delivered, silently, or `off`."""
    reflection_time: Annotated[str, times_of_day(1)] = "18:00"
    """When the evening reflection is written, or `off`."""
    digest_time: Annotated[str, times_of_day(1)] = "08:00"
    """When the digest of new mail is sent, or `off`."""
    digest_spoken: bool = False
    """Whether that digest also comes as a voice note."""
    inner_life: bool = True
    """Whether she thinks, feels, keeps a journal, reads your mood and reviews her day."""
    spontaneous: bool = True
    """Whether she may write to you for no reason but her own."""
    daily_thoughts: Annotated[int, Field(ge=0, le=200)] = 24
    """The most private thoughts that she has in a day."""
    review_time: Annotated[str, times_of_day(1)] = "20:30"
    """When she reviews her day, and may propose a change to herself, or `off`."""
    journal_time: Annotated[str, times_of_day(1)] = "23:00"
    """When she copies the day's significant conversations into her journal, or `off`."""
    awakening_time: Annotated[str, times_of_day(1)] = "07:00"
    """When she wakes by reading her journal, or `off`."""
    guesses: bool = False
    """Whether she may guess at your values and blind spots. She never volunteers a guess."""
    upkeep_time: Annotated[str, times_of_day(1)] = "03:00"
    """When she checks and repairs her stores and makes the nightly backup, or `off`."""
    nightly_backup: bool = True
    """Whether the upkeep makes a backup, and once a month tries to restore it."""
    backup_folder: Annotated[Path, AfterValidator(whole_path)] | None = None
    """Where those go: a folder that exists, best on another disk. `~/.annie-backups` by default."""
    backup_passphrase: SecretStr | None = None
    """Encrypts her backups. Set it with `annie backups passphrase`, and keep a copy elsewhere."""
    backup_days: int = Field(7, ge=1, le=1000)
    """How many daily backups are kept."""
    backup_weeks: int = Field(4, ge=0, le=1000)
    """How many weekly ones."""
    backup_months: int = Field(6, ge=0, le=1000)
    """How many monthly ones."""
    backup_speed: float = Field(20, ge=0.1)
    """The most megabytes a second that the nightly backup copies."""
    backups_forget: bool = True
    """Whether, after a forgetting, the next nightly backup replaces all her earlier ones."""
    wonder: bool = True
    """Whether the Daily Wonder follows the briefing. It is fetched from public sites."""
    comic: bool = True
    """Whether the Daily Comic follows the briefing. It needs a model."""
    place: Annotated[str, Field(max_length=200), AfterValidator(on_earth)] | None = None
    """Where the briefing's weather is for: a town (`Porto, Portugal`) or `latitude,longitude`."""
    temperature_unit: Literal["auto", "celsius", "fahrenheit"] = "auto"
    """`auto` goes by the country of the time zone."""
    feeds: Annotated[str, AfterValidator(web_addresses)] = Field("", repr=False)
    """RSS or Atom addresses that she follows, separated by spaces or commas."""
    moltbook: bool = False
    """Whether she reads the Moltbook agents' forum at night. She can never post to it."""
    moltbook_url: HttpUrl = "https://www.moltbook.com"
    """The root of that forum."""
    moltbook_key: Key | None = None
    """An agent's key, if the forum asks for one. It is sent to no other host."""
    weather_url: HttpUrl = "https://api.open-meteo.com"
    """The root of Open-Meteo's forecasts."""
    geocoding_url: HttpUrl = "https://geocoding-api.open-meteo.com"
    """The root of Open-Meteo's search for towns."""
    wikipedia_url: HttpUrl = "https://en.wikipedia.org"
    """The root of the Wikipedia that On This Day comes from."""
    nasa_url: HttpUrl = "https://science.nasa.gov"
    """The root of the site of NASA's picture of the day."""
    arxiv_url: HttpUrl = "https://rss.arxiv.org"
    """The root of arXiv's feeds."""
    alarm_alerts: bool = True
    """Whether she alerts when she hears a smoke alarm. This is no safety device, and can miss."""
    cry_alerts: bool = False
    """Whether she alerts on hearing a sustained cry. This is no safety device or baby monitor."""
    notify_urls: SecretStr | None = None
    """Apprise addresses, separated by spaces, that get a copy of what she says unprompted."""

    telegram_token: Key | None = None
    """The bot's token, from @BotFather."""
    telegram_owner: int | None = None
    """The owner's Telegram user id. Set by pairing."""
    telegram_url: HttpUrl = "https://api.telegram.org"
    """The root of the Bot API server, without `/bot`."""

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

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def has_model(self) -> bool:
        return bool(self.llm_model or self.nano_model or self.cloud_model)

    @property
    def code_paths(self) -> list[Path]:
        return [Path(path) for path in self.code_folders.split(",") if path]

    @property
    def quiet_times(self) -> tuple[time, time] | None:
        start, _, end = self.quiet_hours.partition("-")
        return (time_of_day(start), time_of_day(end)) if end else None

    @property
    def gap(self) -> timedelta:
        return timedelta(seconds=self.conversation_gap)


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
