"""Every sound here is generated from a seed, and the speech is synthesised."""

from io import BytesIO

import numpy as np
import pytest

from annie.voice.sounds.prosody import is_whispered, prosody_of
from annie.voice.sounds.sentry import Sentry
from annie.voice.speech.audio import RATE, from_file
from scripts.bench import soundscapes as made
from tests.support.sound import recording

WOMAN, MAN = (from_file(BytesIO(recording(name))) for name in ("statement", "tomas_answers"))
PLACES = {
    "near": lambda rng, wave: made.in_room(rng, wave, -3).clip(-1, 1),
    "far": lambda rng, wave: made.in_room(rng, made.reverberant(rng, wave), -45, -55),
    "opus": lambda rng, wave: made.through_opus(made.in_room(rng, wave)),
}


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def heard(wave, rate=RATE, chunk=32_000):
    """When each sound was first recognised, in seconds after it began."""
    sentry, pcm, first = Sentry(rate, {"alarm", "cry"}), made.as_pcm(wave, rate), {}
    for start in range(0, len(pcm), chunk):
        for sound, ago in sentry.hear(pcm[start : start + chunk]):
            end = min(start + chunk, len(pcm)) / 2 / rate
            first.setdefault(sound, round(end - ago - made.LEAD_IN, 2))
    return first


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("alarm", made.ALARMS)
def test_an_alarm_is_recognised_within_eight_seconds(rng, alarm, place):
    assert heard(PLACES[place](rng, alarm(rng)[: 8 * RATE])).keys() == {"alarm"}


@pytest.mark.parametrize("alarm", [made.t3, made.fast_beeping])
def test_louder_talk_does_not_hide_a_smoke_alarm(rng, alarm):
    assert heard(made.under(rng, alarm(rng), WOMAN)).keys() == {"alarm"}


def test_neither_the_chunks_nor_the_rate_matter(rng):
    wave = made.in_room(rng, made.t3(rng, cycles=2))
    whole = heard(wave, chunk=10**7)
    assert heard(wave, chunk=322) == whole
    for rate in (8000, 44_100):
        assert heard(wave, rate) == pytest.approx(whole, abs=0.6)


@pytest.mark.parametrize("other", made.LOOKALIKES)
def test_other_sounds_set_nothing_off(rng, other):
    assert heard(made.in_room(rng, other(rng))) == {}


@pytest.mark.parametrize("seed", [145, 179, 188])
def test_nor_does_a_repeated_note_whose_overtone_the_room_brings_out(seed):
    rng = np.random.default_rng(seed)
    assert heard(made.in_room(rng, made.reverberant(rng, made.music(rng)))) == {}


def test_nor_does_speech_or_silence(rng):
    assert heard(made.in_room(rng, np.concatenate([WOMAN, MAN] * 2), -10)) == {}
    assert heard(np.zeros(5 * RATE)) == {}


@pytest.mark.parametrize(
    ("above", "seconds", "is_cry"), [(25, 6, True), (15, 6, False), (25, 1, False)]
)
def test_a_cry_must_last_and_be_20_decibels_above_the_room(rng, above, seconds, is_cry):
    wave = made.in_room(rng, made.cry(rng)[: seconds * RATE], above - 50, -50)
    assert list(heard(wave)) == ["cry"] * is_cry


@pytest.mark.parametrize("condition", made.CONDITIONS)
def test_a_whisper_is_told_from_speech_that_is_only_hard_to_hear(rng, condition):
    spoil = made.CONDITIONS[condition]
    for speech in (WOMAN, MAN):
        assert not is_whispered(spoil(rng, speech))
        if condition not in ("noise as loud", "telephone"):  # In doubt, it says no.
            assert is_whispered(spoil(rng, made.whispered(rng, speech)))


@pytest.mark.parametrize("hertz", [70, 110, 220, 440])
def test_pace_pitch_and_energy_leave_out_the_silence_around(hertz):
    voice = made.at_level(made.tone(np.full(2 * RATE, hertz), (0.3, 1, 0.7, 0.4)), -20)
    prosody = prosody_of(np.pad(voice, RATE).astype(np.float32), "One two three, four five six.")
    expected = {"pace": 180, "pitch": hertz, "energy": -20}
    assert prosody.model_dump() == pytest.approx(expected, rel=0.03)


def test_a_whisper_has_no_pitch_and_nothing_has_no_prosody(rng):
    assert prosody_of(made.whispered(rng, WOMAN).astype(np.float32), "Hush.").pitch is None
    assert prosody_of(WOMAN, "...") is None
    for nothing in (WOMAN[:0], WOMAN[8000:8100], np.zeros(RATE, np.float32)):
        assert prosody_of(nothing, "Hush.") is None
        assert not is_whispered(nothing)
