"""T5 for decoding on a CPU: int8 products, a restricted output layer and no cache copies."""
