"""Reading words and voice into an arc, and finding patterns. All speech is invented."""

import random
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annie.context.mood.arc import CLEAR, Turn, arc_of, estimate, over_days
from annie.context.mood.clauses import felt_clauses
from annie.context.mood.guesses.themes import ThemeFinder
from annie.context.mood.patterns import find_patterns
from annie.context.mood.reader import Reader, Reading
from annie.context.mood.voice import Sounded, liveliness
from annie.core.wire.mood import Moment

MONDAY = datetime(2026, 3, 2, 9, tzinfo=UTC)
GLAD, GLUM, PLAIN = Reading(0.02, 0.92), Reading(0.92, 0.02), Reading(0.02, 0.2)


def felt(text):
    return [text[start:end] for start, end in felt_clauses(text)]


def test_what_is_asked_supposed_past_polite_or_anothers_is_never_read():
    for text in (
        "Are you happy here?",
        "so why is everything awful",
        "If they say yes, I'm the happiest man alive",
        "I'd be heartbroken",
        "I hope it's wonderful",
        "I was miserable last year",
        "When I was ten, I hated school",
        "Ines is so happy",
        "My sister's really stressed",
        "The twins love the new slide",
        "Ravi felt awful",
        "Ravi is having a terrible time",
        "You must be so proud",
        "She said, I'm sick of this, but I love you",
        "Best day ever, she said",
        "“I am so unhappy”",
        "Thank you so much",
        "Have a wonderful evening",
        "Okay, perfect",
        "I'm so sorry to hear that",
        "Happy to help",
    ):
        assert felt(text) in ([], ["Okay"]), text


def test_the_speakers_own_feeling_is_kept_from_among_the_rest():
    for text, own in {
        "I'm worn out, can we talk later?": "I'm worn out",
        "Yesterday was grim but today I feel fine": "today I feel fine",
        "I'm still angry about last week": "I'm still angry about last week",
        "Ines is upset and I'm worried": "I'm worried",
        "Thanks, that made my day": "that made my day",
        "I was so glad when the vet said it was nothing": "I was so glad",
        "I was so relieved": "I was so relieved",
        "What a lovely walk": "What a lovely walk",
        "I’m afraid of losing it": "I’m afraid of losing it",
    }.items():
        assert felt(text) == [own]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(" ,.?“”'’;—\nIabut😊明"))
def test_clauses_are_in_order_and_inside_any_text(text):
    edges = [edge for span in felt_clauses(text) for edge in span]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)


@pytest.fixture
def read(embedder, tmp_path):
    reader = Reader(embedder, tmp_path)
    fitted = [*tmp_path.glob("models/*")]
    assert not fitted, f"The shipped weights are stale: put {fitted[0]} in their place."
    return reader.read


def test_words_are_read_with_their_negation(read):
    assert read("I'm so happy with how it went").valence >= CLEAR
    assert read("I'm not happy with how it went").valence <= -CLEAR
    assert read("I'm not sad about it").valence < CLEAR
    assert not read("The train leaves at ten").shows
    assert read("What a beautiful funeral, I loved it").high == 0


def test_a_theme_needs_the_owners_own_gladness_or_admission(embedder, read):
    finder = ThemeFinder(embedder)

    def guess(text):
        found = finder.theme_of(text, read(text))
        return found[0].text if found else ""

    assert "outdoors" in guess("I loved that walk in the forest")
    assert "family" in guess("My family matters most to me")
    assert "less time" in guess("Sorry I'm late, everyone")
    for text in (
        "The forest is north of here",
        "Family doesn't matter to me",
        "She said she loves walking in the forest",
        "I'm so happy today",
        "Sorry, what was that",
        "The bus is late",
    ):
        assert not guess(text), text


def day_of(*readings, apart=timedelta(minutes=1), start=MONDAY, voice=None):
    return arc_of([Turn(str(n), start + n * apart, one, voice) for n, one in enumerate(readings)])


def width(point):
    return point.upper - point.lower


def test_evidence_narrows_the_estimate_and_plain_talk_never_does():
    [unknown], [chatter] = day_of(PLAIN).points, day_of(*[PLAIN] * 29).points
    [once], [often] = day_of(GLAD).points, day_of(*[GLAD] * 8).points

    assert width(unknown) == width(chatter) > width(once) > width(often) > 0.3
    assert chatter.mean == 0 < once.mean < often.mean
    assert chatter.low == chatter.high
    assert once.low + once.even + once.high == pytest.approx(1)
    assert abs(day_of(GLAD, GLUM).points[0].mean) < 0.01


