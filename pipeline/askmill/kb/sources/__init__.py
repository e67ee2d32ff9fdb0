"""Readers of facts, RDF and Wikipedia."""
