"""Sound to Chinese text. Inside this package, sound is mono float32 at RATE."""

import os

# ONNX Runtime reports its use to Microsoft unless this is set before it loads. Child processes inherit it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

RATE = 16_000
