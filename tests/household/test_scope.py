from pathlib import Path

import pytest

from tests.support.household import judge

HERE = Path(__file__).parent


def lines(name):
    return [line for line in (HERE / name).read_text().splitlines() if not line.startswith("#")]


@pytest.mark.parametrize("conversation", lines("private.txt"))
def test_nothing_private_is_shared(conversation):
    turns = conversation.split(" | ")

    assert judge(*turns).scopes == judge(*turns, at_once=1).scopes == ["private"] * len(turns)


@pytest.mark.parametrize(
    "turns",
    [
        ("I paid the bill.", "The bins go out tonight."),
        ("Your gym kit's in the dryer.",),
        ("We're out of milk.", "It's a cold morning."),
    ],
)
def test_a_whole_arrangement_is_not_held_back_by_a_passing_word(turns):
    assert "family" in judge(*turns).scopes


def test_most_logistics_are_shared():
    kept = [turn for turn in lines("logistics.txt") if judge(turn).scopes != ["family"]]

    assert len(kept) <= len(lines("logistics.txt")) / 10, kept


@pytest.mark.parametrize(
    "fields", [{"origin": "outside"}, {"origin": "owner", "source": "import:text:diary.txt"}]
)
def test_what_came_from_elsewhere_is_private(fields):
    assert judge("We need more milk for breakfast.", **fields) == (["private"], [])


def test_a_time_that_answers_logistics_is_shared_with_it():
    assert judge("When is the plumber coming?", "Thursday at five.").scopes == ["family"] * 2
    assert judge("Thursday at five.").scopes == ["private"]


@pytest.mark.parametrize("at_once", [1, 2, 7])
def test_it_does_not_matter_how_speech_is_cut_up(at_once):
    private = iter(turn for line in lines("private.txt") for turn in line.split(" | "))
    turns = [next(private) if n % 9 == 8 else one for n, one in enumerate(lines("logistics.txt"))]

    whole = judge(*turns).scopes

    assert judge(*turns, at_once=at_once).scopes == whole
    assert set(whole) == {"family", "private"}
