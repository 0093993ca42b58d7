"""mem0's side of the scale benchmark. It runs in an environment of its own, and imports no Annie.

Reads a job as JSON on standard input, and writes its timings as JSON on standard output.
"""

import hashlib
import importlib
import json
import os
import shutil
import sys
import time
import uuid
from pathlib import Path
from typing import Any

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
USER = "owner"


def open_memory(folder: Path) -> Any:
    os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=str(folder))
    store = {"path": str(folder / "qdrant"), "embedding_model_dims": 384, "on_disk": True}
    return importlib.import_module("mem0").Memory.from_config(
        {
            "embedder": {"provider": "huggingface", "config": {"model": MODEL}},
            "vector_store": {"provider": "qdrant", "config": store},
            # It insists on a language model, which `infer=False` never calls.
            "llm": {"provider": "openai", "config": {"api_key": "unused"}},
            "history_db_path": str(folder / "history.db"),
        }
    )


def fill(folder: Path, texts: list[str]) -> None:
    """In bulk, since only the searches of this store are timed."""
    memory = open_memory(folder)
    memory.vector_store.insert(
        vectors=memory.embedding_model.model.encode(texts).tolist(),
        ids=[str(uuid.uuid4()) for _ in texts],
        payloads=[
            {"data": text, "hash": hashlib.md5(text.encode()).hexdigest(), "user_id": USER}
            for text in texts
        ],
    )


def search_seconds(folder: Path, questions: list[str]) -> list[float]:
    memory, seconds = open_memory(folder), []
    for question in ["A first search, to warm up.", *questions]:
        began = time.perf_counter()
        found = memory.search(question, filters={"user_id": USER}, top_k=10)
        seconds.append(time.perf_counter() - began)
        assert found["results"]
    return seconds[1:]


def added_a_second(folder: Path, texts: list[str]) -> float:
    memory = open_memory(folder)
    memory.add("A first memory, to warm up.", user_id=USER, infer=False)
    began = time.perf_counter()
    for text in texts:
        memory.add(text, user_id=USER, infer=False)
    rate = len(texts) / (time.perf_counter() - began)
    shutil.rmtree(folder)
    return rate


if __name__ == "__main__":
    job = json.load(sys.stdin)
    work: dict[str, Any] = {"fill": fill, "search": search_seconds, "add": added_a_second}
    print(json.dumps(work[job["do"]](Path(job["folder"]), job["texts"])))
