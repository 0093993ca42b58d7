"""Changing, losing and adding models."""

import threading
import zlib

import faiss
import numpy as np
import pytest

from annie.context.search import extras
from annie.context.search.embedder import Encoding
from annie.context.search.signs import Signs
from annie.core.errors import AnnieError, Unavailable
from tests.support.world import eventually

LINES = ["The ferry leaves at nine.", "The plumber comes on Thursday.", "Priya hates walnuts."]


class FakeEmbedder:
    def __init__(self, name, dimensions):
        self.name = name
        self.dimensions = dimensions
        self.online = True
        self.read = []
        self.stops_at = None
        self.may_go_on = threading.Event()

    def encode(self, text, *, is_question=False):
        if text == self.stops_at:
            self.may_go_on.wait(60)
        if not self.online:
            raise Unavailable("The model is offline.")
        self.read.append(text)
        random = np.random.default_rng(zlib.crc32(f"{self.name} {text}".encode()))
        whole = random.standard_normal(self.dimensions, np.float32)
        return Encoding(whole, np.zeros((0, self.dimensions), np.float32), np.zeros((0, 2), int))


async def switch(world, embedder):
    world.embedder = embedder
    await world.restart("context")
    return embedder


async def finds_the_plumber(world):
    return (await world.search("plumber"))[0]["text"] == LINES[1]


@pytest.fixture(autouse=True)
async def indexed(world):
    world.embedder = FakeEmbedder("small", 4)
    await world.start("context", "worker")
    await world.store(*({"text": line, "conversation": line} for line in LINES))
    await world.settle()


async def test_another_name_or_size_embeds_again_and_the_same_does_not(world):
    for name, size, is_new in [("small", 8, True), ("other", 8, True), ("other", 8, False)]:
        embedder = await switch(world, FakeEmbedder(name, size))

        assert await finds_the_plumber(world)
        await world.settle()
        assert (LINES[0] in embedder.read) == is_new


async def test_keywords_answer_while_the_model_is_offline_and_it_catches_up(world):
    embedder = FakeEmbedder("small", 4)
    embedder.online = False
    await switch(world, embedder)
    await world.store("The boiler code is 4417.")

    assert await finds_the_plumber(world)
    found = (await world.search("What is the boiler code?"))[0]
    assert ("4417" in found["text"], found["confidence"] >= 0.8) == (True, True)
    assert await world.pending() > 0

    embedder.online = True
    await world.settle()
    assert "The boiler code is 4417." in embedder.read
    assert LINES[0] not in embedder.read


async def test_a_model_that_goes_away_later_leaves_keywords(world):
    world.embedder.online = False

    assert await finds_the_plumber(world)


async def test_embedding_again_resumes_where_it_stopped(world):
    await world.store(*(f"Line {number}." for number in range(800)))
    await world.settle()
    slow = FakeEmbedder("other", 8)
    slow.stops_at = "Line 700."
    await switch(world, slow)
    await eventually(lambda: "Line 699." in slow.read)

    assert (await world.search("799"))[0]["text"] == "Line 799."

    slow.online = False
    slow.may_go_on.set()
    resumed = await switch(world, FakeEmbedder("other", 8))
    await world.settle()
    assert ("Line 0." in resumed.read, "Line 700." in resumed.read) == (False, True)


async def test_a_question_is_embedded_once(world):
    for _ in range(3):
        await world.search("who is the plumber")

    assert world.embedder.read.count("who is the plumber") == 1


async def test_a_reranker_reorders_and_is_done_without_when_it_fails(world, monkeypatch):
    class Reranker:
        online = True

        def judge(self, question, passages):
            if not self.online:
                raise Unavailable("The model is offline.")
            return np.array([100.0 * ("walnuts" in passage) for passage in passages], np.float32)

    monkeypatch.setattr("annie.context.service.configured_reranker", lambda _: Reranker())
    await world.restart("context")

    assert (await world.search("plumber"))[0]["text"] == LINES[2]
    Reranker.online = False
    assert await finds_the_plumber(world)


async def test_a_model_that_needs_the_extra_says_so(world, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    world.configure(embedding_model="intfloat/e5-small-v2")

    with pytest.raises(AnnieError, match="ANNIE_EMBEDDING_MODEL needs the embeddings extra"):
        extras.configured_embedder(world.settings)


@pytest.mark.parametrize("gpus", [0, 1])
def test_sign_bits_find_new_and_revised_rows_with_or_without_a_gpu(monkeypatch, gpus):
    # FAISS's own CPU index stands in for the GPU's, which has the same interface.
    stand_ins = {
        "get_num_gpus": lambda: gpus,
        "StandardGpuResources": object,
        "GpuIndexBinaryFlat": lambda _, bits: faiss.IndexBinaryFlat(bits),
    }
    for name, stand_in in stand_ins.items():
        monkeypatch.setattr(faiss, name, stand_in, raising=False)
    vectors = np.random.default_rng(0).standard_normal((501, 100))
    signs = Signs(100, 0)
    signs.put(np.arange(500), vectors[:500])

    assert signs.nearest(vectors[321], None, 1).tolist() == [321]
    assert signs.nearest(vectors[321], np.arange(300, 400), 1).tolist() == [321]
    signs.put(np.array([7]), vectors[500:])
    assert signs.nearest(vectors[500], None, 1).tolist() == [7]
