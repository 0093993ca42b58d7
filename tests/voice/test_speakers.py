"""Enrolment and speaker turns, with a real model on synthesised voices."""

import asyncio
import threading
import wave
from io import BytesIO
from pathlib import Path

import pytest
from typer.testing import CliRunner

from annie.cli.listening import microphone
from annie.cli.main import app
from annie.core.errors import AnnieError
from annie.voice.speakers import source
from annie.voice.speech.audio import RATE, from_file
from annie.voice.speech.whisper import Utterance
from scripts.bench.clips import whispered
from scripts.make_speaker_model import make_model
from tests.support.omi import post, said
from tests.support.sound import as_pcm, hiss, pcm, recording
from tests.support.speakers import Babbler, enrol, tell_voices_apart
from tests.support.world import eventually

SPEECH = Path(__file__).parents[1] / "support/speech"


@pytest.fixture(autouse=True)
def with_a_model(world):
    tell_voices_apart(world)
    world.recogniser = Babbler()


async def hear(world, *sounds):
    """Each sound in turn, after a pause. Returns the new segments."""
    before = len(await world.segments())
    for one in sounds:
        world.clock.advance(seconds=20)
        await world.omi("audio", content=one + hiss(1), params={"sample_rate": RATE})
        world.clock.advance(seconds=8)

    async def is_heard():
        return (await world.voice.get("/health")).json()["pending"] == 0 and (
            len(found := await world.segments()) >= before + len(sounds) and found[before:]
        )

    return await eventually(is_heard)


