"""What an NVIDIA GPU adds. Each is tried on the GPU before anything relies on it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from annie.cli.processes import gpu_libraries
from annie.core.downloads import cached
from annie.core.errors import AnnieError
from annie.core.settings import Settings
from annie.voice.speech.model import fetch_whisper

WHISPER = "openai/whisper-large-v3-turbo"
_ENGLISH_EMBEDDER = "intfloat/e5-small-v2"
_OTHER_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_CONSTRAINTS = Path(__file__).parents[4] / "constraints.txt"

_FAISS_TRIAL = """
import numpy as np, faiss
from annie.context.search.signs import Signs
assert faiss.get_num_gpus(), "faiss finds no GPU"
vectors = np.random.default_rng(0).normal(size=(100, 384))
signs = Signs(384, 100)
signs.put(np.arange(100), vectors)
assert signs.nearest(vectors[7], None, 1)[0] == 7, "faiss finds the wrong vector"
"""
_EMBEDDING_TRIAL = """
import sys, pathlib, torch
from annie.context.search.extras import TransformerEmbedder
assert torch.cuda.is_available(), "PyTorch finds no GPU"
TransformerEmbedder(sys.argv[1], pathlib.Path(sys.argv[2])).encode("A trial.")
"""
_WHISPER_TRIAL = """
import sys, numpy as np
from faster_whisper import WhisperModel
model = WhisperModel(sys.argv[1], "cuda", compute_type="auto")
list(model.transcribe(np.zeros(16_000, np.float32), language="en")[0])
"""


@dataclass(frozen=True)
class Offer:
    description: str
    install: Callable[[Settings], dict[str, str]]
    """Returns the settings that put it to use."""


def _install_faiss(settings: Settings) -> dict[str, str]:
    def fill(folder: Path) -> None:
        _pip("--upgrade", "--target", str(folder), "faiss-gpu>=1.15")
        # Its own NumPy would hide Annie's.
        for path in [
            path for path in folder.iterdir() if not path.name.startswith(("faiss", "nv"))
        ]:
            shutil.rmtree(path)
        paths = [str(folder), *filter(None, [os.environ.get("PYTHONPATH")])]
        try:
            _try(_FAISS_TRIAL, environment={"PYTHONPATH": os.pathsep.join(paths)})
        except AnnieError:
            shutil.rmtree(folder)  # It is large, and of no use.
            raise

    cached(gpu_libraries.folder_of(settings.cache, "faiss"), fill)
    return {}


def _install_embeddings(settings: Settings) -> dict[str, str]:
    pins = ["--constraint", str(_CONSTRAINTS)] if _CONSTRAINTS.exists() else []
    _pip(*pins, "sentence-transformers>=5")
    Path(sys.prefix, "installed-embeddings").touch()  # So that scripts/install.sh keeps it.
    model = _ENGLISH_EMBEDDER if settings.language == "en" else _OTHER_EMBEDDER
    _try(_EMBEDDING_TRIAL, model, str(settings.cache))
    return {"embedding_model": model}


def _install_whisper(settings: Settings) -> dict[str, str]:
    cached(
        gpu_libraries.folder_of(settings.cache, "cublas"),
        lambda folder: _pip(
            "--upgrade", "--no-deps", "--target", str(folder), "nvidia-cublas-cu12"
        ),
    )
    model = fetch_whisper(WHISPER, settings.cache)
    _try(_WHISPER_TRIAL, str(model), environment=gpu_libraries.environment("voice", settings.cache))
    return {"whisper_model": WHISPER}


OFFERS = {
    "whisper": Offer(f"{WHISPER}, which mishears far less (2.5 GB)", _install_whisper),
    "embeddings": Offer(
        "sentence-transformers, and a better search model (4 GB)", _install_embeddings
    ),
    "faiss": Offer("faiss-gpu, for quicker search over years of speech (1 GB)", _install_faiss),
}


def _pip(*arguments: str) -> None:
    command = [sys.executable, "-m", "pip", "install", "--disable-pip-version-check", *arguments]
    if subprocess.run(command, stdin=subprocess.DEVNULL).returncode:
        raise AnnieError(f"pip could not install {arguments[-1]}; its last lines say why.")


def _try(trial: str, *arguments: str, environment: dict[str, str] | None = None) -> None:
    """In a process of its own, since a driver that does not fit can crash it."""
    ended = subprocess.run(
        [sys.executable, "-c", trial, *arguments],
        env=os.environ | (environment or {}),
        capture_output=True,
        text=True,
    )
    if ended.returncode:
        cause = ended.stderr.strip().rpartition("\n")[2][:200] or "it crashed"
        raise AnnieError(
            f"It does not run on this GPU ({cause}), so it is not used. Update NVIDIA's driver, "
            "and run `annie setup` again."
        )
