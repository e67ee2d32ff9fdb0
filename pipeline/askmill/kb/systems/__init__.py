"""The systems that generate a question from a fact."""
