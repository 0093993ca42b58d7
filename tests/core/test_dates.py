"""Invented phrases, said on Wednesday 4 March 2026 at 10:00 in London unless stated."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annie.core.dates import find_when, find_whens, without_when
from annie.core.dates.periods import named_period

LONDON = ZoneInfo("Europe/London")
NOW = datetime(2026, 3, 4, 10, tzinfo=LONDON)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("by Friday", "2026-03-06"),
        ("on wednesday", "2026-03-11"),
        ("this Wednesday", "2026-03-04"),
        ("next Friday", "2026-03-13"),
        ("Tuesday next week", "2026-03-10"),
        ("next week on Thursday", "2026-03-12"),
        ("a week on Friday", "2026-03-13"),
        ("two weeks from tomorrow", "2026-03-19"),
        ("day after tomorrow", "2026-03-06"),
        ("by end of day", "2026-03-04"),
        ("by end of day Friday", "2026-03-06"),
        ("the twenty fourth", "2026-03-24"),
        ("on the 2nd", "2026-04-02"),
        ("Friday the 13th", "2026-03-13"),
        ("3 March", "2027-03-03"),
        ("by April twenty-first", "2026-04-21"),
        ("the first of May", "2026-05-01"),
        ("Sept. 9, 2027", "2027-09-09"),
        ("29 February", "2028-02-29"),
        ("2026-07-01", "2026-07-01"),
        ("by 5/4", "2026-04-05"),
        ("next week", "2026-03-15"),
        ("early next week", "2026-03-10"),
        ("by the end of the week", "2026-03-06"),
        ("this weekend", "2026-03-08"),
        ("before the weekend", "2026-03-06"),
        ("end of the month", "2026-03-31"),
        ("mid-April", "2026-04-15"),
        ("in June", "2026-06-30"),
        ("end of the quarter", "2026-03-31"),
        ("next year", "2027-12-31"),
        ("in a couple of days", "2026-03-06"),
        ("in a fortnight", "2026-03-18"),
        ("within three working days", "2026-03-09"),
        ("in two months' time", "2026-05-04"),
        ("the first Monday of the month", "2026-04-06"),
        ("the last Friday in May", "2026-05-29"),
        ("three days before April 2nd", "2026-03-30"),
        ("Thursday 19/03", "2026-03-19"),
        ("23/Sep/2027", "2027-09-23"),
        ("the 15th day of next month", "2026-04-15"),
        ("before Christmas", "2026-12-25"),
    ],
)
def test_a_day_alone_is_the_end_of_it(text: str, day: str) -> None:
    when = find_when(text, NOW)
    assert when
    assert (f"{when.at:%F %T}", when.all_day) == (f"{day} 23:59:59", True)
    assert without_when(text, when) == ""


@pytest.mark.parametrize(
    ("text", "at", "names_day", "roughly"),
    [
        ("at 7", "03-04 19:00", False, False),
        ("at eleven", "03-04 11:00", False, False),
        ("at twelve", "03-04 12:00", False, False),
        ("at 9am", "03-05 09:00", False, False),
        ("at 06:30", "03-05 06:30", False, False),
        ("at 5.45 p.m.", "03-04 17:45", False, False),
        ("half past five", "03-04 17:30", False, False),
        ("half six", "03-04 18:30", False, False),
        ("a quarter to one", "03-04 12:45", False, False),
        ("at ten to four", "03-04 15:50", False, False),
        ("five fifteen", "03-04 17:15", False, False),
        ("at six oh five", "03-04 18:05", False, False),
        ("at seven forty five am", "03-05 07:45", False, False),
        ("20 min past eight in the evening", "03-04 20:20", False, False),
        ("sixish", "03-04 18:00", False, False),
        ("at noon", "03-04 12:00", False, False),
        ("at midnight", "03-05 00:00", False, False),
        ("at six in the morning", "03-05 06:00", False, False),
        ("in two minutes", "03-04 10:02", False, False),
        ("in half an hour", "03-04 10:30", False, False),
        ("in an hour and a half", "03-04 11:30", False, False),
        ("in three quarters of an hour", "03-04 10:45", False, False),
        ("in 2 hours 15 minutes", "03-04 12:15", False, False),
        ("tomorrow at 3", "03-05 15:00", True, False),
        ("at 8 on Saturday", "03-07 08:00", True, False),
        ("Saturday evening at 8", "03-07 20:00", True, False),
        ("Wednesday at 4pm", "03-04 16:00", True, False),
        ("tonight at 1", "03-05 01:00", True, False),
        ("today at 9am", "03-04 09:00", True, False),
        ("March 9 at 10:15", "03-09 10:15", True, False),
        ("2026-03-09T07:30", "03-09 07:30", True, False),
        ("2026-03-09T07:30:00+02:00", "03-09 05:30", True, False),
        ("tonight", "03-04 20:00", True, True),
        ("this morning", "03-04 12:00", True, True),
        ("first thing Monday", "03-09 08:00", True, True),
        ("first thing tomorrow morning", "03-05 08:00", True, True),
        ("tomorrow afternoon", "03-05 15:00", True, True),
        ("in the morning", "03-05 09:00", False, True),
        ("after lunch", "03-04 14:00", False, True),
    ],
)
def test_a_time_of_day(text: str, at: str, names_day: bool, roughly: bool) -> None:
    when = find_when(text, NOW)
    assert when
    assert (f"{when.at:%m-%d %H:%M}", when.names_day, when.roughly) == (at, names_day, roughly)
    assert not when.all_day
    assert without_when(text, when) == ""


@pytest.mark.parametrize(
    "text",
    [
        "I may march on",
        "the second option",
        "the first thing to do",
        "at one point",
        "up by two points",
        "at 12 Elm Street",
        "five to ten people",
        "it costs $5.30",
        "good morning",
        "we sat in the sun",
        "last Friday",
        "30 February",
        "at 25:61",
        "add 1/2 a cup",
        "in 9999 years",
        "",
    ],
)
def test_words_that_name_no_coming_time(text: str) -> None:
    assert find_when(text, NOW) is None


def test_a_day_and_a_time_said_apart_are_one() -> None:
    text = "Tomorrow, ring the vet at half past two."
    when = find_when(text, NOW)
    assert when
    assert when.at == datetime(2026, 3, 5, 14, 30, tzinfo=LONDON)
    assert without_when(text, when) == "ring the vet."


def test_all_are_found_in_order() -> None:
    text = "Not on Thursday but by Monday at 9."
    assert [text[w.start : w.end] for w in find_whens(text, NOW)] == [
        "on Thursday",
        "by Monday at 9",
    ]


@pytest.mark.parametrize(
    ("said_at", "text", "at"),
    [
        ("2026-03-28T12:00", "tomorrow at 1:30am", "2026-03-29T02:00:00+01:00"),
        ("2026-10-24T12:00", "tomorrow at 1:30am", "2026-10-25T01:30:00+01:00"),
        ("2026-03-28T12:00", "tomorrow at 9", "2026-03-29T09:00:00+01:00"),
        ("2026-03-29T00:30", "in one hour", "2026-03-29T02:30:00+01:00"),
        ("2026-03-04T22:30", "tonight", "2026-03-04T23:59:59+00:00"),
        ("2026-03-04T22:30", "at 3", "2026-03-05T15:00:00+00:00"),
        ("2026-03-04T22:30", "wake me at five", "2026-03-05T05:00:00+00:00"),
        ("2026-01-31T09:00", "in a month", "2026-02-28T23:59:59+00:00"),
    ],
)
def test_clock_changes_and_late_hours(said_at: str, text: str, at: str) -> None:
    when = find_when(text, datetime.fromisoformat(said_at).replace(tzinfo=LONDON))
    assert when
    assert when.at.isoformat() == at


@pytest.mark.parametrize("zone", ["America/Chicago", "US/Central"])
def test_the_zone_says_whether_the_month_is_written_first(zone: str) -> None:
    when = find_when("by 5/4", NOW.astimezone(ZoneInfo(zone)))
    assert when
    assert f"{when.at:%B %d}" == "May 04"


@pytest.mark.parametrize(("zone", "month"), [("GB", 6), ("Pacific/Auckland", 12), ("NZ", 12)])
def test_the_zone_says_when_summer_begins(zone: str, month: int) -> None:
    summer = named_period("last summer", NOW.astimezone(ZoneInfo(zone)))
    assert summer
    assert (summer.since.year, summer.since.month) == (2025, month)


_PIECES = "at in by the of next half past to a 0 12 31 99 9999 0000-00-00 : / th pm may week years "
_PIECES += "fifth last friday tonight working days İ ſecond ٣ hours end month"


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(_PIECES.split()), max_size=8).map(" ".join))
def test_odd_words_give_a_span_of_the_text_or_nothing(text: str) -> None:
    assert all(0 <= when.start < when.end <= len(text) for when in find_whens(text, NOW))
