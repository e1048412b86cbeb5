"""Pictures of our own puzzles in many looks, for testing and measuring the reader."""
