"""Make a speaker model without Hugging Face, from the weights in Resemblyzer's wheel (Apache-2.0).

    python scripts/make_speaker_model.py

It prints the file to put in ANNIE_SPEAKER_MODEL. It needs the `onnx` package, and no PyTorch.
"""

import hashlib
import pickle
import subprocess
import sys
from collections import OrderedDict
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

import numpy as np
import onnx
import onnx.parser
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.typing import NDArray

from annie.core.downloads import cached, model_folder
from annie.core.errors import AnnieError
from annie.core.settings import load_settings

Weights = dict[str, NDArray[Any]]

_RELEASE = "resemblyzer==0.1.4"
_SHA256 = "39373b86598fa3da9fcddee6142382efe09777e8d37dc9c0561f41f0070f134e"
_THRESHOLDS = "0.7,0.78,0.8"
_RATE, _FRAME, _BANDS = 16_000, 400, 40
_LOUDNESS = 10 ** (-30 / 20)
# The mel spectrogram is part of the graph, so that the model takes plain samples.
_GRAPH = """
    <ir_version: 8, opset_import: ["" : 17]>
    resemblyzer (float[1, length] samples) => (float[1, 256] voiceprint) {
        one = Constant <value_ints = [1]> ()
        squared = Mul(samples, samples)
        mean = ReduceMean(squared)
        heard = Sqrt(mean)
        gain = Div(loudness, heard)
        levelled = Mul(samples, gain)
        channel = Unsqueeze(levelled, one)
        spectrum = Conv <strides = [160], pads = [200, 200]> (channel, fourier)
        power = Mul(spectrum, spectrum)
        frames = Transpose <perm = [2, 0, 1]> (power)
        x0 = MatMul(frames, bands)
        y0 = LSTM <hidden_size = 256> (x0, w0, r0, b0)
        x1 = Squeeze(y0, one)
        y1 = LSTM <hidden_size = 256> (x1, w1, r1, b1)
        x2 = Squeeze(y1, one)
        y2, last = LSTM <hidden_size = 256> (x2, w2, r2, b2)
        state = Squeeze(last, one)
        projected = Gemm <transB = 1> (state, weight, bias)
        voiceprint = Relu(projected)
    }
"""


def make_model(cache: Path) -> Path:
    def fill(folder: Path) -> None:
        onnx.save(_model(_read_checkpoint(_download())), folder / "resemblyzer.onnx")

    return cached(model_folder(cache, "resemblyzer"), fill) / "resemblyzer.onnx"


def _download() -> bytes:
    """The wheel alone: installing it would bring PyTorch."""
    with TemporaryDirectory() as folder:
        options = ["--quiet", "--no-deps", "--only-binary=:all:", "--dest", folder]
        if subprocess.call([sys.executable, "-m", "pip", "download", *options, _RELEASE]):
            raise AnnieError(f"pip could not download {_RELEASE}. Check the connection.")
        with ZipFile(next(Path(folder).glob("*.whl"))) as wheel:
            checkpoint = wheel.read("resemblyzer/pretrained.pt")
    if hashlib.sha256(checkpoint).hexdigest() != _SHA256:
        raise AnnieError(f"The weights in {_RELEASE} are not the published ones.")
    return checkpoint


class _Unpickler(pickle.Unpickler):
    """Reads each tensor as (storage, offset, shape), and runs none of the file's code."""

    def find_class(self, module: str, name: str) -> Any:
        return OrderedDict if name == "OrderedDict" else lambda *parts: parts[:3]

    def persistent_load(self, storage: Any) -> Any:
        return storage[2]


def _read_checkpoint(checkpoint: bytes) -> Weights:
    """PyTorch's old format: five pickles, then each storage after its length."""
    file = BytesIO(checkpoint)
    *_, saved, keys = [_Unpickler(file).load() for _ in range(5)]
    storages = {
        key: np.frombuffer(file.read(4 * int.from_bytes(file.read(8), "little")), "<f4")
        for key in keys
    }
    return {
        name: storages[key][offset : offset + np.prod(shape)].reshape(shape)
        for name, (key, offset, shape) in saved["model_state"].items()
    }


def _model(weights: Weights) -> onnx.ModelProto:
    def gates(name: str) -> NDArray[Any]:
        entry, forget, cell, out = np.split(weights[f"lstm.{name}"], 4)
        return np.concatenate([entry, out, forget, cell])[None]

    waves = np.fft.rfft(np.diag(np.hanning(_FRAME + 1)[:-1])).T
    bands = FeatureExtractor.get_mel_filters(_RATE, _FRAME, _BANDS).T
    constants = {
        "loudness": np.array(_LOUDNESS),
        "fourier": np.concatenate([waves.real, waves.imag])[:, None],
        "bands": np.concatenate([bands, bands]),
        "weight": weights["linear.weight"],
        "bias": weights["linear.bias"],
    }
    for layer in range(3):
        constants[f"w{layer}"] = gates(f"weight_ih_l{layer}")
        constants[f"r{layer}"] = gates(f"weight_hh_l{layer}")
        constants[f"b{layer}"] = np.hstack([gates(f"bias_ih_l{layer}"), gates(f"bias_hh_l{layer}")])
    model = onnx.parser.parse_model(_GRAPH)
    model.graph.initializer.extend(
        onnx.numpy_helper.from_array(value.astype(np.float32), name)
        for name, value in constants.items()
    )
    onnx.helper.set_model_props(model, {"annie_thresholds": _THRESHOLDS})
    return model


if __name__ == "__main__":
    try:
        print(make_model(load_settings().cache))
    except AnnieError as error:
        sys.exit(str(error))
