"""Pictures of our own puzzles in many styles, for testing and measuring the reader."""
