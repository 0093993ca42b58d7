"""What a setting may hold, and how people may spell it."""

import os
import re
from datetime import time
from functools import lru_cache
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit
from zoneinfo import available_timezones

import tzlocal
from pydantic import AfterValidator, Field, SecretStr


def url_of(*schemes: str) -> AfterValidator:
    def check(value: str) -> str:
        parts = urlsplit(value)
        if parts.scheme not in schemes or parts.port == 0 or not (parts.netloc or parts.path):
            raise ValueError(f"it must be an address that starts with {schemes[0]}://")
        return value.rstrip("/")

    return AfterValidator(check)


@lru_cache(8)  # Listing the zones walks a folder tree, and settings are read often.
def known_zone(name: str) -> str:
    zones = {zone.lower(): zone for zone in available_timezones()}
    if zone := zones.get(name.lower().replace(" ", "_")):
        return zone
    raise ValueError(f"{name!r} is not a time zone; use a name such as Europe/Lisbon")


def language_code(value: str) -> str:
    code = value.lower().replace("_", "-").partition("-")[0]
    if not (code.isascii() and code.isalpha() and len(code) in (2, 3)):
        raise ValueError(f"{value!r} is not a language code; use one such as en, de or ja")
    return code


def fits_a_url(secret: SecretStr) -> SecretStr:
    if not all(c.isascii() and (c.isalnum() or c in "-_.~+=") for c in secret.get_secret_value()):
        raise ValueError("it may hold only letters, digits and - _ . ~ + =")
    return secret


def fits_a_header(secret: SecretStr) -> SecretStr:
    if not all("!" <= character <= "~" for character in secret.get_secret_value()):
        raise ValueError("it may hold only ASCII letters, digits and punctuation")
    return secret


def list_of(item: str, example: str) -> AfterValidator:
    def check(value: str) -> str:
        items = [part for part in re.split(r"[,;]", "".join(value.lower().split())) if part]
        if not all(re.fullmatch(item, part) for part in items):
            raise ValueError(f"it must be a comma-separated list such as {example}")
        return ",".join(items)

    return AfterValidator(check)


def rising_likenesses(value: str) -> str:
    found = re.fullmatch(",".join([r"\s*(0?\.\d+)\s*"] * 3), value)
    if not (found and float(found[1]) < float(found[2]) <= float(found[3])):
        raise ValueError("it must be three rising numbers below 1, such as 0.25,0.4,0.5")
    return value


def time_of_day(text: str) -> time:
    """Such as "05:30", "5.30", "7" or "6 pm"."""
    found = re.fullmatch(r"(\d\d?)(?:[:.h]?(\d\d))? ?(?:([ap])\.?m\.?)?", text.strip().lower())
    if not found or int(found[1]) > (12 if found[3] else 24) or int(found[2] or 0) > 59:
        raise ValueError(f"{text!r} is not a time of day; use one such as 05:30, or off")
    hour = int(found[1]) % 12 + 12 * (found[3] == "p") if found[3] else int(found[1]) % 24
    return time(hour, int(found[2] or 0))


def times_of_day(count: int) -> AfterValidator:
    def check(value: str) -> str:
        if value.lower() == "off":
            return "off"
        times = re.split(r"(?:(?<!\s)\s+)?(?:[-–]|to)\s*", value)
        if len(times) != count:
            raise ValueError(
                f"it must be {'-'.join(['22:00', '07:00'][-count:])} or the like, or off"
            )
        return "-".join(f"{time_of_day(one):%H:%M}" for one in times)

    return AfterValidator(check)


def coordinates_in(place: str) -> tuple[float, float] | None:
    found = re.fullmatch(r"([-+]?\d+(?:\.\d+)?)[\s,;]+([-+]?\d+(?:\.\d+)?)", place)
    return (float(found[1]), float(found[2])) if found else None


def on_earth(place: str) -> str:
    latitude, longitude = coordinates_in(place) or (0, 0)
    # Coordinates in another form would go out whole, as the name of a town.
    is_misspelt = not coordinates_in(place) and re.search(r"°|\d[.,]\d", place)
    if is_misspelt or abs(latitude) > 90 or abs(longitude) > 180:
        raise ValueError("it must be a town, or a latitude and longitude such as 41.15,-8.61")
    return place


def web_addresses(value: str) -> str:
    addresses = re.split(r",?\s+|,(?=https?://)", value.strip(", ")) if value else []
    if not all(re.match(r"https?://\w", address) for address in addresses):
        raise ValueError("each must be an address that starts with http:// or https://")
    return " ".join(addresses)


def whole_path(value: Path) -> Path:
    """The services and a command do not start in the same folder."""
    path = Path(os.path.expanduser(value))  # noqa: PTH111 (pathlib's raises on an unknown user.)
    if not path.is_absolute():
        raise ValueError("it must be a whole path, such as /mnt/disk/annie or ~/backups")
    return path


def whole_paths(value: str) -> str:
    paths = [os.path.expanduser(part.strip()) for part in value.split(",") if part.strip()]  # noqa: PTH111
    if not all(Path(path).is_absolute() for path in paths):
        raise ValueError("each must be a whole path, such as ~/code/site or /srv/notes")
    return ",".join(paths)


def system_zone() -> str:
    try:
        return known_zone(tzlocal.get_localzone_name() or "UTC")
    except (LookupError, ValueError):
        return "UTC"


def _folder(path: Path) -> Path:
    try:
        return path.expanduser().absolute()
    except RuntimeError:
        raise ValueError("no user has the name after its ~; for your own home, write ~/") from None


Folder = Annotated[Path, AfterValidator(_folder)]
HttpUrl = Annotated[str, url_of("http", "https")]
Key = Annotated[SecretStr, AfterValidator(fits_a_header)]
Port = Annotated[int, Field(ge=1, le=65535)]


def host_names(text: str) -> str:
    """Bare names, also where they were typed with a scheme or a port."""
    names = []
    for entry in text.replace(",", " ").split():
        is_bare_ipv6 = entry.count(":") > 1 and "[" not in entry and "//" not in entry
        address = f"[{entry}]" if is_bare_ipv6 else entry.rpartition("//")[2]
        name = urlsplit(f"//{address}").hostname
        if not name or "*" in name:
            raise ValueError("must be whole host names, with commas between them")
        names.append(name)
    return ",".join(names)
