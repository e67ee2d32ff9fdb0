"""A pretrained encoder-decoder with the first paper's modules."""
