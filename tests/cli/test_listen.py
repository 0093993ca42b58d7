"""`annie listen`, with stand-ins for the pendant and the microphone. No adapter is touched."""

import asyncio
from contextlib import asynccontextmanager, closing
from datetime import datetime, timedelta
from functools import partial
from unittest.mock import create_autospec

import miniaudio
import numpy as np
import pytest
from bleak.exc import BleakBluetoothNotAvailableError, BleakBluetoothNotAvailableReason, BleakError

from annie.cli.listening import bluetooth
from annie.cli.listening.backlog import Backlog, Take
from annie.cli.listening.microphone import hear_microphone, open_microphone
from annie.cli.listening.packets import Decoder, Reassembler
from annie.cli.listening.pendant import choose_pendant, hear_pendant
from annie.cli.listening.recorder import Recorder
from annie.cli.listening.session import listen
from annie.cli.status import show_inputs
from annie.core.errors import AnnieError, Unavailable
from annie.core.wire.heard import Inputs
from annie.core.wire.inlets import Listened
from tests.support.pendant import CODECS, Pendant, encoded, notifications
from tests.support.sound import QUESTION, STATEMENT, ByLength, hiss, pcm
from tests.support.world import ManualClock, eventually

PRETEND = [miniaudio.Backend.NULL]


@pytest.mark.parametrize(
    ("sent", "frames"),
    [
        ("65534.0a 65535.1b 0.0c 1.0d", [("ab", 0), ("c", 0)]),
        ("1.0a 2.1b 4.0e 5.1f 6.0g", [("ef", 2)]),  # The frame before a gap may be partial.
        ("65535.0a 1.0c 2.0d", [("c", 2)]),
        ("1.1b 2.0c 2.0c 3.0d", [("c", 1)]),  # Joined midway, and one came twice.
        ("1.0a 2.2c 3.0d 4.0e", [("d", 2)]),
    ],
)
def test_frames_are_put_together_and_partial_ones_dropped(sent, frames):
    reassembler, found = Reassembler(), []
    for one in sent.split():
        counter, (index, letter) = int(one[:-3]), one[-2:]
        packet = counter.to_bytes(2, "little") + bytes([int(index)]) + letter.encode()
        for frame, lost in (reassembler.add(packet), reassembler.add(b"\1")):
            found += [(frame.decode(), lost)] if frame else []

    assert found == frames


@pytest.mark.parametrize("codec", CODECS)
def test_every_codec_keeps_the_sound_and_its_time_through_losses(codec):
    sent = notifications(encoded(pcm("question", CODECS[codec][1]), codec))
    del sent[90:93], sent[35]  # The counter wraps at the second.
    decoder = Decoder(codec)
    heard = b"".join(map(decoder.decode, sent))

    def loudness(sound):
        return np.frombuffer(sound[:57_600], "<i2").reshape(-1, 1600).std(axis=1)

    assert abs(len(heard) - len(pcm("question"))) < 0.08 * 32_000
    assert np.corrcoef(loudness(heard), loudness(pcm("question")))[0, 1] > 0.8


def test_a_broken_frame_is_passed_over_and_an_unknown_codec_is_named():
    frames = encoded(pcm("question"), 21)
    frames[10:12] = [b"\xff\xff\xff", b"\x03"]

    heard = b"".join(map(Decoder(21).decode, notifications(frames)))

    assert abs(len(heard) - len(pcm("question"))) < 0.08 * 32_000
    with pytest.raises(AnnieError, match="codec 22"):
        Decoder(22)


def test_only_the_chosen_pendant_is_listened_to(tmp_path):
    ours, theirs, file = ("AA", "Omi"), ("BB", "Omi"), tmp_path / "address"
    for found, cause in [([], "No pendant"), ([ours, theirs], "AA, BB")]:
        with pytest.raises(AnnieError, match=cause):
            choose_pendant(found, None, file)

    assert choose_pendant([ours], None, file) == choose_pendant([theirs], None, file) == "AA"
    assert choose_pendant([], "BB", file) == "BB"


