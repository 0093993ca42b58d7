"""A day of speech through the journal and the next morning's awakening, on real processes.

Prints what she wrote and thought, and transcribes her speech to show what a listener hears.
"""

import time
from datetime import timedelta

import httpx
import numpy as np
from harness import annie, http_to, machine, read_lines
from journal import arguments, home_for, journal_of, report, run_routine

from annie.core.wire.awakening import Awakening, Musing
from annie.core.wire.speech import SPEECH_RATE

_WAV_HEADER_BYTES = 44


def listen(kernel: httpx.Client, voice: httpx.Client, musings: list[Musing]) -> None:
    sound = kernel.get("/v1/awakening/speech").raise_for_status().content
    samples = np.frombuffer(sound[_WAV_HEADER_BYTES:], np.int16) / 2**15
    seconds, said = len(samples) / SPEECH_RATE, sum(len(m.text) for m in musings if m.speech)
    print(f"\nSpeech: {seconds:.0f} s, {said / seconds:.1f} characters a second,", end=" ")
    print(f"peak {20 * np.log10(np.abs(samples).max()):.0f} dB. Whisper hears:")
    heard = voice.post("/v1/audio/transcriptions", files={"file": ("awakening.wav", sound)})
    print(heard.raise_for_status().json()["text"])


def main() -> None:
    given = arguments(__doc__).parse_args()
    if not given.day:
        raise SystemExit("Name the day with --day.")
    lines, morning = read_lines(given.segments), f"{given.day + timedelta(days=1)}T07:00"
    with (
        home_for(lines, given) as settings,
        http_to(settings, "kernel", 900) as kernel,
        http_to(settings, "voice", 900) as voice,
    ):
        for page in journal_of(settings, lines, given.day):
            report(page, lines)
        began = time.monotonic()
        run_routine(settings, "awakening", morning)
        with kernel.stream("GET", "/v1/awakening/text") as thinking:
            for line in thinking.iter_lines():
                print(line and f"{time.monotonic() - began:4.0f} s  {line}", flush=True)
        woken = Awakening.model_validate_json(kernel.get("/v1/awakening").content)
        spoken = sum(bool(musing.speech) for musing in woken.musings)
        print(f"\n{woken.ending}; {spoken} of {len(woken.musings)} are said aloud; {machine()}")
        chat = {"message": "Good morning", "now": morning}
        print(f"> Good morning\n{kernel.post('/v1/chat', json=chat).json()['reply']}")
        if spoken:
            annie(settings.home, "up", "voice")
            listen(kernel, voice, woken.musings)


if __name__ == "__main__":
    main()
