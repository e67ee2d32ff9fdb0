"""Askmill: question generation from passages and from knowledge-base facts."""

import os

# The hub's client reads this when it is imported.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
# Or transformers asks a service to convert each model that has only PyTorch weights.
os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
