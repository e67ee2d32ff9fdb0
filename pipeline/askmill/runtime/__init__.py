"""Counts, executors, shards, fingerprints and resume state."""
