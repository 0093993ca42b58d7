"""Start time, the pendant's reply time, and the memory of all processes after use (Linux)."""

import argparse
import json
import time
import uuid
from pathlib import Path

import httpx
import numpy as np
import psutil
from harness import annie, machine, percentiles, read_lines, scratch_home, settle

from annie import Annie
from annie.cli.processes.roster import Roster
from annie.core.addresses import local_url
from annie.core.settings import Settings
from annie.voice.speech.audio import RATE, from_file, to_pcm


def post_all(settings: Settings, webhook: str, bodies: list[bytes]) -> list[float]:
    url = f"{local_url(settings, 'voice')}/omi/{settings.omi_secret.get_secret_value()}/{webhook}"
    seconds = []
    with httpx.Client(params={"uid": "bench", "sample_rate": RATE}) as http:
        for body in bodies:
            began = time.perf_counter()
            http.post(url, content=body).raise_for_status()
            seconds.append(time.perf_counter() - began)
            time.sleep(0.02)
    return seconds


def fragments(texts: list[str]) -> list[bytes]:
    return [
        json.dumps([{"id": str(uuid.uuid4()), "text": text, "start": at, "end": at + 1}]).encode()
        for at, text in enumerate(texts)
    ]


def bursts(folder: Path) -> list[bytes]:
    pcm = b""
    for clip in sorted([*folder.glob("*.wav"), *folder.glob("*.flac")]):
        with clip.open("rb") as file:
            pcm += to_pcm(np.pad(from_file(file), RATE))
    return [pcm[start : start + 2 * RATE] for start in range(0, len(pcm), 2 * RATE)]


def megabytes(home: Path) -> dict[str, int]:
    """Proportional set size, in which shared pages count once."""
    roster, sizes = Roster(home), {}
    for name in sorted({*roster.wanted(), "supervisor"}):
        running = roster.running(name)
        assert running, f"{name} died"
        process = psutil.Process(running.pid)
        family = [process, *process.children()] if name == "postgres" else [process]
        sizes[name] = round(sum(member.memory_full_info().pss for member in family) / 1e6)
    return sizes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "segments", type=Path, help="JSON Lines of segments, sent as live transcripts"
    )
    parser.add_argument("speech", type=Path, help="a folder of WAV and FLAC clips, sent as audio")
    options = parser.parse_args()
    texts = [segment["text"] for segment in read_lines(options.segments)][:600]
    print(machine())
    with scratch_home() as settings, Annie(settings.home) as client:
        print(
            "transcript webhook:",
            percentiles(post_all(settings, "transcript", fragments(texts[:300]))),
        )
        print("audio webhook:", percentiles(post_all(settings, "audio", bursts(options.speech))))
        busy = post_all(settings, "transcript", fragments(texts[300:]))
        print("transcript webhook, while Whisper works:", percentiles(busy))
        settle(client)
        for text in texts[:200]:
            client.ask(f"Who said {text[:60]}?")
        sizes = megabytes(settings.home)
        print(f"memory after use: {sum(sizes.values())} MB", sizes)
        annie(settings.home, "down")
        began = time.perf_counter()
        annie(settings.home, "up")
        print(f"later start: {time.perf_counter() - began:.1f} s")


if __name__ == "__main__":
    main()
