"""Sentences, detokenisation and dependency parsers."""
