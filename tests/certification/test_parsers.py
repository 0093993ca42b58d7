"""Whatever a parser is given, only the project's own errors come out."""

import random

import pytest

from annie.core.dates.reading import find_when
from tests.certification.mutation import mutated
from tests.certification.parsers import NOW, PARSERS
from tests.certification.phrases import PHRASES

ALL = PARSERS | PHRASES
ONCE_FAILED = [
    ("model text", '{"name": {}, "arguments": {}}'),
    ("import omi.json", f"[{'9' * 4301}]"),
    ("import omi.json", f"[1e{'9' * 30}]"),
    ("IDENTITY.md", 'Never say "delve"2.'),
    ("settings", "ANNIE_CACHE=~nobody-at-all"),
    ("podcast", "<rss><channel><title>&#xD800;"),
    ("feed", "<rss<item<guid<nest</guid<"),
    ("journal page", '---\nday: 2026-24-02\nreasons: []\nseal: "ae33a90a"\n---\n\n# A\n'),
    ("log record", '{"format":1,"seq":' + "9" * 5000 + ","),
    ("entity file", "---\na: !!bool perhaps\n---\n"),
]


@pytest.mark.parametrize("name", ALL)
def test_a_parser_reads_its_seeds_and_fails_on_their_mutations_only_in_its_own_words(name):
    parser, chance = ALL[name], random.Random(1)
    parser.read(parser.seeds[0])

    for _ in range(15):
        parser(mutated(chance, chance.choice(parser.seeds), parser.seeds))


@pytest.mark.parametrize(("name", "content"), ONCE_FAILED, ids=[name for name, _ in ONCE_FAILED])
def test_what_once_broke_a_parser_no_longer_does(name, content):
    ALL[name](content.encode())


def test_a_time_that_was_typed_on_a_turkish_keyboard_is_read():
    assert find_when("FRİDAY MORNİNG", NOW) == find_when("Friday morning", NOW) is not None