def test_a_few_bright_words_in_hundreds_of_turns_are_no_mood():
    meeting = day_of(GLAD, GLAD, *[PLAIN] * 300, apart=timedelta(seconds=5))
    assert meeting.points[0].mean == 0


def test_many_unknown_days_do_not_make_a_known_week():
    assert width(estimate(over_days([day_of(PLAIN).overall] * 90))) > 0.9


def test_a_mood_fades_with_the_hours_and_silence_has_no_point():
    points = day_of(GLAD, PLAIN, PLAIN, apart=timedelta(hours=3)).points

    assert [point.at.hour for point in points] == [9, 12, 15]
    assert points[0].mean > points[1].mean > points[2].mean > 0


def test_an_hour_that_the_clocks_repeat_has_points_of_its_own():
    first = datetime(2026, 11, 1, 1, 10, tzinfo=ZoneInfo("America/New_York"))
    points = arc_of([Turn("a", first, GLAD), Turn("b", first.replace(fold=1), GLUM)]).points

    assert [point.at.isoformat()[11:] for point in points] == ["01:00:00-04:00", "01:00:00-05:00"]


def test_a_raised_voice_strengthens_words_and_a_flat_one_leans_low_but_makes_no_moment():
    assert day_of(GLAD, voice=2).points[0].mean > day_of(GLAD).points[0].mean
    assert day_of(GLUM, voice=2).points[0].mean < day_of(GLUM).points[0].mean
    assert day_of(*[PLAIN] * 5, voice=2).points[0].mean == 0
    flat = day_of(*[PLAIN] * 5, voice=-2)
    assert -0.1 < flat.points[0].mean < 0
    assert not flat.heights


def test_a_voice_is_compared_with_its_own_past_on_the_same_microphone():
    usual = [Sounded(str(n), MONDAY - timedelta(1), "pendant", 150, 110, -30) for n in range(30)]
    today = [
        Sounded("same", MONDAY, "pendant", 150, 110, -30),
        Sounded("lively", MONDAY, "pendant", 190, 135, -24),
        Sounded("elsewhere", MONDAY, "microphone", 190, 135, -10),
    ]

    found = liveliness(usual + today, MONDAY)

    assert found == {"same": 0, "lively": pytest.approx(3, abs=0.1)}
    assert liveliness(usual[1:] + today, MONDAY) == {}


def moment(day, valence, hour=0, company=()):
    at = MONDAY + timedelta(days=day, hours=hour)
    said = {"segment": "s", "quote": "q", "origin": "overheard", "conversation": "c"}
    return Moment(**said, said_at=at, valence=valence, company=company)


def test_a_pattern_needs_five_separate_days():
    def names(days, each=1):
        moments = [moment(day, 0.8) for day in range(days) if day % 7]
        moments += [moment(day, -0.8) for day in range(0, days, 7)] * each
        return [(one.name, one.direction, one.days) for one in find_patterns(moments, {})]

    assert names(28, each=20) == []
    assert names(29) == [("Monday", "lower", 5)]


def test_patterns_are_found_by_company_part_of_day_and_activity():
    def found(moments, activities):
        return {pattern.text for pattern in find_patterns(moments, activities)}

    mornings = [moment(day, -0.7) for day in range(6)]
    evenings = [moment(day, 0.9, 10, ["Ines Duarte"]) for day in range(6)]
    swims = {(MONDAY + timedelta(day)).date(): ["swim"] for day in range(6)}

    assert found(mornings + evenings, {}) == {
        "You have sounded lower in the morning than at other times, over 6 days.",
        "You have sounded brighter in the evening than at other times, over 6 days.",
        "You have sounded brighter with Ines than at other times, over 6 days.",
    }
    assert found([moment(day, 0.8 if day < 6 else -0.8) for day in range(12)], swims) == {
        "You have sounded brighter on days when you swim than on other days, over 6 days."
    }


def test_random_moods_seldom_give_a_pattern():
    draw = random.Random(1).choice
    runs = [
        [
            moment(day, draw([-0.8, 0.7, 0.9]), draw(range(14)), [draw("ABCDE")])
            for day in [*range(56)] * 2
        ]
        for _ in range(40)
    ]

    assert sum(bool(find_patterns(moments, {})) for moments in runs) <= 2
