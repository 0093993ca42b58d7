"""Putting a Whisper model's published files into CTranslate2's format, without PyTorch."""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from annie.core.downloads import cached, download, model_folder
from annie.core.errors import AnnieError

_KEPT = ["tokenizer.json", "preprocessor_config.json"]
_PUBLISHED = ["config.json", "generation_config.json", *_KEPT, "model.safetensors"]


def fetch_whisper(model: str, cache: Path) -> Path:
    """`model` is a repository's name, or a folder in either format."""
    given = Path(model).expanduser()
    if (given / "model.bin").exists():
        return given

    def fill(folder: Path) -> None:
        if given.is_dir():
            _convert(given, folder)
            return
        with TemporaryDirectory(dir=folder) as published:
            download(model, _PUBLISHED, Path(published))
            _convert(Path(published), folder)

    return cached(model_folder(cache, model), fill)


def _convert(source: Path, target: Path) -> None:
    # Slow to import, and needed on first run only.
    from ctranslate2.specs import WhisperSpec
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    if missing := [name for name in _PUBLISHED if not (source / name).exists()]:
        raise AnnieError(
            f"{source} has no {missing[0]}. Set ANNIE_WHISPER_MODEL to a Whisper model."
        )
    sizes = json.loads((source / "config.json").read_bytes())
    generation = json.loads((source / "generation_config.json").read_bytes())
    spec = WhisperSpec(
        *(
            sizes[f"{half}_{n}"]
            for half in ("encoder", "decoder")
            for n in ("layers", "attention_heads")
        )
    )
    _Weights(load_file(source / "model.safetensors")).pour_into(spec)

    vocabulary = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    tokens = sorted(vocabulary, key=vocabulary.__getitem__)
    timestamps = [f"<|{step / 50:.2f}|>" for step in range(sizes["vocab_size"] - len(tokens))]
    spec.register_vocabulary(tokens + timestamps)
    spec.config.suppress_ids = generation.get("suppress_tokens", [])
    spec.config.suppress_ids_begin = generation.get("begin_suppress_tokens", [])
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.config.alignment_heads = generation.get("alignment_heads") or spec.config.alignment_heads
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    for name in _KEPT:
        shutil.copyfile(source / name, target / name)


class _Weights:
    def __init__(self, tensors: dict[str, Any]) -> None:
        self._tensors = {
            name.removeprefix("model."): t.astype("float32") for name, t in tensors.items()
        }

    def pour_into(self, spec: Any) -> None:
        self._linear(spec.encoder.conv1, "encoder.conv1")
        self._linear(spec.encoder.conv2, "encoder.conv2")
        spec.decoder.embeddings.weight = self._tensors["decoder.embed_tokens.weight"]
        spec.decoder.projection.weight = spec.decoder.embeddings.weight
        for name, half in (("encoder", spec.encoder), ("decoder", spec.decoder)):
            half.position_encodings.encodings = self._tensors[f"{name}.embed_positions.weight"]
            self._norm(half, f"{name}.layer_norm")
            for number, layer in enumerate(half.layer):
                at = f"{name}.layers.{number}"
                self._attention(layer.self_attention, f"{at}.self_attn", ["qkv"])
                if name == "decoder":
                    self._attention(layer.attention, f"{at}.encoder_attn", ["q", "kv"])
                self._norm(layer.ffn, f"{at}.final_layer_norm")
                self._linear(layer.ffn.linear_0, f"{at}.fc1")
                self._linear(layer.ffn.linear_1, f"{at}.fc2")

    def _attention(self, spec: Any, at: str, fused: list[str]) -> None:
        self._norm(spec, f"{at}_layer_norm")
        for linear, parts in zip(spec.linear, [*fused, ["out"]], strict=True):
            self._linear(linear, *(f"{at}.{part}_proj" for part in parts))

    def _linear(self, spec: Any, *names: str) -> None:
        """Several names are fused into one layer. Whisper's keys have no bias: theirs is zero."""
        weights = [self._tensors[f"{name}.weight"] for name in names]
        zeros = np.zeros(len(weights[0]), np.float32)
        spec.weight = np.concatenate(weights)
        spec.bias = np.concatenate([self._tensors.get(f"{name}.bias", zeros) for name in names])

    def _norm(self, spec: Any, name: str) -> None:
        spec.layer_norm.gamma = self._tensors[f"{name}.weight"]
        spec.layer_norm.beta = self._tensors[f"{name}.bias"]
