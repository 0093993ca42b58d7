"""How rightly speech is credited to voices, and what that costs.

The folder holds `two_speakers.wav`, its turns as `.rttm`, its sentences as `.stm`, and clips of one
voice each. Clips whose names begin alike, up to the last `_` and a number, are of the same voice.
"""

import argparse
import asyncio
import re
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import closing
from itertools import permutations
from pathlib import Path

import numpy as np
from harness import machine

from annie.core.settings import Settings
from annie.core.words import sentences
from annie.voice.speakers.model import SpeakerModel
from annie.voice.speakers.roster import Person
from annie.voice.speakers.source import fetch_speaker_model
from annie.voice.speakers.turns import credit_turns, sound_of
from annie.voice.speakers.voices import Credit, Voices
from annie.voice.speech.audio import RATE, Audio, from_file
from annie.voice.speech.model import fetch_whisper
from annie.voice.speech.transcriber import Transcriber
from annie.voice.speech.whisper import Utterance, Whisper

Stretch = tuple[str, float, float]
Turns = list[tuple[Utterance, Credit]]

HALVES = (0.0, 18.0), (18.0, 30.0)  # At a change of turn, near the middle of the speech.
ENROLLED_SECONDS = 5


def read_audio(file: Path) -> Audio:
    with file.open("rb") as stream:
        return from_file(stream)


def within(stretches: Sequence[Stretch], since: float, until: float) -> list[Stretch]:
    return [(who, a - since, b - since) for who, a, b in stretches if since <= (a + b) / 2 < until]


def frames(stretches: Sequence[Stretch]) -> dict[int, set[str]]:
    speaking = defaultdict(set)
    for who, start, end in stretches:
        for frame in range(round(start * 100), round(end * 100)):
            speaking[frame].add(who)
    return speaking


def diarisation_error(truth: list[Stretch], turns: Turns, names: dict[str, str]) -> float:
    """With no collar. Overlaps count, and so does "unknown"."""
    right = frames(truth)
    found = frames([(names.get(c.speaker or "", "?"), said.start, said.end) for said, c in turns])
    faults = sum(
        max(len(right[frame]), len(found[frame])) - len(right[frame] & found[frame])
        for frame in {*right, *found}
    )
    return faults / sum(map(len, right.values()))


