import json
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

import annie.voice
from annie.voice.inlets.chunks import oldest_buffers, sound_of, take_audio
from annie.voice.inlets.sources import Piece, Stream
from annie.voice.speech.activity import WINDOW, Activity, finished_speech, speech_in
from annie.voice.speech.audio import from_pcm
from annie.voice.spool.store import open_spool, read_note
from tests.support.sound import hiss, pcm


def scores(*runs):
    """Windows of silence, of speech, of silence, and so on."""
    return [float(number % 2) for number, length in enumerate(runs) for _ in range(length)]


@pytest.mark.parametrize(
    ("runs", "is_over", "spans", "done", "in_speech"),
    [
        ((100,), False, [], 92, False),
        ((20, 30, 21), False, [], 12, True),  # The pause is not yet long enough.
        ((20, 30, 22), False, [(12, 58)], 64, False),
        ((20, 30, 10, 30, 22), False, [(12, 98)], 104, False),
        ((20, 30, 22, 5), False, [(12, 58)], 64, True),
        ((0, 30, 2), True, [(0, 32)], 32, False),
        ((20, 2, 30), False, [], 44, False),  # A click.
        ((0, 400, 6, 9), False, [(0, 403)], 403, True),  # A breath ends long speech.
        ((0, 700, 1, 200), False, [(0, 700)], 700, True),  # The longest is cut between words.
    ],
)
def test_speech_is_over_at_a_pause(runs, is_over, spans, done, in_speech):
    in_samples = [(start * WINDOW, end * WINDOW) for start, end in spans]

    assert finished_speech(scores(*runs), is_over=is_over) == (in_samples, done * WINDOW, in_speech)


def test_scoring_sound_as_it_comes_is_the_same_as_scoring_it_whole():
    audio = from_pcm(hiss(1) + pcm("question") + hiss(1), 16_000)
    whole, growing = Activity(), Activity()
    whole.score(audio)
    growing.score(audio[:9000])
    growing.drop(10 * WINDOW)
    for end in range(9000, len(audio) + 333, 333):
        growing.score(audio[10 * WINDOW : end])

    assert max(whole.scores) > 0.9
    assert np.allclose(growing.scores, whole.scores[10:], atol=1e-4)


def test_a_recording_is_searched_to_its_last_sample_however_long_it_is():
    audio = from_pcm(hiss(70) + pcm("statement")[:40_002], 16_000)

    ((start, end),), _ = speech_in(audio)

    assert (start / 16_000, end) == (pytest.approx(70, abs=0.3), len(audio))
    assert speech_in(audio, is_over=False) == ([], start)


async def test_a_spool_from_before_there_were_sources_opens_whole(tmp_path):
    (tmp_path / "spool").mkdir()
    first = (Path(annie.voice.__file__).with_name("migrations") / "001_spool.sql").read_text()
    with closing(sqlite3.connect(tmp_path / "spool/voice.sqlite")) as old, old:
        old.executescript(f"{first}; PRAGMA user_version = 1")
        old.execute("INSERT INTO chunks VALUES (7, 16000, 16000, 1000, ?)", (hiss(1),))
        old.execute("INSERT INTO notes VALUES ('last_transcribed', ?)", (json.dumps(990),))

    async with open_spool(tmp_path) as spool:
        (buffer,) = await spool.transact(lambda db: oldest_buffers(db, prompt=False))
        assert (buffer.stream, buffer.began_at) == (Stream("omi-audio"), 999)
        assert await spool.transact(lambda db: sound_of(db, buffer)) == hiss(1)
        assert await spool.transact(lambda db: read_note(db, "last_transcribed:omi-audio")) == 990


async def test_kept_sound_has_its_own_time_and_stream_and_is_known_however_late_its_retry(tmp_path):
    def take(now, age, key):
        piece = Piece("listen-pendant:hall", age)
        return spool.transact(lambda db: take_audio(db, hiss(1), 16_000, now, piece, key))

    async with open_spool(tmp_path) as spool:
        taken = [await take(5000, 4000, "a"), await take(90_000, 89_000, "a")]
        taken += [await take(90_000, 88_999, "b"), await take(90_000, 0, "c")]
        (late,) = await spool.transact(lambda db: oldest_buffers(db, prompt=False))
        (live,) = await spool.transact(lambda db: oldest_buffers(db, prompt=True))

    assert taken == [1, 0, 1, 1]
    assert [(one.began_at, one.samples) for one in (late, live)] == [
        (999, 32_000),
        (89_999, 16_000),
    ]
