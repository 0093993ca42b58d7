"""The embedding model's files."""

from pathlib import Path

from annie.core.downloads import cached, download, model_folder

EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2"
WEIGHTS = "onnx/model_quantized.onnx"
TOKENIZER = "tokenizer.json"


def fetch_embedding_model(cache: Path) -> Path:
    return cached(
        model_folder(cache, EMBEDDING_MODEL),
        lambda folder: download(EMBEDDING_MODEL, [TOKENIZER, WEIGHTS], folder),
    )
