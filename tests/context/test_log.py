import errno
import json
import os
import tempfile
from datetime import UTC, date, datetime
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annie.context.log import lines
from annie.context.log.files import Log
from annie.context.log.records import Change, GuessesErased, GuessingSwitched, Summarised
from annie.core.errors import AnnieError

NOW = datetime(2026, 3, 2, tzinfo=UTC)


def write(log, *texts):
    for text in texts:
        log.append(Summarised(day=date(2026, 3, 2), text=text), NOW)


def read(folder, first=1):
    return [record.change.text for record in Log(folder).read_from(first)]


def test_each_line_is_plain_json_with_a_format_version(tmp_path):
    write(Log(tmp_path), "café\n\u2028☕")

    (line,) = next(tmp_path.iterdir()).read_bytes().splitlines()

    assert json.loads(line)["format"] == 2
    assert json.loads(line)["change"]["text"] == "café\n\u2028☕"


@given(st.integers(0, 500), st.sampled_from([b"", b"\0" * 20 + b"\n"]))
def test_a_crash_at_any_byte_keeps_every_whole_record(length, debris):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write(Log(folder), "one", "two", "three")
        file = next(folder.iterdir())
        survived = file.read_bytes()[:length]
        file.write_bytes(survived + debris)

        write(Log(folder), "after")

        assert read(folder) == [*["one", "two", "three"][: survived.count(b"\n")], "after"]


def test_records_are_read_across_files(tmp_path):
    write(Log(tmp_path, file_bytes=200), *"abcdefg")

    assert len(list(tmp_path.iterdir())) > 2
    assert read(tmp_path, first=4) == list("defg")


def test_a_missing_file_is_noticed(tmp_path):
    write(Log(tmp_path, file_bytes=1), *"abc")
    sorted(tmp_path.iterdir())[1].unlink()

    with pytest.raises(AnnieError, match="records are missing"):
        read(tmp_path)


@pytest.mark.parametrize(("word", "line"), [(b"one", 1), (b"two", 2)])
def test_a_damaged_record_is_named_and_left_alone(tmp_path, word, line):
    write(Log(tmp_path), "one", "two")
    file = next(tmp_path.iterdir())
    damaged = file.read_bytes().replace(word, b"ten")
    file.write_bytes(damaged)

    with pytest.raises(AnnieError, match=f"line {line} of"):
        Log(tmp_path)
    assert file.read_bytes() == damaged


def test_a_newer_format_is_refused_untouched(tmp_path):
    newer = b'{"format":99,"seq":1,"unfinished'
    (tmp_path / "000000000001.jsonl").write_bytes(newer)

    with pytest.raises(AnnieError, match="newer Annie"):
        Log(tmp_path)
    assert (tmp_path / "000000000001.jsonl").read_bytes() == newer


@pytest.mark.parametrize(
    "change", [GuessesErased(guesses=["outdoors"]), GuessingSwitched(enabled=True, setting=False)]
)
def test_the_release_before_a_kind_calls_it_newer_and_not_damaged(tmp_path, monkeypatch, change):
    assert len(get_args(Change)) == 15, "A new kind needs a new format, in `format_of`."
    Log(tmp_path).append(change, NOW)
    assert [record.change for record in Log(tmp_path).read_from(1)] == [change]

    monkeypatch.setattr(lines, "FORMAT", 2)
    with pytest.raises(AnnieError, match="newer Annie"):
        Log(tmp_path)


def test_a_write_that_fills_the_disk_leaves_no_trace(tmp_path, monkeypatch):
    log = Log(tmp_path)
    write(log, "one")
    real_write = os.write

    def fill_up(descriptor, data):
        real_write(descriptor, data[:30])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(os, "write", fill_up)
        write(log, "lost")
    write(log, "two")

    assert read(tmp_path) == ["one", "two"]
