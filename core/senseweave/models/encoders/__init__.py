"""Pretrained encoders and their adapters. Importing this package does not import torch."""

import os

# ONNX Runtime's wheels report their use to Microsoft, unless this is set before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
