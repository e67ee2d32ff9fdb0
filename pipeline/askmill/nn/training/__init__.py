"""The training loop of both tracks."""
