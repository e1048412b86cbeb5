"""Searches of our own, which need no formula. The benchmark compares the encodings with them."""