def word_credits(sentences: list[Stretch], turns: Turns, names: dict[str, str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for said, credit in turns:
        for word in said.words:
            middle = (word.start + word.end) / 2
            truth = min(sentences, key=lambda one: max(one[1] - middle, middle - one[2]))[0]
            is_right = names.get(credit.speaker or "") == truth
            counts["right" if is_right else "wrong" if credit.speaker else "unknown"] += 1
            counts["wrongly the owner's"] += bool(credit.is_owner and not is_right)
    return counts


class Call:
    def __init__(self, folder: Path, model: SpeakerModel, transcriber: Transcriber) -> None:
        self.model, self.transcriber = model, transcriber
        self.audio = read_audio(folder / "two_speakers.wav")
        rttm, stm = (
            [line.split() for line in (folder / f"two_speakers.{kind}").read_text().splitlines()]
            for kind in ("rttm", "stm")
        )
        self.sentences = [(row[2], float(row[3]), float(row[4])) for row in stm]
        # The two files name the voices differently, and agree on their order.
        self.people = list(dict.fromkeys(row[2] for row in stm))
        names = dict(zip(dict.fromkeys(row[7] for row in rttm), self.people, strict=True))
        self.truth = [(names[r[7]], float(r[3]), float(r[3]) + float(r[4])) for r in rttm]
        self._heard: dict[tuple[float, float], list[Utterance]] = {}

    def enrolled(self, name: str, part: tuple[float, float], is_owner: bool) -> Person:
        audio, said = sound_of(self.audio, *part), within(self.sentences, *part)
        speech = np.concatenate([sound_of(audio, a, b) for who, a, b in said if who == name])
        return Person(name, is_owner, voiceprint=self.model.sample(speech).voiceprint)

    async def score(
        self, part: tuple[float, float], enrolled: list[Person]
    ) -> tuple[float, Counter[str]]:
        audio = sound_of(self.audio, *part)
        if part not in self._heard:
            spans = await self.transcriber.find_speech(audio)
            self._heard[part] = await self.transcriber.transcribe(
                audio, spans, "en", timed_words=True
            )
        voices = Voices(self.model.thresholds)
        voices.enrolled = enrolled
        turns = credit_turns(audio, self._heard[part], self.model, voices)
        # Numbers are matched to the people who are not enrolled in the way that scores best.
        known = {person.name: person.name for person in enrolled}
        labels = list({credit.speaker for _, credit in turns if credit.speaker} - set(known))
        others = [name for name in self.people if name not in known] + ["?"] * len(labels)
        error, names = min(
            (
                (diarisation_error(within(self.truth, *part), turns, names), names)
                for order in permutations(others, len(labels))
                for names in [known | dict(zip(labels, order, strict=True))]
            ),
            key=lambda scored: scored[0],
        )
        return error, word_credits(within(self.sentences, *part), turns, names)


async def measure_call(call: Call) -> None:
    cases = {"Nobody enrolled": [await call.score((0, 30), [])]}
    for title, count in ("Both enrolled", 2), ("Only the owner enrolled", 1):
        cases[title] = [
            await call.score(test, [call.enrolled(n, known, n == order[0]) for n in order[:count]])
            for known, test in permutations(HALVES)
            for order in permutations(call.people)
        ]
    for title, runs in cases.items():
        words = sum((counts for _, counts in runs), Counter[str]())
        kinds = ("right", "unknown", "wrong", "wrongly the owner's")
        print(
            f"{title}, {len(runs)} runs: diarisation error {np.mean([e for e, _ in runs]):.0%}; "
            f"words {', '.join(f'{kind} {words[kind]}' for kind in kinds)}"
        )


async def measure_clips(folder: Path, model: SpeakerModel, transcriber: Transcriber) -> None:
    """Each voice in turn is the owner, enrolled from its first seconds and tried on the rest."""
    speech: dict[str, list[Audio]] = defaultdict(list)
    sentence_count = cuts = 0
    for file in sorted({*folder.glob("*.wav"), *folder.glob("*.flac")}):
        if file.stem != "two_speakers":
            audio = read_audio(file)
            spans = await transcriber.find_speech(audio)
            said = await transcriber.transcribe(audio, spans, "", timed_words=True)
            turns = credit_turns(audio, said, model, Voices(model.thresholds))
            sentence_count += (count := sum(len(sentences(one.text)) for one in said))
            cuts += len(turns) - count
            speech[re.sub(r"_\d+$", "", file.stem)] += [audio[a:b] for a, b in spans]
    print(f"Sentences of one voice: {sentence_count}, with {cuts} needless cuts")
    clips = {name: np.concatenate(parts) for name, parts in speech.items()}
    for seconds in (1, 2, 4):
        counts: Counter[tuple[bool, str]] = Counter()
        for owner, own in clips.items():
            voiceprint = model.sample(own[: ENROLLED_SECONDS * RATE]).voiceprint
            for name, clip in clips.items():
                first = ENROLLED_SECONDS * RATE * (name == owner)
                for start in range(first, len(clip) - seconds * RATE + 1, seconds * RATE):
                    voices = Voices(model.thresholds)
                    voices.enrolled = [Person(owner, True, voiceprint=voiceprint)]
                    voices.learn([sample := model.sample(clip[start : start + seconds * RATE])])
                    verdicts = {True: "accepted", None: "unknown", False: "another's"}
                    counts[name == owner, verdicts[voices.credit(sample).is_owner]] += 1
        for is_owner, whose in (True, "the owner"), (False, "others"):
            tally = (f"{v} {counts[is_owner, v]}" for v in ("accepted", "unknown", "another's"))
            print(f"{seconds} s of {whose} ({len(clips)} voices): {', '.join(tally)}")


async def measure_cost(call: Call) -> None:
    spans = await call.transcriber.find_speech(call.audio)
    marks = [time.process_time()]
    for timed_words in (False, True):
        said = await call.transcriber.transcribe(call.audio, spans, "en", timed_words=timed_words)
        marks.append(time.process_time())
    credit_turns(call.audio, said, call.model, Voices(call.model.thresholds))
    seconds = sum(end - start for start, end in spans) / RATE
    plain, timed, voices = np.diff([*marks, time.process_time()]) / seconds
    print(f"Of a core: Whisper {plain:.1%}, with word times {timed:.1%}; voices {voices:.1%}")


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", help="as ANNIE_SPEAKER_MODEL")
    parser.add_argument("--thresholds", help="as ANNIE_SPEAKER_THRESHOLDS")
    arguments, settings = parser.parse_args(), Settings()
    file = fetch_speaker_model(arguments.model or settings.speaker_model, settings.cache)
    model = SpeakerModel(file, arguments.thresholds)
    print(f"{machine()}; {model.thresholds}")
    whisper = Whisper(fetch_whisper(settings.whisper_model, settings.cache))
    with closing(Transcriber(whisper)) as transcriber:
        call = Call(arguments.folder, model, transcriber)
        await measure_call(call)
        await measure_clips(arguments.folder, model, transcriber)
        await measure_cost(call)


if __name__ == "__main__":
    asyncio.run(main())
