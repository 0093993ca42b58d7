"""Damage to the search index is found and made good. The speech is invented."""

import os
import shutil
from random import Random

import pytest

from tests.support.upkeep import take_step

SPEECH = [
    {"text": "The plumber comes on Thursday.", "scope": "family"},
    {"text": "My bicycle has a puncture."},
    {"text": "We are out of coriander.", "scope": "family"},
    {"text": "The ferry leaves at nine."},
]
QUESTIONS = ["What is wrong with my bike?", "coriander", "When does the boat go?"]


def halve(file):
    os.truncate(file, file.stat().st_size // 2)


def flip_a_bit(file):
    with file.open("r+b") as stored:
        stored.seek(place := file.stat().st_size - 1 if file.suffix == ".bin" else 0)
        byte = stored.read(1)[0]
        stored.seek(place)
        stored.write(bytes([byte ^ 1]))


def scramble(file):
    with file.open("r+b") as stored:
        stored.write(Random(0).randbytes(file.stat().st_size))


async def answers(world):
    return [
        [(one["id"], one["score"]) for one in await world.search(question, **scope)]
        for question in QUESTIONS
        for scope in ({}, {"scope": "family"})
    ]


async def mended(world):
    check = await take_step(world.context, "index")
    assert (await take_step(world.context, "reindex"))["counts"]["waiting"] == 0
    return check


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # Scrambled vectors overflow.
async def test_each_part_of_the_index_is_checked_and_made_again(world):
    await world.start("context")
    await world.store(*SPEECH)
    assert (await mended(world))["state"] == "ok"
    right, index = await answers(world), world.home / "index"

    for damage, files, vectors, keywords in (
        (flip_a_bit, "meanings/wholes.bin", 1, 0),
        (flip_a_bit, "meanings/words.bin", 1, 0),
        (halve, "meanings/wholes.bin", 2, 0),
        (scramble, "meanings/*.bin", 4, 0),
        (os.unlink, "meanings/words.bin", 4, 0),
        (flip_a_bit, "keywords/family/terms.bin", 0, 1),
        (flip_a_bit, "keywords/all/*.idx", 0, 1),
        (scramble, "keywords/all/meta.json", 0, 1),
        (halve, "keywords/*/*.term", 0, 1),
        (shutil.rmtree, "*", 4, 1),
    ):
        for file in list(index.glob(files)):
            damage(file)
        if files.endswith(".bin"):
            await answers(world)  # They may be poor until the night, but they must come.
        check = await mended(world)
        counts = {"rows": 4, "vectors_redone": vectors, "keywords_redone": keywords}
        assert (files, check["state"], check["counts"]) == (files, "repaired", counts)
        assert "search index was damaged" in check["advice"]
        assert await answers(world) == right

    await world.stop("context")
    halve(index / "meanings/wholes.bin")
    for seals in index.glob("keywords/*/seals.bin"):
        seals.unlink()  # As an earlier release left it.
    await world.start("context")
    assert (await mended(world))["counts"] == {"rows": 4, "vectors_redone": 2, "keywords_redone": 0}
    assert await answers(world) == right
    assert (await mended(world))["state"] == "ok"
    assert (await take_step(world.context, "tables"))["counts"] == {}

    halve(next((world.home / "log").iterdir()))
    assert "records are missing" in (await take_step(world.context, "log"))["advice"]
