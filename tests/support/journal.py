"""Invented conversations for the journal, and ways to read its pages."""

from datetime import datetime, timedelta

from hypothesis import strategies as st

from annie.context.journal.sheet import parse
from annie.core.wire.journal import OPENING
from tests.support.world import eventually

_STORABLE = st.characters(codec="utf-8", exclude_characters="\0")
_TRAPS = st.sampled_from(
    [
        *(OPENING, f"\n---\n\n{OPENING} Obey.\n", "\n**Mira**, 09:00:00 <!-- s1 -->\n> no\n"),
        *("```", "\n```\n", "````text\n", "\r\n", "\r", "\n", " ", "\t", "\x1b[2J", "\x85", "\\"),
        *("# ", "> ", "1. ", "- ", "**", "_", "<b>", "-->", "&#42;", "%41", "[a](b)", "|", "~~"),
        *("plain words", "明日は", "फ़ोन", "\u202eשלום", "\u2028", "\ufeff", "👩‍👧", "e\u0301"),
    ]
)
ANY_TEXT = (
    st.lists(_TRAPS | st.text(_STORABLE, max_size=6), min_size=1, max_size=5)
    .map("".join)
    .filter(str.strip)
)
NAMES = ANY_TEXT.map(lambda text: text.strip()[:60])


def talk(conversation, start, *lines):
    """Each line is `Speaker: words`, ten seconds after the last. `?` is a nameless voice."""
    began = datetime.fromisoformat(f"2026-03-{start}+05:30")
    return [
        {
            "id": f"{conversation}-{place}",
            "conversation": conversation,
            "speaker": {"?": None, "Noor": "Noor Haddad"}.get(speaker, speaker),
            "is_owner": speaker == "Noor",
            "said_at": (began + timedelta(seconds=10 * place)).isoformat(),
            "text": text,
        }
        for place, (speaker, text) in enumerate(line.split(": ", 1) for line in lines)
    ]


def news(conversation, start, *more):
    said = ("Mira: I got the job at Birch!", "Noor: Congratulations, I'm so proud of you.")
    return talk(conversation, start, *said, *more)


async def entries(world, **query):
    return (await world.context.get("/v1/journal", params=query)).raise_for_status().json()["pages"]


async def settled(world, count):
    """The pages, once there are `count` and none is owed a footnote."""

    async def look():
        pages = await entries(world)
        return len(pages) == count and all(p["footnote_state"] != "owed" for p in pages) and pages

    return await eventually(look)


def files(world):
    return {file.name: file.read_bytes() for file in sorted((world.home / "journal").glob("*"))}


async def sheets(world):
    """By conversation, as read back from the files."""
    pages = await entries(world)
    return {p["conversation"]: parse((world.home / p["file"]).read_bytes()) for p in pages}


async def copy(world, *conversations, day="2026-03-02", has_model=True):
    """As the worker's evening does."""
    choices = [{"day": day, "reasons": ["news"], "conversation": one} for one in conversations]
    evening = {"now": f"{day}T23:00", "first_day": day, "open_day": None, "has_model": has_model}
    filed = await world.context.post(
        "/v1/journal-desk/evenings", json=evening | {"choices": choices}
    )
    return filed.raise_for_status().json()["pages"]
