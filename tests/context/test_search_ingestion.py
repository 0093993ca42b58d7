"""What keeps ingestion quick, and searches quick meanwhile."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from annie.context.search import precedence, searcher
from annie.context.search.space import as_read
from tests.context.test_search_models import FakeEmbedder
from tests.support.world import eventually


@pytest.mark.parametrize(
    ("speaker", "name"),
    [("Priya Nair", "Priya"), ("Speaker 2", None), ("SPEAKER_00", None), (" ", None), (None, None)],
)
def test_the_model_is_given_a_first_name_but_no_label(speaker, name):
    assert as_read("Hello.", speaker) == ("Hello.", name)


async def test_a_turn_that_repeats_is_embedded_once_and_found_each_time(world):
    world.embedder = FakeEmbedder("small", 4)
    await world.start("context")
    await world.store(*({"text": "Okay.", "speaker": f"Speaker {number}"} for number in range(3)))

    assert len(await world.search("okay then")) == 3
    assert world.embedder.read.count("Okay.") == 1


async def test_a_search_does_not_wait_for_the_end_of_an_import(world, monkeypatch):
    monkeypatch.setattr(searcher, "_LONGEST_WAIT", 600)
    world.embedder = slow = FakeEmbedder("small", 4)
    slow.stops_at = "Line 519."
    await world.start("context")
    await world.store(*(f"Line {number}." for number in range(520)))
    await eventually(lambda: "Line 518." in slow.read)

    found = await eventually(lambda: world.search("519"), 30)  # Once its keywords are in.
    slow.may_go_on.set()

    assert found[0]["text"] == "Line 519."


def test_indexing_waits_for_a_search_but_not_for_ever(monkeypatch):
    turns = precedence.Precedence()
    with turns.searching():
        assert list(turns.between_searches("ab")) == ["a", "b"]

    monkeypatch.setattr(precedence, "_LONGEST_PAUSE", 60)
    turns = precedence.Precedence()
    with ThreadPoolExecutor(1) as thread:
        with turns.searching():
            indexed = thread.submit(list, turns.between_searches("ab"))
            with pytest.raises(TimeoutError):
                indexed.result(0.02)
        assert indexed.result() == ["a", "b"]
