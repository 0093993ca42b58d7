import asyncio
from urllib.parse import parse_qs

import pytest
from fastapi.responses import JSONResponse, Response
from pydantic import ValidationError

from annie.core.settings import Settings
from annie.worker.briefing import weather
from annie.worker.briefing.weather import Hour, outlook, uses_fahrenheit
from tests.support.public_sites import forecast, public_sites, towns


@pytest.mark.parametrize(
    ("wet", "chance", "code", "ending"),
    [
        ((), 0, 0, ", and dry."),
        ((16, 17, 18), 70, 61, ", with rain likely from 15:00 to 18:00."),
        ((7, 8, 9), 40, 3, ", with rain possible until 09:00."),
        ((20, 21, 22), 90, 73, ", with snow likely from 19:00."),
        ((10, 17), 60, 95, ", with thunderstorms likely on and off from 09:00 to 17:00."),
        (range(24), 100, 65, ", with heavy rain likely all day."),
        ((12,), None, 61, ", with rain likely from 11:00 to 12:00."),
    ],
)
def test_the_outlook_says_when_it_will_be_wet(wet, chance, code, ending):
    hours = [Hour(h, h - 7.2, *((chance, code) if h in wet else (10, 1))) for h in range(7, 23)]

    assert outlook(hours, fahrenheit=False) == f"0 to 15°C today{ending}"
    assert outlook(hours, fahrenheit=True).startswith("32 to 59°F today")


def test_a_forecast_that_knows_nothing_of_rain_does_not_say_dry():
    assert outlook([Hour(8, 5, None, None), Hour(9, 5, None, None)], False) == "5°C today."


@pytest.mark.parametrize(
    ("zone", "unit", "expected"),
    [
        ("America/Chicago", "auto", True),
        ("US/Pacific", "auto", True),
        ("America/Indiana/Indianapolis", "auto", True),
        ("America/Toronto", "auto", False),
        ("UTC", "auto", False),
        ("America/Chicago", "celsius", False),
        ("Europe/London", "fahrenheit", True),
    ],
)
def test_units_follow_the_setting_or_the_zone(zone, unit, expected):
    assert uses_fahrenheit(Settings(timezone=zone, temperature_unit=unit)) == expected


@pytest.mark.parametrize("place", ["91,0", "10, 200", "41.1579°N 8.6291°W", "41,1579 -8,6291"])
def test_coordinates_that_cannot_be_read_are_refused_rather_than_sent_as_a_name(place):
    with pytest.raises(ValidationError, match="latitude and longitude"):
        Settings(place=place)


async def test_the_briefing_has_the_weather_only_with_a_place_and_sends_it_coarsely(world):
    site = await public_sites(world)
    site.pages["v1/forecast"] = forecast("2026-03-02", wet_hours=(16, 17))
    site.pages["v1/search"] = towns(
        {"latitude": 44.94, "longitude": -123.03, "country": "United States"},
        {"latitude": 11.6538, "longitude": 78.1554, "country": "India"},
    )
    await world.start("context", "kernel", "worker")

    async def briefing_in(place):
        world.configure(place=place)
        await world.restart("worker")
        text = (await world.routine("briefing"))[0]["text"]
        asked = parse_qs(site.queries[-1])
        return text.splitlines()[-1], asked["latitude"] + asked["longitude"]

    assert "°C" not in (await world.routine("briefing"))[0]["text"]
    assert not site.hits
    line = "19 to 27°C today, with rain likely from 15:00 to 17:00."
    assert await briefing_in("12.97194, 77.59369") == (line, ["13.0", "77.6"])
    assert await briefing_in("Salem, India") == (line, ["11.7", "78.2"])


async def test_weather_that_is_down_slow_or_odd_is_left_out(world, monkeypatch):
    site, released = await public_sites(world), asyncio.Event()

    async def slow():
        await released.wait()

    faults = [
        Response(status_code=503),
        Response("<html>Sign in to the hotel's network</html>"),
        JSONResponse({"hourly": {"time": "soon"}}),
        forecast("2019-01-01"),
        slow,
    ]
    monkeypatch.setattr(weather, "SECONDS", 0.5)
    world.configure(place="13,77")
    await world.start("context", "kernel", "worker")

    for count, site.pages["v1/forecast"] in enumerate(faults, 1):
        briefings = await world.routine("briefing")
        assert len(briefings) == count
        assert not any("°" in one["text"] for one in briefings)
    released.set()
