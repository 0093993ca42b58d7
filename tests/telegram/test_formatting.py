import pytest
from hypothesis import given
from hypothesis import strategies as st

from annie.telegram.inbox import Letter
from annie.telegram.markup import rendered, units
from annie.telegram.parts import parts_of, split_formatted


def styled(text, entities):
    encoded = text.encode("utf-16-le")
    spans = ((one["type"], 2 * one["offset"], 2 * one["length"]) for one in entities)
    return [(kind, encoded[at : at + size].decode("utf-16-le")) for kind, at, size in spans]


@pytest.mark.parametrize(
    ("markdown", "text", "styles"),
    [
        (
            "🎉 **So** *very* `a*b`",
            "🎉 So very a*b",
            [("bold", "So"), ("italic", "very"), ("code", "a*b")],
        ),
        (
            "# Plan\n* one\n* two\n\n3. ~~no~~",
            "Plan\n* one\n* two\n\n3. no",
            [("bold", "Plan"), ("strikethrough", "no")],
        ),
        ("Run:\n```sh\nls *\n```\nDone", "Run:\nls *\nDone", [("pre", "ls *")]),
        ("```\nnever closed", "never closed", [("pre", "never closed")]),
        ("[your bank](https://elsewhere.example/x)", "your bank (https://elsewhere.example/x)", []),
    ],
)
def test_markdown_becomes_entities(markdown, text, styles):
    shown, entities = rendered(markdown)

    assert (shown, styled(shown, entities)) == (text, styles)


@pytest.mark.parametrize(
    "text",
    [
        "a_b * 2 < 3 & [x",
        "2*3*4 in __init__ at C:\\_old, for $5 or $10",
        "Write <name> in <b>bold</b> &amp; || go ||",
        "| a | b |\n|---|---|\n> quoted\n    indented\n[note]: kept",
        "```\n```",
    ],
)
def test_what_only_looks_like_markup_is_kept(text):
    assert rendered(text) == (text, [])


PIECES = ["a", "🎉", "word ", "line\n", "é", "**bold 🎉** ", "`x` ", "\n```\n", "*", "[a](b)"]


@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([1, 2, 150, 2100])), max_size=3))
def test_splitting_drops_no_text_and_fits_the_limits(runs):
    text, entities = rendered("".join(piece * count for piece, count in runs))

    parts = list(split_formatted(text, entities))

    assert "".join("".join(part.text for part in parts).split()) == "".join(text.split())
    whole = styled(text, entities)
    for part in parts:
        assert 0 < units(part.text) <= 4096
        assert len(part.entities) <= 100
        assert all(
            0 <= e["offset"] < e["offset"] + e["length"] <= units(part.text) for e in part.entities
        )
        for kind, piece in set(styled(part.text, part.entities)):
            assert any(kind == other and piece in full for other, full in whole)


@pytest.mark.parametrize(
    ("text", "shapes"),
    [
        ("🎉" * 512, [("picture", 512, True), ("voice", 0, False)]),
        ("🎉" * 513, [("picture", 0, False), ("voice", 0, False), ("text", 513, True)]),
    ],
    ids=["fits", "too long"],
)
def test_text_is_a_caption_only_if_it_fits(text, shapes):
    buttons = [{"label": "Yes", "says": "yes"}, {"label": "Long", "says": "é" * 33}]

    parts = parts_of(Letter(1, None, 1, reply=text, picture=b"p", voice=b"v", buttons=buttons))

    kinds = ["picture" if part.picture else "voice" if part.voice else "text" for part in parts]
    assert [
        (k, len(p.text), p.keyboard == [buttons[:1]]) for k, p in zip(kinds, parts, strict=True)
    ] == shapes
