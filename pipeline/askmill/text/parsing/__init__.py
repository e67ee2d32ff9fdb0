"""Dependency parsers, which all give Universal Dependencies."""
