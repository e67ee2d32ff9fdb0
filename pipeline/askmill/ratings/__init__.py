"""Rating sheets for human evaluation."""
