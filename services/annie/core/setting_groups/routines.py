"""What she does unasked, when, and how it reaches the owner."""

from datetime import time
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, SecretStr

from annie.core.setting_checks import (
    HttpUrl,
    Key,
    on_earth,
    time_of_day,
    times_of_day,
    web_addresses,
    whole_path,
)
from annie.core.setting_groups.base import Group


class Routines(Group):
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

    @property
    def quiet_times(self) -> tuple[time, time] | None:
        start, _, end = self.quiet_hours.partition("-")
        return (time_of_day(start), time_of_day(end)) if end else None
