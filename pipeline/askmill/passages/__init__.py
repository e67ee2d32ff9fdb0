"""From a passage and an answer to a model's input, for training and for asking."""
