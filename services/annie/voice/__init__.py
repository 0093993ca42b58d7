"""Turns sound, and what the pendant sends, into segments."""

import os

# Merely importing onnxruntime would otherwise report to Microsoft, under a lasting device id.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
