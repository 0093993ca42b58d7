"""Search time, ingestion rate, memory and restart time over HTTP, beside mem0.

The stores are made on the first run and kept in the work folder; `stores.py` says how.
"""

import argparse
import json
import os
import subprocess
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from harness import (
    annie,
    machine,
    make_home,
    percentiles,
    read_lines,
    running,
    scratch_home,
    settle,
)
from stores import END, REAL, Corpus, fill

from annie import Annie, NewSegment
from annie.context.search.extras import configured_embedder
from annie.context.search.index import index_folder
from annie.context.search.meanings import Meanings
from annie.context.search.space import Space
from annie.core.settings import Settings

_QUESTIONS = 200
_INGESTED = 2900
_SAMPLED_EVERY = 10


def timed_search(client: Annie, question: str) -> float:
    began = time.perf_counter()
    client.search(question, now=END)
    return time.perf_counter() - began


def measure_store(settings: Settings, questions: Sequence[str]) -> float:
    """Every question is new to the service, so none is answered from its cache."""
    home = settings.home
    vectors = index_folder(home) / "meanings/wholes.bin"
    written = vectors.stat().st_mtime_ns
    began = time.perf_counter()
    with running(home, "context"), Annie(home) as client:
        assert client.search("A first search.")
        ready = time.perf_counter() - began
        seconds = [timed_search(client, question) for question in questions]
        services = json.loads(annie(home, "status", "--json"))["services"]
        context = psutil.Process(next(one["pid"] for one in services if one["name"] == "context"))
        print(f"  search {percentiles(seconds)}; load {os.getloadavg()[0]:.1f}")
        print(f"  ready in {ready:.1f} s; context holds {context.memory_info().rss / 1e6:.0f} MB")
    print(f"  vectors made again: {vectors.stat().st_mtime_ns != written}")
    return float(np.median(seconds))


def lost_to_approximation(settings: Settings, size: int, questions: Sequence[str]) -> float:
    """The share of the exact ten nearest vectors that the sign bits fail to offer."""
    folder = index_folder(settings.home) / "meanings"
    meanings = Meanings(folder, configured_embedder(settings), size)
    vectors = meanings.vectors
    asked = np.stack([meanings.space.of_question(text, []).whole for text in questions])
    blocks = np.array_split(np.arange(size), size // REAL)
    exact = np.concatenate([asked @ vectors.wholes(rows).T for rows in blocks], axis=1)
    kept = [
        np.isin(np.argpartition(-cosines, 10)[:10], vectors.near(query, None, 10))
        for query, cosines in zip(asked, exact, strict=True)
    ]
    meanings.close()
    return 1 - float(np.mean(kept))


def measure_ingestion(turns: Sequence[dict[str, Any]], questions: Sequence[str]) -> float:
    """Until every segment is searchable, with the worker reading and four searches a second."""
    segments = [NewSegment(**turn | {"id": str(number)}) for number, turn in enumerate(turns)]
    with (
        scratch_home("context", "worker") as settings,
        Annie(settings.home) as client,
        ThreadPoolExecutor(2) as threads,
    ):
        embedder = configured_embedder(settings)
        began = time.perf_counter()
        list(threads.map(embedder.encode, (turn["text"] for turn in turns)))
        alone = len(turns) / (time.perf_counter() - began)
        began, seconds, asked = time.perf_counter(), [], cycle(questions)
        sending = threads.submit(client.remember, segments)
        state = index_folder(settings.home) / "meanings/state.json"
        while not (state.exists() and json.loads(state.read_bytes())["indexed"] >= len(turns)):
            time.sleep(0.25)
            seconds.append(timed_search(client, next(asked)))
        rate = sending.result().stored / (time.perf_counter() - began)
        settle(client)
        print(f"  understood too at {len(turns) / (time.perf_counter() - began):.0f} a second")
    print(f"  Annie {rate:.0f} a second, {rate / alone:.0%} of the embedder's own {alone:.0f}")
    print(f"  searches meanwhile {percentiles(seconds)}, longest {max(seconds) * 1000:.0f} ms")
    return rate


def mem0(python: Path, do: str, folder: Path, texts: Sequence[str]) -> Any:
    job = json.dumps({"do": do, "folder": str(folder), "texts": texts})
    command = [python, Path(__file__).with_name("peer_mem0.py")]
    return json.loads(subprocess.check_output(command, input=job, text=True).splitlines()[-1])


def prepare(options: argparse.Namespace, turns: list[dict[str, Any]]) -> dict[int, Settings]:
    homes = {size: make_home(options.work / str(size)) for size in options.sizes}
    corpus = cache(lambda: Corpus(turns, Space(configured_embedder(homes[options.sizes[0]]))))
    for size, settings in homes.items():
        if not (settings.home / "filled").exists():
            fill(settings, corpus(), size)
            (settings.home / "filled").touch()
    if options.mem0 and not (options.work / "mem0").exists():
        mem0(options.mem0, "fill", options.work / "mem0", [one["text"] for one in turns[:REAL]])
    return homes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("locomo", type=Path, help="the folder that recall.py takes")
    parser.add_argument("speech", type=Path, help="a JSON Lines file of 7,100 segments or more")
    parser.add_argument("work", type=Path, help="where the stores are kept (3 GB)")
    parser.add_argument("--mem0", type=Path, help="a Python that has mem0ai installed")
    parser.add_argument("--sizes", type=int, nargs="+", default=[REAL, 100_000, 1_000_000])
    parser.add_argument("--prepare-only", action="store_true")
    options = parser.parse_args()
    chats, asked = (
        [line for file in sorted(options.locomo.glob(pattern)) for line in read_lines(file)]
        for pattern in ("*.segments.jsonl", "*.questions.jsonl")
    )
    speech = read_lines(options.speech)
    questions = [one["question"] for one in asked[:: len(asked) // _QUESTIONS]]
    questions = list(dict.fromkeys(questions))
    homes = prepare(options, chats + speech)
    if options.prepare_only:
        return
    print(f"{machine()}; load {os.getloadavg()[0]:.1f}")
    for size, settings in homes.items():
        print(f"{size:,} segments")
        median = measure_store(settings, questions)
        print(
            f"  lost against exact search: {lost_to_approximation(settings, size, questions):.4f}"
        )
        if options.mem0 and size == REAL:
            theirs = mem0(options.mem0, "search", options.work / "mem0", questions)
            print(f"  mem0 {percentiles(theirs)}: {np.median(theirs) / median:.1f} times as long")
    for name, turns in (("spoken turns", speech[:_INGESTED]), ("chat messages", chats[:_INGESTED])):
        print(
            f"Ingesting {name} of {np.mean([len(one['text'].split()) for one in turns]):.0f} words"
        )
        rate = measure_ingestion(turns, questions)
        if options.mem0:
            sample = [one["text"] for one in turns[::_SAMPLED_EVERY]]
            theirs = mem0(options.mem0, "add", options.work / "mem0-added", sample)
            print(f"  mem0 {theirs:.0f} a second: Annie is {rate / theirs:.1f} times as fast")


if __name__ == "__main__":
    main()
