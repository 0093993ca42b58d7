"""Libraries for a GPU. They lie in the cache, where no install of Annie can replace them."""

import os
from pathlib import Path


def folder_of(cache: Path, library: str) -> Path:
    return cache / "gpu" / library


def environment(service: str, cache: Path) -> dict[str, str]:
    """Puts `faiss-gpu` ahead of `faiss-cpu` for context, and shows voice where cuBLAS is."""
    match service:
        case "context":
            variable, folder = "PYTHONPATH", folder_of(cache, "faiss")
        case "voice":
            variable, folder = "LD_LIBRARY_PATH", folder_of(cache, "cublas") / "nvidia/cublas/lib"
        case _:
            return {}
    if not folder.exists():
        return {}
    rest = [path for path in os.environ.get(variable, "").split(os.pathsep) if path]
    return {variable: os.pathsep.join(dict.fromkeys([str(folder), *rest]))}
