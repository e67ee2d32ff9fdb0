"""A project's paths and scaffolding, and what its stages share."""
