"""Devices, model files, beam search, training and the encoder-decoder."""
