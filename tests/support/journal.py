"""Invented conversations for the journal, and ways to read its pages."""

from hypothesis import strategies as st

from annie.core.wire.journal import OPENING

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
