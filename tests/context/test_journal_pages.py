"""Pages against the log: any words, any change, and any forgetting."""

import asyncio
import itertools
import json
from datetime import UTC, date, datetime, timedelta

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from annie.context.journal.sheet import Heading, Line, parse, render
from annie.context.rebuild import rebuild
from annie.core.wire.journal import OPENING, JournalTurn
from tests.support.journal import ANY_TEXT, NAMES, copy, entries, files, news, sheets
from tests.support.world import eventually

AT = datetime(2026, 3, 2, 9, tzinfo=UTC)
HEADING = Heading(date(2026, 3, 2), "tea", ["news", "feeling"])
LINES = st.lists(st.builds(Line, NAMES, st.none() | NAMES, ANY_TEXT), min_size=1, max_size=5)


def sheet_of(lines, footnote=None, heading=HEADING):
    turns = [JournalTurn(**vars(line), is_owner=False, said_at=AT) for line in lines]
    return render(heading, turns, footnote, UTC)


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


def logged(world, conversation):
    """The last version of each segment, read from the log's own files."""
    segments = {
        segment["id"]: segment
        for file in sorted((world.home / "log").glob("*.jsonl"))
        for line in file.read_bytes().splitlines()
        for segment in json.loads(line)["change"].get("segments", ())
        if "text" in segment
    }
    its = [one for one in segments.values() if one["conversation"] == conversation]
    its.sort(key=lambda one: datetime.fromisoformat(one["said_at"]))
    return [Line(one["id"], one.get("speaker"), one["text"]) for one in its]


async def test_pages_equal_the_log_word_for_word_through_corrections_and_late_speech(world):
    world.configure(inner_life=True)
    await world.start("context")
    loop, days = asyncio.get_running_loop(), itertools.count()

    async def check(before, after):
        began = AT + timedelta(days=next(days))
        day = name = began.date().isoformat()

        def segments(turns):
            return [
                {"id": f"{name}/{second}", "conversation": name, "speaker": speaker, "text": text}
                | {"said_at": (began + timedelta(seconds=second)).isoformat()}
                for second, (speaker, text) in turns.items()
            ]

        await world.store(*segments(before))
        assert await copy(world, name, day=day) == 1
        for later in ({}, after):  # A second that comes again is a correction.
            await world.store(*segments(later))
            [entry] = await entries(world, day=day)
            lines = parse((world.home / entry["file"]).read_bytes()).lines
            assert lines == logged(world, name)
            assert [line.text for line in lines] == [
                text for _, (_, text) in sorted((before | later).items())
            ]
        page = (await world.context.get(f"/v1/journal/{entry['id']}")).json()
        assert [Line(one["id"], one["speaker"], one["text"]) for one in page["turns"]] == lines

    turns = st.dictionaries(st.integers(0, 7), st.tuples(st.none() | NAMES, ANY_TEXT), min_size=1)

    @settings(max_examples=8, phases=[Phase.generate])
    @given(turns, turns)
    def for_any_speech(before, after):
        asyncio.run_coroutine_threadsafe(check(before, after), loop).result()

    await asyncio.to_thread(for_any_speech)


async def footnote(world, entry, insight, revision=0):
    reading = {"revision": revision, "read_to": 1, "is_done": True}
    reading["notes"] = [{"insight": insight, "weight": 1}]
    return await world.context.put(f"/v1/journal-desk/owed/{entry['id']}", json=reading)


async def test_a_footnote_is_locked_and_the_files_are_the_owners(world):
    world.configure(inner_life=True)
    await world.start("context")
    names = ("kept", "edited", "deleted", "torn")
    await world.store(*(s for at, one in enumerate(names) for s in news(one, f"02T1{at}:00")))
    await copy(world, *names)
    kept, edited, deleted, torn = await entries(world)
    assert (await footnote(world, kept, "Mira is glad.")).status_code == 204
    assert (await footnote(world, kept, "Second thoughts.")).status_code == 409

    mine = (world.home / edited["file"]).read_bytes() + b"\nMy own note.\n"
    (world.home / edited["file"]).write_bytes(mine)
    (world.home / deleted["file"]).unlink()
    assert (await world.context.delete(f"/v1/journal/{torn['id']}")).status_code == 204
    assert (await world.context.get(f"/v1/journal/{torn['id']}")).status_code == 404
    for name in ("kept", "edited"):
        await world.context.patch(f"/v1/segments/{name}-0", json={"text": "I got it at Beech!"})
    assert (await footnote(world, edited, "Of the old words.")).status_code == 409
    assert await copy(world, *names) == 0
    pages, before = await entries(world), files(world)
    assert [(page["footnote"], page["revised"]) for page in pages] == [
        (f"{OPENING} Mira is glad.", True),
        (None, False),
    ]
    assert [b"Beech" in before[name] for name in before] == [True, False]
    assert list(before.values())[1] == mine

    await world.stop("context")
    await rebuild(world.settings, world.clock, world.embedder, lambda *_: None)
    await world.sql("DELETE FROM context.journal_pages WHERE conversation = 'kept'")  # As if lost.
    await world.start("context")
    assert await copy(world, *names) == 0
    assert (await entries(world), files(world)) == (pages, before)


async def test_forgetting_reaches_pages_footnotes_edits_and_copies(world, secret, traces):
    world.configure(inner_life=True)
    await world.start("context")
    said = f"Mira: The {secret} cottage lease starts soon."
    names = ("noted", "writing", "whole", "other")
    for at, name in enumerate(names):
        await world.store(*news(name, f"02T1{at}:00", *[said] * (name != "other")))
    await copy(world, *names)
    noted, writing, _, other = await entries(world)
    await footnote(world, noted, f"She has taken a place at {secret}.")
    await footnote(world, other, "Mira is glad.")
    page = world.home / noted["file"]
    page.with_name("a copy.md").write_bytes(page.read_bytes())
    page.write_bytes(page.read_bytes() + b"My own note.")
    page.with_name("mine.md").write_text(f"Buy milk. The {secret} cottage lease starts soon.")

    doomed = ["noted-2", "writing-2", "whole-0", "whole-1", "whole-2"]
    await world.context.post("/v1/forget", json={"segments": doomed, "confirm": True})
    assert (await footnote(world, writing, f"It is at {secret}.")).status_code == 409
    assert [(one["footnote_state"], one["length"]) for one in await entries(world)] == [
        ("forgotten", 2),
        ("owed", 2),
        ("written", 2),
    ]

    async def is_erased():
        return (await world.context.get("/v1/journal-desk/bookmark")).json()["erased"]

    await eventually(is_erased)
    assert traces(secret) == []
    assert (await sheets(world))["noted"].lines == logged(world, "noted")
    assert len(files(world)) == 4
    assert files(world)["mine.md"] == b"Buy milk. [forgotten]"
