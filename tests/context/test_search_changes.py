import pytest

from annie.context.search.changes import says_otherwise


@pytest.mark.parametrize(
    ("new", "changes"),
    [
        ("Wren lives in Lisbon now.", True),
        ("Wren isn't in Porto, she moved to Lisbon.", True),
        ("I don't hear much from Wren in Porto now.", False),
    ],
)
def test_a_denial_that_merely_says_now_replaces_nothing(new, changes):
    assert says_otherwise(None, new, "Wren lives in Porto, near the river.") == changes
