from datetime import date

import pytest

from annie.cli.demo.tour import invented_day


@pytest.fixture
async def day(world):
    await world.start("context")
    segments = invented_day(date(2026, 3, 1), world.settings.zone)
    await world.store(*(segment.model_dump(mode="json") for segment in segments))


async def best(world, query, **options):
    return (await world.search(query, **options))[0]["text"]


async def test_finds_by_meaning_and_by_exact_word(world, day):
    assert "bicycle" in await best(world, "what was wrong with my bike")
    assert "4417" in await best(world, "4417")
    scores = [found["score"] for found in await world.search("swimming lesson")]
    assert len(scores) == 10
    assert scores == sorted(scores, reverse=True)


async def test_finds_words_in_any_script_without_their_accents(world, day):
    said = {
        "明日は歯医者に行く": ["歯医者"],
        "अम्मा को फ़ोन करना": ["फ़ोन", "फोन"],
        "José's café": ["jose", "CAFE"],
        "พรุ่งนี้ไปหาหมอฟัน": ["หมอฟัน"],
        "내일 치과에 갑니다": ["치과"],
        "Ёлка стоит в углу": ["елка"],
        "Søren fährt nach Łódź": ["soren", "lodz"],
        "ذَهَبَ إلى المدرسة": ["ذهب"],
        "今日は学校に行く": ["学校"],
    }
    await world.store(*({"text": text, "conversation": text} for text in said))

    for text, queries in said.items():
        for query in queries:
            assert await best(world, query) == text


async def test_query_syntax_is_only_text(world, day):
    for query in ['terms:* OR "', "boiler AND (", "'; DROP TABLE segments; --", "???"]:
        assert await world.search(query)


async def test_family_scope_sees_nothing_private(world, day):
    await world.store(
        {"text": "The safe's code is 7731.", "conversation": "c"},
        {"text": "We need more rice.", "conversation": "c", "scope": "family"},
    )

    found = await world.search("the safe's code", scope="family")

    assert [(one["text"], one["confidence"] < 0.5) for one in found] == [
        ("We need more rice.", True)
    ]


async def test_since_is_inclusive_and_until_is_exclusive(world, day):
    found = await world.search("key", since="2026-03-01T07:35:20", until="2026-03-01T07:35:34")

    assert sorted(one["said_at"][11:19] for one in found) == ["07:35:20", "07:35:26"]


async def test_pages_follow_one_another(world, day):
    whole = await world.search("the printer", limit=6)

    assert await world.search("the printer", limit=3, offset=3) == whole[3:]


async def test_an_empty_memory_finds_nothing(world):
    await world.start("context")

    assert await world.search("anything") == []
