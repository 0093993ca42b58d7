"""Coverage-guided fuzzing of each parser, by Atheris. It fails if any error is not Annie's own.

    pip install -e '.[fuzz]'
    python scripts/bench/fuzz.py [--seconds 10] [--seed 1] [--keep FOLDER] [REGEX]

Each parser gets a process, 2 GB, and 10 s for an input. Phrases start from those in the tests.
"""

import argparse
import io
import logging
import multiprocessing
import os
import random
import re
import resource
import signal
import sys
import time
import traceback
import warnings
from contextlib import redirect_stderr
from pathlib import Path
from tempfile import gettempdir
from typing import Any

import atheris
from isolated import borrowed, isolate, said_in_tests

_MOST_BYTES = 2_000_000_000
_MOST_SECONDS = 10
_FOUND = 3


class Stuck(BaseException):
    """Not an `Exception`, which a parser may catch."""


def _give_up(*_: object) -> None:
    raise Stuck


def fuzz(name: str, parser: Any, starts: list[bytes], given: argparse.Namespace) -> None:
    mutation, faults, runs = borrowed("certification.mutation"), set[str](), 0
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    signal.signal(signal.SIGVTALRM, _give_up)
    deadline = time.process_time() + given.seconds

    def mutate(content: bytes, longest: int, seed: int) -> bytes:
        chance = random.Random(seed)
        if (way := chance.random()) < 0.2:
            return bytes(atheris.Mutate(content, longest))
        content = chance.choice(starts) if way < 0.5 else content
        return bytes(mutation.mutated(chance, content, starts)[:longest])

    def try_one(content: bytes) -> None:
        nonlocal runs
        runs += 1
        signal.setitimer(signal.ITIMER_VIRTUAL, _MOST_SECONDS)
        try:
            parser(content)
        except (Exception, Stuck) as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [frame for frame in frames if "/annie/" in frame.filename] or frames
            place = f"{own[-1].filename.rpartition('/annie/')[2]}:{own[-1].lineno}"
            fault = f"{type(error).__name__} at {place}"
            if fault not in faults:
                faults.add(fault)
                print(f"  {fault}: {ascii(str(error))[:110]}\n    {content[:160]!r}", flush=True)
                if given.keep:
                    (given.keep / re.sub(r"\W+", "-", f"{name} {fault}")).write_bytes(content)
        if time.process_time() > deadline:
            print(f"{name}: {runs:,} inputs, {len(faults)} faults", flush=True)
            os._exit(_FOUND if faults else 0)

    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # libFuzzer's running commentary
    options = [f"-seed={given.seed}", "-max_len=60000", "-len_control=0", "-rss_limit_mb=0"]
    options.append(f"-artifact_prefix={given.keep or gettempdir()}/")
    atheris.Setup([sys.argv[0], *options], try_one, custom_mutator=mutate)
    atheris.Fuzz()


def main(given: argparse.Namespace) -> int:
    logging.disable()
    warnings.simplefilter("ignore")
    with atheris.instrument_imports(["annie"]), redirect_stderr(io.StringIO()):
        files = borrowed("certification.parsers").PARSERS
        phrases = borrowed("certification.phrases").PHRASES
        chosen = {n: one for n, one in (files | phrases).items() if re.search(given.only, n)}
        for parser in chosen.values():  # Some import their libraries on first use.
            parser(parser.seeds[0])
    said, failed = said_in_tests(), []
    for name, parser in chosen.items():
        starts = parser.seeds * 500 + said if name in phrases else parser.seeds
        process = multiprocessing.get_context("fork").Process(
            target=fuzz, args=(name, parser, starts, given)
        )
        process.start()
        process.join()
        if process.exitcode not in (0, _FOUND):
            print(f"{name}: the process crashed", flush=True)
        failed += [name] * bool(process.exitcode)
    print(f"{len(chosen)} parsers. Failed: {', '.join(failed) or 'none'}")
    return bool(failed)


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("only", nargs="?", default="", help="which parsers")
    arguments.add_argument("--seconds", type=float, default=10, help="of CPU, for each parser")
    arguments.add_argument("--seed", type=int, default=1)
    arguments.add_argument("--keep", type=Path, help="a folder for the inputs that fail")
    isolate()
    sys.exit(main(arguments.parse_args()))
