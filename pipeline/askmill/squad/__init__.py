"""The squad track: a passage and an answer in, a question out."""
