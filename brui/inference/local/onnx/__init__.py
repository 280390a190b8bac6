"""The engine of the default model: 8-bit weights on onnxruntime."""

import os

# onnxruntime reads this when it is imported, and reports its use to its maker otherwise.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
