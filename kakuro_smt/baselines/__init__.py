"""Hand-written searches that the encodings are measured against. None of them imports z3."""
