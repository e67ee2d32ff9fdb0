"""The params schema, and profiles."""
