"""The day's weather in one sentence, from Open-Meteo."""

import asyncio
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urlencode

from babel.core import get_global
from pydantic import BaseModel, Field, NaiveDatetime, ValidationError

from annie.core.creatures import Creature
from annie.core.fetching.download import Downloader, Unfetched
from annie.core.setting_checks import coordinates_in
from annie.core.settings import Settings
from annie.core.words import fold
from annie.worker.routines.occasion import Occasion

SECONDS = 4.0
_DAYTIME = range(7, 23)
_POSSIBLE, _LIKELY = 35, 60
_FAHRENHEIT_COUNTRIES = frozenset({"US", "PR", "GU", "VI", "AS", "MP", "BS", "BZ", "KY", "LR"})
# WMO weather codes, the gravest first.
_FALLS = {
    "thunderstorms": {95, 96, 99},
    "freezing rain": {56, 57, 66, 67},
    "snow": {71, 73, 75, 77, 85, 86},
    "heavy rain": {65, 82},
    "rain": {51, 53, 55, 61, 63, 80, 81},
}


@dataclass(frozen=True)
class Hour:
    ends: int
    celsius: float
    chance: float | None
    """Of rain or snow, in percent. Not every forecast has it."""
    code: int | None

    @property
    def wetness(self) -> float:
        if self.chance is not None:
            return self.chance
        return _LIKELY if any(self.code in codes for codes in _FALLS.values()) else 0


class _Town(BaseModel):
    latitude: float
    longitude: float
    timezone: str = ""
    country: str = ""
    country_code: str = ""
    admin1: str = ""


class _Towns(BaseModel):
    results: list[_Town] = Field(min_length=1)


class _Hourly(BaseModel):
    time: list[NaiveDatetime]
    temperature_2m: list[float | None]
    precipitation_probability: list[float | None]
    weather_code: list[int | None]


class _Forecast(BaseModel):
    hourly: _Hourly


async def weather(occasion: Occasion) -> str | None:
    settings = occasion.settings
    if not settings.place:
        return None
    web = Downloader(settings.fetch_exceptions)
    try:
        with occasion.audit.working(Creature.MAGPIE):
            async with asyncio.timeout(SECONDS):
                place = coordinates_in(settings.place) or await _find(settings.place, settings, web)
                hours = await _hours_to_come(place, occasion.now, settings, web)
    except (Unfetched, TimeoutError, ValidationError) as error:
        occasion.leave_out("weather", error)
        return None
    return outlook(hours, uses_fahrenheit(settings))


def outlook(hours: list[Hour], fahrenheit: bool) -> str | None:
    if len(hours) < 2:
        return None
    degrees = [round(hour.celsius * 1.8 + 32 if fahrenheit else hour.celsius) for hour in hours]
    low, high, unit = min(degrees), max(degrees), "°F" if fahrenheit else "°C"
    span = f"{low} to {high}{unit}" if low < high else f"{low}{unit}"
    wettest = max(hour.wetness for hour in hours)
    if wettest < _POSSIBLE:
        is_known = any(hour.chance is not None or hour.code is not None for hour in hours)
        return f"{span} today{', and dry' * is_known}."
    threshold, odds = (_LIKELY, "likely") if wettest >= _LIKELY else (_POSSIBLE, "possible")
    wet = [hour for hour in hours if hour.wetness >= threshold]
    codes = {hour.code for hour in wet}
    fall = next((name for name, its in _FALLS.items() if codes & its), "rain")
    return f"{span} today, with {fall} {odds} {_when(wet, hours)}."


def uses_fahrenheit(settings: Settings) -> bool:
    if settings.temperature_unit != "auto":
        return settings.temperature_unit == "fahrenheit"
    zone = get_global("zone_aliases").get(settings.timezone, settings.timezone)
    return get_global("zone_territories").get(zone) in _FAHRENHEIT_COUNTRIES


def _when(wet: list[Hour], hours: list[Hour]) -> str:
    start, end = wet[0].ends - 1, wet[-1].ends
    manner = "on and off " * (end - start - len(wet) > 1)
    match wet[0] == hours[0], wet[-1] == hours[-1]:
        case True, True:
            return f"{manner}all day"
        case True, False:
            return f"{manner}until {end:02}:00"
        case False, True:
            return f"{manner}from {start:02}:00"
        case _:
            return f"{manner}from {start:02}:00 to {end:02}:00"


async def _find(place: str, settings: Settings, web: Downloader) -> tuple[float, float]:
    """The search takes a bare name, so "Portland, Maine" is narrowed down here."""
    name, *regions = (part.strip() for part in place.split(","))
    query = urlencode({"name": name, "count": 20})
    found = await web.whole(f"{settings.geocoding_url}/v1/search?{query}")

    def fit(town: _Town) -> tuple[int, bool]:
        its = {fold(part) for part in (town.country, town.country_code, town.admin1)}
        return sum(fold(region) in its for region in regions), town.timezone == settings.timezone

    town = max(_Towns.model_validate_json(found).results, key=fit)
    return town.latitude, town.longitude


async def _hours_to_come(
    place: tuple[float, float], now: datetime, settings: Settings, web: Downloader
) -> list[Hour]:
    query = {
        "latitude": f"{place[0]:.1f}",  # To about 10 km: a town, not a house.
        "longitude": f"{place[1]:.1f}",
        "hourly": "temperature_2m,precipitation_probability,weather_code",
        "timezone": settings.timezone,
        "start_date": now.date(),
        "end_date": now.date(),
    }
    found = await web.whole(f"{settings.weather_url}/v1/forecast?{urlencode(query)}")
    hourly = _Forecast.model_validate_json(found).hourly
    columns = hourly.temperature_2m, hourly.precipitation_probability, hourly.weather_code
    return [
        Hour(at.hour, celsius, chance, code)
        for at, celsius, chance, code in zip(hourly.time, *columns, strict=False)
        if at.date() == now.date() and at.hour > now.hour and at.hour in _DAYTIME
        if celsius is not None and -90 < celsius < 60
    ]
