"""Mood: accuracy and calibration on sentences, on simulated days, and patterns in noise."""

import argparse
import math
import time
from datetime import UTC, datetime, timedelta
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
from harness import read_lines
from numpy.random import Generator
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from annie.context.mood.arc import CLEAR, LEANS, Turn, arc_of, estimate
from annie.context.mood.patterns import find_patterns
from annie.context.mood.reader import MOODS, Reader, Reading, labelled
from annie.context.search.embedder import OnnxEmbedder
from annie.context.search.model import fetch_embedding_model
from annie.core.settings import Settings
from annie.core.wire.mood import Moment

SENTENCES, SPEECH = (
    labelled(Path(__file__).with_name(f"mood_{name}.txt").read_text())
    for name in ("sentences", "speech")
)
MORNING = datetime(2026, 3, 2, 8, tzinfo=UTC)
RUNS = 500


def score_sentences(sentences: list[tuple[str, int]], readings: list[Reading]) -> None:
    truth = np.array([mood for _, mood in sentences])
    chances = np.array([(one.low, 1 - one.low - one.high, one.high) for one in readings])
    vader = SentimentIntensityAnalyzer()
    alone = np.array([vader.polarity_scores(text)["compound"] for text, _ in sentences])
    valences = chances[:, 2] - chances[:, 0]
    print(f"{len(truth)} sentences:", dict(zip(MOODS, np.bincount(truth).tolist(), strict=True)))
    for name, said in (
        ("VADER alone", np.sign(alone) * (abs(alone) >= 0.4) + 1),
        ("likeliest", chances.argmax(axis=1)),
        ("clear", np.sign(valences) * (abs(valences) >= CLEAR) + 1),
    ):
        right, claimed = said == truth, said != 1
        print(
            f"  {name}: {right.mean():.2f} right; of {claimed.sum()} claims "
            f"{right[claimed].mean():.2f} right, {(abs(said - truth) == 2).sum()} opposite; "
            f"{right[truth != 1].mean():.2f} of moods found"
        )
    faint = truth[(valences >= LEANS) & (valences < CLEAR)]
    print("  leaning high, but not clearly:", np.bincount(faint, minlength=3), MOODS)
    sure, right = chances.max(axis=1), chances.argmax(axis=1) == truth
    for least, most in pairwise((0, 0.7, 0.9, 1.01)):
        some = (sure >= least) & (sure < most)
        print(f"  {some.sum()} said at {sure[some].mean():.2f} are {right[some].mean():.2f} right")


def score_days(rng: Generator, readings: list[Reading], shown: float) -> None:
    """Moods jump between levels every few hours, which is not what the arc assumes."""
    by_mood = [
        [one for one, (_, its) in zip(readings, SENTENCES, strict=True) if its == mood]
        for mood in range(3)
    ]
    inside, widths = [], []
    for _ in range(RUNS):
        truth = np.repeat(rng.uniform(-0.8, 0.8, 4), 6)
        turns = []
        for slot, level in enumerate(truth):
            chances = [shown * (1 - level) / 2, 1 - shown, shown * (1 + level) / 2]
            at = MORNING + timedelta(minutes=30 * slot)
            for mood in rng.choice(3, 8, p=chances):
                turns.append(Turn("", at, by_mood[mood][rng.integers(len(by_mood[mood]))]))
        for point, level in zip(arc_of(turns).points, truth, strict=True):
            inside.append(point.lower <= level <= point.upper)
            widths.append(point.upper - point.lower)
    print(
        f"{shown:.0%} of turns show a mood: the 80% range holds {np.mean(inside):.0%}, "
        f"and is {np.mean(widths):.2f} wide"
    )


def weeks_of(rng: Generator, cheer: float, on_mondays: float) -> list[Moment]:
    """Twelve weeks. A day's moments share its mood, and company is by chance."""
    moments = []
    for day in range(84):
        chance = np.clip((on_mondays if day % 7 == 0 else cheer) + rng.normal(0, 0.15), 0, 1)
        for hour in rng.integers(0, 15, rng.poisson(3)):
            moments.append(
                Moment(
                    segment="",
                    quote="",
                    conversation="",
                    origin="overheard",
                    said_at=MORNING + timedelta(days=day, hours=int(hour)),
                    valence=math.copysign(rng.uniform(CLEAR, 1), chance - rng.random()),
                    company=[f"P{rng.geometric(0.25)}"],
                )
            )
    return moments


def score_patterns(rng: Generator) -> None:
    for cheer in (0.5, 0.85):
        false = [bool(find_patterns(weeks_of(rng, cheer, cheer), {})) for _ in range(RUNS)]
        print(f"Random moods, {cheer:.0%} high: some pattern in {np.mean(false):.1%} of runs")
    found = [find_patterns(weeks_of(rng, 0.7, 0.2), {}) for _ in range(RUNS)]
    share = np.mean([any(one.name == "Monday" for one in some) for some in found])
    print(f"Mondays 20% high, other days 70%: found in {share:.0%} of runs")


def read_speech(reader: Reader, file: Path) -> None:
    """The owner's turns; with no owner in the file, everybody's."""
    said = read_lines(file)
    owners = [one for one in said if one.get("is_owner")]
    began = time.process_time()
    turns = [
        Turn(one["text"], datetime.fromisoformat(one["said_at"]), reader.read(one["text"]))
        for one in owners or said
    ]
    clear = sum(abs(turn.reading.valence) >= CLEAR for turn in turns)
    each = 1000 * (time.process_time() - began) / len(turns)
    print(f"{file}: {clear} clear moments in {len(turns)} turns, {each:.1f} ms each")
    for day, some in groupby(turns, lambda turn: turn.said_at.date()):
        arc = arc_of(list(some))
        print(f"  {day} {estimate(arc.overall)}")
        for text, height in arc.heights.items():
            print(f"    {height:+.2f} {text}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speech", type=Path, nargs="*", help="files with one segment a line")
    files = parser.parse_args().speech
    downloads = Settings.model_construct().cache
    reader = Reader(OnnxEmbedder(fetch_embedding_model(downloads)), downloads)
    rng, readings = np.random.default_rng(0), [reader.read(text) for text, _ in SENTENCES]
    score_sentences(SPEECH, [reader.read(text) for text, _ in SPEECH])
    score_sentences(SENTENCES, readings)
    for shown in (0.02, 0.1, 0.4):
        score_days(rng, readings, shown)
    score_patterns(rng)
    for file in files:
        read_speech(reader, file)


if __name__ == "__main__":
    main()
