"""Markdown notes. Every one here is invented."""

import pytest

from annie.importers.reading import Note, TooLarge
from tests.support.reading import items, local, segments, texts


def test_markdown_is_read_as_it_looks():
    note = (
        "---\ndate: 2024-03-02\n---\n# Boiler\n\n**Hal** serviced\nit, said [[People/Ines|Ines]].\n"
        "\n- Buy a [filter][shop]\n\n[shop]: https://example.com\n"
        "\n| Part | Cost |\n|-|-|\n| Valve | 40 |\n"
    )

    assert texts("note.md", note) == [
        "Boiler\nHal serviced it, said Ines.",
        "Buy a filter",
        "Part | Cost",
        "Valve | 40",
    ]
    assert local(segments("note.md", note)[0]) == "2024-03-02 12:00:00"


def test_a_stray_nul_in_markdown_loses_no_words():
    assert texts("note.md", "Buy a\0 filter\n") == ["Buy a filter"]


def outline(depth):
    return "".join(f"{'  ' * level}- Level {level}\n" for level in range(depth)) + "\nThe end."


def test_a_deep_outline_is_read_to_its_end_or_refused():
    assert texts("n.md", outline(12))[-2:] == ["Level 11", "The end."]
    with pytest.raises(TooLarge, match="nested"):
        texts("n.md", outline(60))


def test_html_in_markdown_is_read_as_it_looks():
    note = "Milk<br>Eggs\n\n<style>p { color: red }</style>\n\n<!-- a > b -->"

    assert texts("n.md", note) == ["Milk\nEggs"]


@pytest.mark.parametrize(
    ("fields", "when"),
    [
        ("date: 2024-03-02T23:30:00.000Z", "2024-03-03 05:00:00"),
        ("date: 2024-03-02 09:30:00 -0500", "2024-03-02 20:00:00"),
        ("# Mine\ndate created: Saturday, March 2nd 2024, 9:30 am", "2024-03-02 12:00:00"),
        ('date: "2024-3-2"', "2024-03-02 12:00:00"),
        ("date: 13/03/2024", "2024-03-13 12:00:00"),
        ("date: 02/03/2024", "2025-06-01 10:00:00"),
    ],
)
def test_front_matter_dates_a_note_or_is_named_as_unclear(fields, when):
    note = f"---\n{fields}\n---\nHello"

    assert [(s.text, local(s)) for s in segments("n.md", note)] == [("Hello", when)]
    assert ("unclear" in str(items("n.md", note, Note))) == ("02/03" in fields)


def test_a_diarys_headings_date_its_entries():
    diary = "# 2024-03-02\nRan.\n\nSwam.\n## 5 March 2024\nRested.\n## Plans for 2024-04-01\nSail."

    assert [local(s)[:10] for s in segments("d.md", diary)] == [
        *["2024-03-02"] * 2,
        *["2024-03-05"] * 2,
    ]
    assert {local(s)[:10] for s in segments("d.md", diary, date="2020-01-01")} == {"2020-01-01"}
