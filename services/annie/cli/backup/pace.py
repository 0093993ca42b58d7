"""Keeping a backup out of her way."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import IO

import psutil

_CHUNK = 1 << 20


@dataclass(frozen=True)
class Pace:
    megabytes_a_second: float = float("inf")
    sleep: Callable[[float], object] = time.sleep

    def rest_after(self, size: int) -> None:
        self.sleep(size / 1e6 / self.megabytes_a_second)

    def copy(self, source: IO[bytes], target: IO[bytes]) -> None:
        while chunk := source.read(_CHUNK):
            target.write(chunk)
            self.rest_after(len(chunk))


FULL_SPEED = Pace()


def give_way() -> None:
    """To every other process, for the CPU and the disk. This process's children do too."""
    os.nice(19)
    if psutil.LINUX:
        with suppress(OSError, psutil.Error):  # Some containers forbid it.
            psutil.Process().ionice(psutil.IOPRIO_CLASS_BE, 7)