def as_wav(samples):
    with wave.open(file := BytesIO(), "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes(samples)
    return file.getvalue()


async def status(world):
    return (await world.voice.get("/v1/speakers")).json()


async def kept(world):
    return [
        one["segment"] for one in (await world.voice.get("/v1/recordings")).json()["recordings"]
    ]


def on_disk(world):
    return b"".join(file.read_bytes() for file in (world.home / "spool").iterdir())


async def test_names_outlast_a_conversation_and_numbers_do_not(world):
    await world.start("context", "voice")
    await enrol(world, "me", "noor_enrols")
    await world.restart("voice")

    first = await hear(world, *map(pcm, ["guest_asks", "statement", "tomas_answers", "guest_adds"]))
    world.clock.advance(minutes=10)
    second = await hear(world, pcm("tomas_enrols"), pcm("noor_plans"))

    assert [s["speaker"] for s in first] == ["Speaker 1", "Noor Haddad", "Speaker 2", "Speaker 1"]
    assert [(s["speaker"], s["is_owner"], bool(s["prosody"])) for s in second] == [
        ("Speaker 1", False, False),
        ("Noor Haddad", True, True),
    ]


async def test_a_sentence_in_two_voices_is_cut_between_them_in_an_import(world, whisper):
    await world.start("context", "kernel", "voice")
    await enrol(world, "me", "noor_enrols")
    await enrol(world, "Tomas", "tomas_enrols")
    world.recogniser.recognise = whisper.recognise
    call = as_wav(pcm("noor_plans") + pcm("tomas_answers"))

    await world.kernel.post("/v1/imports", files={"file": ("call.wav", call)})

    noor, tomas = await world.segments()
    assert (noor["speaker"], noor["is_owner"]) == ("Noor Haddad", True)
    assert (tomas["speaker"], tomas["is_owner"]) == ("Tomas", False)
    assert "early train" in noor["text"]
    assert "remembers to feed" in tomas["text"]


async def test_enrolment_refuses_with_the_cause_and_warns_of_a_known_voice(world):
    await world.start("voice")

    for name, recordings, form, cause in [
        ("me", ["question"], {}, "too little speech"),
        ("me", ["noor_enrols", "tomas_answers"], {}, "more than one voice"),
        ("Speaker 2", ["noor_enrols"], {}, "number"),
        ("noor", ["noor_enrols"], {"is_child": True}, "owner cannot"),
    ]:
        refusal = await enrol(world, name, *recordings, **form)
        assert (refusal.status_code, cause in refusal.text) == (422, True), refusal.text
    assert (await world.voice.post("/v1/speakers/me", files={"file": b"no"})).status_code == 415
    assert (await status(world))["speakers"] == []

    await enrol(world, "me", "noor_enrols")
    assert (await world.voice.delete("/v1/speakers/")).status_code == 404
    twin = await enrol(world, "Ines", "statement", "noor_plans")
    assert "like that of Noor Haddad" in twin.json()["warnings"][0]


async def test_a_whisper_is_nobodys_until_it_is_enrolled(world):
    def whisper(name):
        return whispered(from_file(BytesIO(recording(name))))

    async def enrol_whisper(sound):
        files, form = {"file": sound}, {"is_whisper": True}
        return await world.voice.post("/v1/speakers/me", files=files, data=form)

    async def speaker_of(name):
        files, form = {"file": as_wav(as_pcm(whisper(name)))}, {"began_at": "2026-03-01T10:00"}
        (turn,) = (await world.voice.post("/v1/audio/turns", files=files, data=form)).json()[
            "turns"
        ]
        return turn["speaker"]

    own = as_wav(as_pcm(whisper("noor_enrols")))
    await world.start("voice")
    assert "everyday voice first" in (await enrol_whisper(own)).text
    await enrol(world, "me", "noor_enrols")
    assert await speaker_of("statement") is None
    assert "too little whispering" in (await enrol_whisper(recording("noor_enrols"))).text
    await enrol_whisper(own)
    assert (await enrol(world, "me", "noor_enrols")).json()["has_whisper"]

    heard = [await speaker_of(name) for name in ("statement", "guest_asks", "tomas_answers")]
    assert heard == ["Noor Haddad", None, None]
    assert "Annie" in world.recogniser.orders[-1].hints


async def test_the_command_enrols_marks_lists_and_removes(world, monkeypatch):
    async def hear_microphone(device, recorder):
        recorder.add(pcm("noor_enrols"))

    async def annie(*arguments):
        run = CliRunner(env={"ANNIE_HOME": str(world.home)}).invoke
        done = await asyncio.to_thread(run, app, ["enroll", *map(str, arguments)])
        return str(done.exception) if done.exit_code else done.output

    monkeypatch.setattr(microphone, "open_microphone", lambda device: BytesIO())
    monkeypatch.setattr(microphone, "hear_microphone", hear_microphone)
    await world.start("voice")
    assert "Owner detection is off" in await annie("--list")
    assert "Enrolled Noor Haddad (you)" in await annie()
    assert "Enrolled Noor Haddad (you)" in await annie(SPEECH / "noor_enrols.ogg")
    assert "Tomás (a child): 1" in await annie("Tomás", SPEECH / "tomas_enrols.ogg", "--child")
    assert "Tomás: 1" in await annie("tomas", "--mark", "--no-child")
    assert "Pia (a child): no voiceprint" in await annie("Pia", "--mark", "--child")
    assert "Cannot read Haddad" in await annie("Ines", "Haddad")
    assert "Removed Tomás" in await annie("Tomas", "--remove")
    assert "Nobody of that name" in await annie("Tomas", "--remove")

    listed = await annie("--list")
    assert [name in listed for name in ("Noor", "Pia", "Tomás")] == [True, True, False]
    assert "Owner detection is off" not in listed
    assert "Child detection is off" in listed
    assert "Tomás".encode() not in on_disk(world)


async def test_a_changed_model_is_noticed_and_credits_nobody(world, tmp_path):
    await world.start("context", "voice")
    await enrol(world, "me", "noor_enrols")
    # The same weights with a note added, so that only the check can tell.
    (tmp_path / "other.onnx").write_bytes(make_model(world.settings.cache).read_bytes() + b"2\x01x")
    world.configure(speaker_model=tmp_path)
    await world.restart("voice")

    assert (
        "The speaker model has changed. Enrol again: Noor Haddad." in (await status(world))["notes"]
    )
    assert [s["speaker"] for s in await hear(world, pcm("statement"))] == ["Speaker 1"]


async def test_she_hears_while_the_model_cannot_be_fetched(world, monkeypatch, tmp_path):
    model, tries, gives_up = make_model(world.settings.cache), [], threading.Event()

    def download(repository, files, folder):
        tries.append(repository)
        if len(tries) == 1:
            gives_up.wait(60)
            raise AnnieError("refused")
        (folder / files[0]).write_bytes(model.read_bytes())

    async def says(words):
        return words in (await status(world))["notes"][0]

    monkeypatch.setattr(source, "download", download)
    await world.start("context")
    monkeypatch.setenv("ANNIE_CACHE", str(tmp_path))  # The environment's would beat a setting.
    world.configure(speaker_model="invented/voices/model.onnx")
    await world.start("voice")

    assert [s["speaker"] for s in await hear(world, pcm("statement"))] == [None]
    assert not world.recogniser.orders[0].timed_words
    assert await says("Owner and child detection are off")
    gives_up.set()
    await eventually(lambda: says("could not be downloaded"))
    assert (await enrol(world, "me", "noor_enrols")).json()["is_recognised"]
    assert tries == ["invented/voices"] * 2


async def test_forgetting_a_person_takes_their_voiceprint_hint_and_sound(world):
    async def hints():
        form = {"began_at": "2026-03-01T10:00"}
        await world.voice.post("/v1/audio/turns", files={"file": recording("question")}, data=form)
        return world.recogniser.orders[-1].hints

    async def hints_are(*names):
        return await hints() == ("Noor Haddad", *names)

    world.configure(keep_audio_days=2)
    await world.start("context", "voice")
    await world.context.post("/v1/facts", json={"relation": "sister", "value": "Zubeida"})
    await enrol(world, "Tomas", "tomas_enrols")
    await eventually(lambda: hints_are("Tomas", "Zubeida"))
    (segment,) = await hear(world, pcm("tomas_answers"))
    await eventually(lambda: kept(world))
    played = (await world.voice.get(f"/v1/recordings/{segment['id']}")).content
    assert 3 < len(from_file(BytesIO(played))) / RATE < 4.5
    assert played[-64:] in on_disk(world)

    await world.context.post("/v1/forget", json={"person": "Tomas", "confirm": True})

    await eventually(lambda: hints_are("Zubeida"))
    assert (await status(world))["speakers"] == []
    assert not any(trace in on_disk(world) for trace in (played[-64:], b"Tomas"))


async def test_sound_is_kept_only_on_request_past_the_filter_and_for_so_long(world):
    await world.start("context", "voice")
    await hear(world, pcm("question"))
    assert b"OggS" not in on_disk(world)

    world.configure(keep_audio_days=1)
    await world.restart("voice")
    await enrol(world, "Tomas", "tomas_enrols", is_child=True)
    with_a_child = pcm("tomas_answers") + hiss(3) + pcm("guest_asks") + hiss(1)
    world.clock.advance(seconds=30)
    await world.omi("audio", content=with_a_child, params={"sample_rate": RATE})
    world.clock.advance(seconds=8)
    assert (await world.decisions("speech_filtered"))[0]["data"]["withheld"] == 2
    world.recogniser.recognise = lambda *_: [Utterance("We need more milk.", 0, 1)]
    await hear(world, pcm("question"))
    del world.recogniser.recognise
    world.clock.advance(hours=2)
    (adult,) = await hear(world, pcm("statement"))
    assert await eventually(lambda: kept(world)) == [adult["id"]]

    world.clock.advance(days=1)
    assert (await world.voice.get(f"/v1/recordings/{adult['id']}")).status_code == 404
    await world.restart("voice")
    await eventually(lambda: b"OggS" not in on_disk(world))


async def test_sound_goes_with_words_that_are_stored_under_omis_id(world):
    world.configure(keep_audio_days=1)
    await world.start("context", "voice")
    await post(world, said("word0 word1 word2 word3 word4.", 0, 2))
    world.clock.advance(seconds=3)
    (segment,) = await eventually(world.segments)
    await world.omi("audio", content=pcm("question") + hiss(1), params={"sample_rate": RATE})
    world.clock.advance(seconds=8)
    assert segment["id"] not in await eventually(lambda: kept(world))

    await world.context.delete(f"/v1/segments/{segment['id']}")

    await eventually(lambda: b"OggS" not in on_disk(world))
