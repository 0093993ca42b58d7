"""What this machine has, and the model that suits it."""

import platform
import subprocess
from contextlib import suppress
from dataclasses import dataclass

import psutil

_GB = 2**30
_OWN_GB = 3.5
"""For Annie herself and the system."""
_SPEECH_GB = 2
"""Of a GPU's memory, for Whisper and the screen."""


@dataclass(frozen=True)
class Machine:
    memory_gb: float
    gpu: str | None = None
    gpu_gb: float = 0
    has_cuda: bool = False

    def __str__(self) -> str:
        gpu = f"{self.gpu} with {self.gpu_gb:.0f} GB to use" if self.gpu else "no NVIDIA GPU"
        return f"{self.memory_gb:.0f} GB of memory, and {gpu}"


@dataclass(frozen=True)
class Model:
    name: str
    download_gb: float
    needs_gb: float
    """With a window of 8,192 tokens."""
    is_quick_on_cpu: bool


# Strongest first. Each calls tools, answers without thinking first, and is under Apache-2.0.
MODELS = (
    Model("qwen3:30b-instruct", 19, 20, is_quick_on_cpu=True),  # It uses 3 billion at a time.
    Model("ministral-3:14b", 9.1, 11.5, is_quick_on_cpu=False),
    Model("ministral-3:8b", 6, 8, is_quick_on_cpu=False),
    Model("qwen3:4b-instruct", 2.5, 4, is_quick_on_cpu=True),
    Model("qwen2.5:1.5b", 1, 1.5, is_quick_on_cpu=True),
)
WINDOW = 8192
_LARGER_WINDOW_GB = 1.5


def this_machine() -> Machine:
    memory = psutil.virtual_memory().total / _GB
    if (platform.system(), platform.machine()) == ("Darwin", "arm64"):
        return Machine(memory, "Apple's GPU", memory * 2 / 3)
    with suppress(OSError, subprocess.SubprocessError):
        query = ["nvidia-smi", "--query-gpu=name,memory.total", "--format=csv,noheader,nounits"]
        listed = subprocess.run(query, capture_output=True, text=True, timeout=20, check=True)
        if cards := [line.rpartition(", ") for line in listed.stdout.splitlines() if line]:
            # One that shares the machine's memory gives no size of its own.
            sizes = [int(mib) / 1024 if mib.isdecimal() else memory * 2 / 3 for *_, mib in cards]
            return Machine(memory, cards[0][0], sum(sizes), has_cuda=True)
    return Machine(memory)


def suited(machine: Machine) -> tuple[Model, int] | None:
    """The strongest that fits, and its window. None if the machine is too small for any."""
    on_gpu = machine.gpu_gb - _SPEECH_GB
    for model in MODELS:
        if model.needs_gb <= on_gpu:
            return model, 2 * WINDOW if model.needs_gb + _LARGER_WINDOW_GB <= on_gpu else WINDOW
        # A small model on the GPU answers sooner than a large one beside it.
        is_gpu_too_small = on_gpu < MODELS[-2].needs_gb
        in_memory = min(machine.memory_gb - _OWN_GB, machine.memory_gb * 0.7)
        if is_gpu_too_small and model.is_quick_on_cpu and model.needs_gb <= in_memory:
            return model, WINDOW
    return None
