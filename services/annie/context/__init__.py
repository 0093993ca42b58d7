"""Keeps what was heard, and finds it again. Calls no other service and no language model."""

import os

# Merely importing onnxruntime would otherwise report to Microsoft, under a lasting device id.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
