"""Askmill and its peers on one GPU, timed inside the process."""