def test_the_backlog_is_bounded_private_and_for_one_listener(tmp_path):
    file = tmp_path / "listen/hall.sqlite"
    with closing(Backlog(file, 70_000)) as backlog:
        backlog.add([Take(str(n), n, False, hiss(1, seed=n)) for n in range(3)])
        with pytest.raises(AnnieError, match="already running"):
            Backlog(file, 70_000)

    with closing(Backlog(file, 70_000)) as backlog:
        assert (backlog.count, backlog.oldest().key) == (2, "1")
    for kept in file.parent.iterdir():
        assert kept.stat().st_mode & 0o077 == 0
        assert hiss(1, seed=0)[999:1063] not in kept.read_bytes()


async def test_a_microphone_gives_sound_or_says_why_not():
    recorder = Recorder(ManualClock())
    hearing = asyncio.create_task(hear_microphone(None, recorder, PRETEND))
    await eventually(lambda: recorder.samples)
    hearing.cancel()
    await asyncio.wait([hearing])

    with pytest.raises(Unavailable, match="No microphone is called"):
        open_microphone("the one in the attic", PRETEND)
    with pytest.raises(Unavailable, match="No microphone can be opened"):
        open_microphone(None, [miniaudio.Backend.WEBAUDIO])  # No computer has it.


async def test_bleaks_failures_become_sentences(monkeypatch):
    bleak = create_autospec(bluetooth.BleakScanner), create_autospec(bluetooth.BleakClient)
    monkeypatch.setattr(bluetooth, "BleakScanner", bleak[0])
    monkeypatch.setattr(bluetooth, "BleakClient", bleak[1])
    find, client = bleak[0].find_device_by_address, bleak[1].return_value
    client.read_gatt_char.side_effect = BleakError("Not connected")
    off = BleakBluetoothNotAvailableError(
        "It is off.", BleakBluetoothNotAvailableReason.POWERED_OFF
    )

    for found, sentence in [
        (off, r"cannot be used \(It is off\)"),
        (FileNotFoundError(), "no Bluetooth service"),
        (None, "not in reach"),
        (object(), "does not answer"),
    ]:
        find.side_effect = [found]
        with pytest.raises(Unavailable, match=sentence):
            await hear_pendant(partial(bluetooth.connect, "AA"), Recorder(ManualClock()))
    client.disconnect.assert_awaited_once()


@asynccontextmanager
async def listening(world, clock, pendant):
    who, hear = Listened(device="pendant", name="desk"), partial(hear_pendant, pendant.connect)
    task = asyncio.create_task(listen(world.settings, clock, who, hear, hours=1))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
    assert task.cancelled()


async def say_to(pendant, sound):
    notify = await eventually(lambda: pendant.notify)
    sent = notifications(encoded(sound, 21))
    for notification in sent[:70] + sent[73:]:
        notify(notification)


async def test_the_pendant_is_heard_through_its_absence_annies_and_a_restart(world, capsys):
    world.recogniser = ByLength()
    await world.start("context")
    its_clock = ManualClock(world.clock.now() - timedelta(days=400))  # It was never set.
    pendant, spoken_at = Pendant(absent_for=7), world.clock.now()

    async with listening(world, its_clock, pendant):
        await say_to(pendant, pcm("statement"))
    assert its_clock.slept == [1, 2, 4, 8, 16, 30, 30]
    (kept,) = (world.home / "listen").glob("*.sqlite")
    assert kept.stat().st_size > 100_000

    for clock in (its_clock, world.clock):
        clock.advance(hours=2)
    await world.start("voice")
    pendant = Pendant()
    async with listening(world, its_clock, pendant):
        await eventually(world.texts)
        pendant.walk_away()
        await say_to(pendant, pcm("question") + hiss(1.5))
        await eventually(lambda: world.texts(offset=1))

    old, new = await world.segments()
    assert (old["text"], new["text"], new["source"]) == (STATEMENT, QUESTION, "listen-pendant:desk")
    assert 3.5 < (spoken_at - datetime.fromisoformat(old["said_at"])).total_seconds() < 4.5
    assert kept.stat().st_size < 30_000
    show_inputs(Inputs(**(await world.voice.get("/v1/inputs")).json()).inputs)
    printed = capsys.readouterr().out
    assert "Its battery is at 12%." in printed
    assert "(desk) last arrived 2026-03-02 11:00 with 12% of its battery, and needs" in printed
