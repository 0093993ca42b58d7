"""Subtitles and recordings. Every one here is invented."""

import io
import wave

import av
import numpy as np
import pytest

from annie.importers import audio
from annie.importers.reading import Clip, Fault
from tests.support.reading import MODIFIED, items, local, segments, spoken, texts
from tests.support.sound import hiss


def saved(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def cues(*lines):
    return "WEBVTT\n\nNOTE invented\n\n" + "".join(
        f"{n}\n00:00:{2 * n:02}.000 --> 00:00:{2 * n + 2:02}.000\n{line}\n\n"
        for n, line in enumerate(lines)
    )


@pytest.mark.parametrize(
    "lines",
    [
        ("<v Ines>The ferry</v>", "<v.loud Ines>leaves at <b>nine</b>.", "<v Omar>Fish &amp; tea?"),
        ("Ines: The ferry", "Ines: leaves at nine.", "Omar: Fish & tea?"),
        ("[Ines]: The ferry", "leaves at nine.\n[music]", "[Omar] Fish & tea?"),
    ],
)
def test_subtitles_give_whole_sentences_with_their_speakers(lines):
    for name, content in (("a.vtt", cues(*lines)), ("a.txt", cues(*lines).replace(".000", ",000"))):
        assert spoken(name, content) == [
            ("Ines", "The ferry leaves at nine."),
            ("Omar", "Fish & tea?"),
        ]
    assert local(segments("2024-03-02 10.00.vtt", cues(*lines))[1]) == "2024-03-02 10:00:04"


def test_a_colon_in_speech_names_nobody():
    assert spoken("a.vtt", cues("Hello.", "Remember: bring a coat.", "Bye."))[1] == (
        None,
        "Remember: bring a coat.",
    )


def test_scrolling_captions_are_read_once():
    scrolling = cues("we<00:00:01.000><c> left</c>", "we left\nat<00:00:03.000><c> nine</c>")

    assert texts("a.vtt", scrolling) == ["we left at nine"]


def test_a_cue_with_broken_times_is_named():
    broken = cues("One.", "Two.").replace("00:00:02.000 -->", "soon -->")

    assert "Line 10" in items("a.vtt", broken, Fault)[0].text


SRT = """\
1
00:00:01,000 --> 00:00:02,000
Which room
is it?

2
00:00:03,000 --> 00:00:04,000
42

"""


@pytest.mark.parametrize(
    "saved_as",
    [
        SRT,
        SRT.replace("\n", "\n\n"),
        SRT.replace("\n\n", "\n"),
        SRT.replace("room\n", "room\n\n"),
        f"0\n00:00:00,000 --> 00:00:01,000\n\n{SRT}",
        f"WEBVTT\n\n00:00.000 --> 00:01.000\n\nNOTE empty\n\nfirst cue{SRT[1:]}",
    ],
    ids=["clean", "double-spaced", "no-blanks", "stray-blank", "empty-cue", "empty-then-note"],
)
def test_blank_lines_lose_no_words_and_cue_numbers_are_not_spoken(saved_as):
    assert texts("a.srt", saved_as) == ["Which room is it?", "42"]


def test_a_sound_in_brackets_names_nobody():
    film = cues("Hello.", "[LAUGHS] Funny.", "[Music] So.", "[Music] Then.", "Bye.")

    assert {speaker for speaker, _ in spoken("a.vtt", film)} == {None}


@pytest.mark.parametrize("name", ["Noor Haddad: ", "<v Noor Haddad>"])
def test_where_each_cue_is_named_one_that_is_not_is_nobodys(name):
    meeting = cues(f"{name}Hello.", f"{name}Who joined?", "I am moving to Lisbon.")

    assert [s.is_owner for s in segments("a.vtt", meeting)] == [True, True, None]


def test_a_recording_with_no_date_ends_when_its_file_was_last_changed():
    assert local(segments("a.vtt", cues("One.", "Two."))[0]) == "2025-06-01 09:59:56"
    assert items("a.mp3", mp3(16_000), Clip)[0].ended == MODIFIED


def test_a_long_recording_is_cut_where_it_is_quiet(monkeypatch):
    monkeypatch.setattr(audio, "CLIP_SECONDS", 30)

    def write(file):
        with wave.open(file, "wb") as sound:
            sound.setparams((1, 2, 16_000, 0, "NONE", ""))
            sound.writeframes(hiss(24) + bytes(32_000) + hiss(15))

    first, second = items("20240302_100000.wav", saved(write), Clip)

    assert 24 < (first.ended - first.began).total_seconds() < 25
    assert second.began == first.ended
    assert (second.ended - first.began).total_seconds() == pytest.approx(40)


def mp3(rate):
    def write(file):
        with av.open(file, "w", format="mp3") as container:
            container.metadata["title"] = "Cafe"
            stream = container.add_stream("mp3", rate=rate, layout="mono")
            frame = av.AudioFrame.from_ndarray(np.zeros((1, 2 * rate), "<i2"), "s16", "mono")
            frame.rate = rate
            container.mux(stream.encode(frame) + stream.encode(None))

    return saved(write)


def test_a_recording_is_heard_past_damage_and_whatever_its_tags():
    joined = (mp3(16_000) + mp3(22_050)).replace(b"Cafe", b"Caf\xe9")

    (clip,) = items("a.mp3", joined, Clip)

    assert (clip.ended - clip.began).total_seconds() == pytest.approx(4, abs=0.3)
