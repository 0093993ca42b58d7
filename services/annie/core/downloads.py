"""Model files from Hugging Face, fetched once into the cache that all homes share."""

import logging
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from filelock import FileLock

from annie.core.errors import AnnieError


def cached(folder: Path, fill: Callable[[Path], None]) -> Path:
    """`folder`, filled first if need be. It appears whole or not at all."""
    if not folder.exists():
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(folder.with_name(f"{folder.name}.lock")):
                if not folder.exists():
                    draft = folder.with_name(f"{folder.name}.partial")
                    draft.mkdir(exist_ok=True)
                    fill(draft)
                    draft.rename(folder)
        except OSError as error:
            raise AnnieError(
                f"Cannot write to {folder.parent} ({error.strerror}). "
                "Make room there, or set ANNIE_CACHE to another folder."
            ) from error
    return folder


def model_folder(cache: Path, model: str) -> Path:
    return cache / "models" / model.strip("/").replace("/", "--")


def download(repository: str, files: Sequence[str], folder: Path) -> None:
    """Shows progress on a terminal."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download  # Slow to import, and needed on first run only.

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    for file in files:
        try:
            hf_hub_download(repository, file, local_dir=folder)
        except Exception as error:
            raise AnnieError(
                f"Could not download {file} of {repository} from Hugging Face "
                f"({type(error).__name__}). Check the connection, then run this again."
            ) from error
