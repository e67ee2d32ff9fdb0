"""The kb track: a fact in, a question out."""
