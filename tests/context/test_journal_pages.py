"""Pages against the log: any words, any change, and any forgetting."""

from datetime import UTC, date, datetime

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from annie.context.journal.sheet import Heading, Line, parse, render
from annie.core.wire.journal import OPENING, JournalTurn
from tests.support.journal import ANY_TEXT, NAMES

AT = datetime(2026, 3, 2, 9, tzinfo=UTC)
HEADING = Heading(date(2026, 3, 2), "tea", ["news", "feeling"])
LINES = st.lists(st.builds(Line, NAMES, st.none() | NAMES, ANY_TEXT), min_size=1, max_size=5)


def sheet_of(lines, footnote=None, heading=HEADING):
    turns = [JournalTurn(**vars(line), is_owner=False, said_at=AT) for line in lines]
    return render(heading, turns, footnote, UTC)


@settings(max_examples=150)
@given(LINES, st.none() | NAMES, st.sampled_from([None, f"{OPENING} It mattered."]), st.booleans())
def test_any_words_are_read_back_exactly(lines, conversation, footnote, revised):
    heading = Heading(HEADING.day, conversation, HEADING.reasons, revised)
    content = sheet_of(lines, footnote, heading)
    sheet = parse(content)
    assert (sheet.heading, sheet.lines, sheet.footnote) == (heading, lines, footnote)
    assert all(line.text.encode() in content for line in lines)


@given(LINES)
def test_a_markdown_reader_takes_no_spoken_word_for_markup(lines):
    body = sheet_of(lines).decode().split("---\n", 2)[2]
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(body)
    kinds = [block.type for block in blocks if block.level == 0 and block.nesting >= 0]
    assert kinds[0] == "heading_open"
    assert kinds[1::2] == ["paragraph_open"] * len(lines)
    assert set(kinds[2::2]) <= {"blockquote_open", "fence"}
    quoted = [block for block in blocks if block.type == "inline" and block.level == 2]
    assert all([part.type for part in block.children] == ["text"] for block in quoted)
    html = [p.content for block in blocks for p in block.children or () if p.type == "html_inline"]
    assert len(html) == len(lines)


def test_a_page_reads_plainly_and_an_edit_shows():
    lines = [Line("s1", "Mira", "I got the job!"), Line("s2", None, "2 * 3\nis six")]
    content = sheet_of(lines, f"{OPENING} Mira is glad.")
    assert content.decode().split("---\n", 2)[2] == (
        "\n# Monday 2 March 2026, 09:00\n"
        "\n**Mira**, 09:00:00 <!-- s1 -->\n> I got the job!\n"
        "\n*Someone*, 09:00:00 <!-- s2 -->\n```text\n2 * 3\nis six\n```\n"
        f"\n---\n\n{OPENING} Mira is glad.\n"
    )
    assert parse(content.replace(b"glad", b"sad")) is None
