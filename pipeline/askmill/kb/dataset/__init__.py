"""Examples with copy tokens, and their folds."""
