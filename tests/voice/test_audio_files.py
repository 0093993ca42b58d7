from io import BytesIO

import av
import numpy as np
import pytest

from annie.core.errors import Refused
from annie.voice.speech.audio import RATE, blocks_of, from_file, from_pcm


def tone(container="wav", codec="pcm_s16le", rate=RATE, layout="mono", seconds=2, title="A tone"):
    """A file of 440 Hz."""
    wave = np.sin(2 * np.pi * 440 * np.arange(seconds * rate) / rate, dtype="f4") / 2
    frame = av.AudioFrame.from_ndarray(wave.reshape(1, -1), format="flt", layout="mono")
    frame.sample_rate = rate
    file = BytesIO()
    with av.open(file, "w", format=container) as output:
        output.metadata["title"] = title
        stream = output.add_stream(codec, rate, layout=layout)
        output.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def mp3(**options):
    return tone("mp3", "libmp3lame", **options)


def with_hole(file):
    return file[: len(file) // 2] + b"\xff" * 400 + file[len(file) // 2 + 400 :]


def without_length(wav):
    """As a recorder leaves it that was stopped before it could write the header."""
    at = wav.index(b"data") + 4
    return wav[:at] + bytes(4) + wav[at + 4 :]


READABLE = {
    "8 kHz mu-law": (lambda: tone(codec="pcm_mulaw", rate=8000), 2),
    "44.1 kHz stereo": (lambda: tone(rate=44_100, layout="stereo"), 2),
    "96 kHz, 24 bits, 5.1": (lambda: tone(codec="pcm_s24le", rate=96_000, layout="5.1"), 2),
    "floats": (lambda: tone(codec="pcm_f32le"), 2),
    "M4A": (lambda: tone("ipod", "aac", 44_100), 2),
    "WebM": (lambda: tone("webm", "libopus", 48_000), 2),
    "cut on an odd byte": (lambda: tone()[: -2 * RATE - 1], 1),
    "no length in the header": (lambda: without_length(tone()), 2),
    "a title in Latin-1": (lambda: tone(title="Caf?").replace(b"Caf?", b"Caf\xe9"), 2),
    "damaged in the middle": (lambda: with_hole(tone("flac", "flac", seconds=8)), 8),
    "two rates joined": (lambda: mp3() + mp3(rate=44_100, layout="stereo"), 4),
}


@pytest.mark.parametrize("name", READABLE)
def test_a_file_is_heard_at_its_true_length_and_pitch(name):
    make, seconds = READABLE[name]

    audio = from_file(BytesIO(make()))

    assert len(audio) / RATE == pytest.approx(seconds, rel=0.1)
    assert np.abs(np.fft.rfft(audio)).argmax() * RATE / len(audio) == pytest.approx(440, abs=3)


def blanked(m4a):
    start, end = m4a.index(b"mdat") + 4, m4a.rindex(b"moov") - 4
    return m4a[:start] + bytes(end - start) + m4a[end:]


def at_rate(wav, rate):
    return wav[:24] + rate.to_bytes(4, "little") + (2 * rate).to_bytes(4, "little") + wav[32:]


@pytest.mark.parametrize(
    ("make", "status", "cause"),
    [
        (lambda: tone()[:30], 415, "not audio"),
        (lambda: blanked(tone("ipod", "aac", 44_100)), 415, "damaged"),
        (lambda: at_rate(tone(), 16), 422, "16 Hz"),
        (lambda: at_rate(tone(), 8), 413, "longer than 60 minutes"),
    ],
)
def test_a_file_that_cannot_be_heard_is_refused_with_the_cause(make, status, cause):
    with pytest.raises(Refused, match=cause) as refusal:
        from_file(BytesIO(make()))

    assert refusal.value.status == status


def test_a_recording_of_nothing_is_no_fault():
    assert len(from_file(BytesIO(tone()[: -4 * RATE]))) == 0


def test_a_long_file_is_decoded_as_it_is_read():
    file = BytesIO(tone(seconds=125))
    blocks = blocks_of(file, 60)

    assert len(next(blocks)) == 60 * RATE
    assert file.tell() < 0.6 * len(file.getvalue())
    assert [len(block) / RATE for block in blocks] == [60, 5]


def test_half_a_sample_is_left_out():
    assert from_pcm(b"\x00\x40\x7f", RATE).tolist() == [0.5]
