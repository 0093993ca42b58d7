from hypothesis import given
from hypothesis import strategies as st

from annie.core.words import folded_words, words


@given(st.text(st.characters(codec="ascii")) | st.text("aZ9' _-"))
def test_plain_text_is_split_as_any_other(text):
    *others, _ = words(f"{text} é")

    assert words(text) == others
    assert folded_words(text) == [word.folded for word in others]
