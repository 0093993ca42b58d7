import pytest

from annie.core.wire.fields import is_sendable


@pytest.mark.parametrize("odd", [float("nan"), float("inf"), "\ud800"])
def test_what_json_in_utf8_cannot_hold_is_not_sendable_at_any_depth(odd):
    assert is_sendable({"properties": {"size": {"default": [1.5, "é"]}}})
    assert not is_sendable({"properties": {"size": {"default": [1.5, odd]}}})
