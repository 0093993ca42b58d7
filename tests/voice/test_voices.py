"""Crediting samples to voices, on made-up vectors and a made-up model."""

from dataclasses import replace

import numpy as np
import onnx
import onnx.parser
import pytest

from annie.voice.speakers.model import SILENCE, Sample, SpeakerModel, Thresholds
from annie.voice.speakers.roster import Person
from annie.voice.speakers.voices import UNKNOWN, Credit, Voices
from annie.voice.speech.audio import from_pcm
from tests.support.sound import pcm

AXES = dict(zip(["noor", "tomas", "pia", "a", "b", "noise"], np.eye(6, dtype="f"), strict=True))
NOOR = Person("Noor", is_owner=True, voiceprint=AXES["noor"])
TOMAS = Person("Tomas", voiceprint=AXES["tomas"])
PIA = Person("Pia", is_child=True, voiceprint=AXES["pia"])


def sample(seconds=2, **likeness):
    return Sample(sum(AXES[name] * share for name, share in likeness.items()) * seconds, seconds)


def new_voices(enrolled=(NOOR, TOMAS, PIA)):
    voices = Voices(Thresholds(different=0.2, same=0.4, owner=0.5))
    voices.enrolled = enrolled
    return voices


def credits(samples, **known):
    voices = new_voices(**known)
    return [voices.learn([one]) or voices.credit(one) for one in samples]


@pytest.mark.parametrize(
    ("heard", "credit"),
    [
        (sample(noor=0.55), Credit("Noor", is_owner=True)),
        (sample(noor=0.45), UNKNOWN),
        (sample(60, noor=0.45), UNKNOWN),
        (sample(tomas=0.45), Credit("Tomas", is_owner=False)),
        (sample(noor=0.6, tomas=0.58), UNKNOWN),
        (sample(pia=0.45), Credit("Pia", is_owner=False, is_child=True)),
        (sample(pia=0.35), Credit(is_child=True)),
        (sample(noor=0.6, pia=0.58), Credit(is_child=True)),
        (sample(noor=0.6, pia=0.5), Credit("Noor", is_owner=True)),
        (sample(a=0.9), Credit("Speaker 1", is_owner=False)),
        (sample(0.6, a=0.9), UNKNOWN),
        (sample(a=0.9, noor=0.25), UNKNOWN),
        (sample(4, a=0.9, noor=0.25), Credit("Speaker 1", is_owner=False)),
        (SILENCE, UNKNOWN),
    ],
)
def test_a_voice_is_credited_only_when_it_is_clear(heard, credit):
    assert credits([heard]) == [credit]


@pytest.mark.parametrize(
    ("heard", "speaker"),
    [(sample(a=0.65), "Noor"), (sample(a=0.55), None), (sample(a=0.65, b=0.62), None)],
)
def test_a_whisper_must_match_more_closely_than_a_voice(heard, speaker):
    voices = new_voices([replace(NOOR, whisper=AXES["a"]), replace(TOMAS, whisper=AXES["b"])])

    assert voices.credit_whisper(heard).speaker == speaker


def test_strangers_keep_their_numbers_and_may_be_the_owner_who_is_not_enrolled():
    heard = credits([sample(a=1), sample(b=1), sample(0.6, a=0.7), sample(b=0.8)], enrolled=[])

    assert heard == [Credit(f"Speaker {number}") for number in (1, 2, 1, 2)]


def test_a_stranger_who_once_sounds_like_the_owner_is_not_taken_for_them():
    assert credits([sample(a=1), sample(a=0.8, noor=0.55)])[1].speaker == "Speaker 1"


def test_two_numbers_that_turn_out_to_be_one_voice_become_one():
    between = [sample(9, a=0.6, b=0.7)] * 2

    assert credits([sample(a=1), sample(b=1), *between])[-1].speaker == "Speaker 1"


@pytest.mark.parametrize(
    ("first", "second", "differ"),
    [
        (sample(noor=0.6), sample(a=0.9, noor=0.1), True),
        (sample(noor=0.6, a=0.8), sample(noor=0.3, tomas=0.5, a=0.8), True),
        (sample(noor=0.6, a=0.8), sample(noor=0.25, b=0.9), False),
        (sample(a=1), sample(b=1), True),
        (sample(a=1), sample(a=0.3, b=1), False),
        (sample(a=1), sample(0.5, b=1), False),
    ],
)
def test_a_sentence_is_cut_only_on_good_evidence(first, second, differ):
    voices = new_voices()

    assert (voices.differ(first, second), voices.differ(second, first)) == (differ, differ)


def made_up_model(file, body, output="[1, 80]"):
    header = '<ir_version: 8, opset_import: ["" : 17]>'
    text = f"{header} m (float[1, frames, 80] feats) => (float{output} embs) {{ {body} }}"
    onnx.save(onnx.parser.parse_model(text), file)
    return file


def test_a_model_of_filterbanks_hears_neither_loudness_nor_pauses(tmp_path):
    body = "embs = ReduceL2 <axes = [1], keepdims = 0> (feats)"
    model = SpeakerModel(made_up_model(tmp_path / "model.onnx", body))
    speech = from_pcm(pcm("noor_plans"), 16_000)[:48_000]

    plain, quiet = model.sample(speech), model.sample(np.pad(speech / 8, (0, 32_000)))

    assert quiet.likeness(plain.voiceprint) == pytest.approx(plain.likeness(plain.voiceprint), 0.01)
    assert quiet.seconds == pytest.approx(plain.seconds, abs=0.2)
    assert model.sample(np.zeros(32_000, "f")) is SILENCE


def test_a_model_of_something_else_is_refused(tmp_path):
    file = made_up_model(tmp_path / "model.onnx", "embs = Relu(feats)", "[1, frames, 80]")

    with pytest.raises(ValueError, match="not one vector"):
        SpeakerModel(file)
