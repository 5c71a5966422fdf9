"""An offline voice host for party games."""

import os

# onnxruntime reports home as it loads, so this must precede every import of it. Children inherit it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
