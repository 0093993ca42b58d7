import asyncio
import threading
from contextlib import closing
from io import BytesIO

import ctranslate2
import numpy as np
import pytest
from structlog.testing import capture_logs

from annie.core.words import folded_words
from annie.voice.speech.audio import RATE, from_file
from annie.voice.speech.engine import Engine
from annie.voice.speech.guess import Guess, likelier
from annie.voice.speech.model import fetch_whisper
from annie.voice.speech.transcriber import Transcriber
from annie.voice.speech.whisper import Order, Urgency, Utterance, Word, in_sentences, whole_words
from tests.support.sound import recording
from tests.support.world import eventually

NAMES = ("Annie", "Siobhan", "Noor Haddad")


def sound(name):
    return from_file(BytesIO(recording(name)))


async def heard(whisper, audio, **options):
    with closing(Transcriber(whisper)) as transcriber:
        spans = await transcriber.find_speech(audio)
        return await transcriber.transcribe(audio, spans, "en", **options)


async def test_two_answers_of_yes_are_both_kept_each_at_its_time(whisper):
    yes = np.pad(sound("yes"), RATE // 2)

    first, second = await heard(whisper, np.tile(yes, 2), timed_words=True)

    assert folded_words(first.text) == folded_words(second.text) == ["yes"]
    assert first.words[0].end < len(yes) / RATE < second.words[0].end


async def test_a_faint_whisper_is_heard(whisper):
    (said,) = await heard(whisper, sound("faint_whisper") / 3)

    assert "listening" in said.text


def test_a_hint_spells_a_name_but_puts_no_words_into_noise(whisper):
    order = Order("en", hints=(*NAMES, "<|endoftext|>"))
    clicks = (np.random.default_rng(0).random(2 * RATE) < 0.0004).astype("f4")

    assert "Siobhan" in whisper.recognise(sound("ask_siobhan"), order)[0].text
    assert whisper.recognise(clicks, order) == []
    assert whisper.recognise(np.zeros(RATE, "f4"), order) == []


def test_a_gpu_that_does_not_work_is_reported_and_the_cpu_is_used(servers, monkeypatch):
    real = ctranslate2.models.Whisper

    def without_gpu(*arguments, device, **options):
        if device == "cuda":
            raise RuntimeError("Library libcublas.so.12 is not found")
        return real(*arguments, device=device, **options)

    monkeypatch.setattr(ctranslate2, "get_cuda_device_count", lambda: 1)
    monkeypatch.setattr(ctranslate2.models, "Whisper", without_gpu)
    with capture_logs() as logs:
        engine = Engine(fetch_whisper(servers.whisper_model, servers.cache), 1)

    assert "libcublas" in logs[0]["cause"]
    assert [
        "spare key" in guess.text for *_, guess in engine.hear(sound("question"), "en", "")
    ] == [True]


async def test_a_live_turn_passes_a_clip_that_is_running_and_the_day_passes_an_upload():
    begun, release = [], threading.Event()

    class Stuck:
        def recognise(self, clip, order):
            begun.append(order.urgency)
            if order.urgency is Urgency.BULK:
                release.wait(60)
            return [Utterance("Hello.", 0, 1)]

    with closing(Transcriber(Stuck())) as transcriber:

        def start(urgency):
            job = transcriber.transcribe(np.zeros(RATE, "f4"), [(0, RATE)], "en", urgency=urgency)
            return asyncio.create_task(job)

        running = start(Urgency.BULK)
        await eventually(lambda: begun)
        abandoned, *waiting = map(start, [Urgency.ALL_DAY, Urgency.BULK, Urgency.ALL_DAY])
        await start(Urgency.LIVE)
        abandoned.cancel()
        await asyncio.wait([abandoned])
        release.set()
        await asyncio.gather(running, *waiting)

    assert begun == [Urgency.BULK, Urgency.LIVE, Urgency.ALL_DAY, Urgency.BULK]


@pytest.mark.parametrize(
    ("guess", "is_sure", "is_noise"),
    [
        (Guess("Water the roses.", -0.2, 0.05), True, False),
        (Guess("Water the roses. Water the roses.", -0.1, 0.05), False, False),
        (Guess("Water the noses", -0.9, 0.05), False, False),
        (Guess("Yes.", -0.9, 0.4), False, False),
        (Guess("you", -0.45, 0.92), False, True),
        (Guess("I'm sorry.", -1.9, 0.3), False, True),
        (Guess("Mmmmmmmmmmmm", -0.1, 0.6, ran_on=True), False, True),
    ],
)
def test_how_far_a_guess_is_believed(guess, is_sure, is_noise):
    assert (guess.is_sure(-0.5), guess.is_noise) == (is_sure, is_noise)


@pytest.mark.parametrize(
    ("hinted", "plain", "kept"),
    [
        ("Siobhan.", "Shivon.", "Siobhan."),
        ("Noor.", "No.", "No."),
        ("No, Siobhan Haddad.", "No, Shivon had add.", "No, Siobhan Haddad."),
        ("Annie, Siobhan, Noor.", "Oh.", "Oh."),
    ],
)
def test_a_hint_may_respell_a_name_but_not_make_one(hinted, plain, kept):
    assert likelier(Guess(hinted, -0.3, 0), Guess(plain, -0.7, 0), ", ".join(NAMES)).text == kept


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Shut the gate. " + "It is cold. " * 5 + "It i", "Shut the gate. It is cold."),
        ("you " * 20, ""),
        ("Nothing here goes round at all", "Nothing here goes round at all"),
    ],
)
def test_a_loop_is_said_once(text, kept):
    assert Guess(text, -0.1, 0, ran_on=True).without_loop().text == kept


@pytest.mark.parametrize(
    ("pieces", "sentences"),
    [
        (" Dr|.| Ito|'s| well|-|known|.| Yes|!", [[" Dr.", " Ito's", " well-known."], [" Yes!"]]),
        (" 你|好|。|再|见", [[" 你", "好。"], ["再", "见"]]),
    ],
)
def test_timed_pieces_become_words_and_sentences(pieces, sentences):
    words = whole_words([Word(text, at, at + 1) for at, text in enumerate(pieces.split("|"))])

    assert [[word.text for word in one] for one in in_sentences(words)] == sentences
