"""From bytes to the lines of each puzzle in a file."""
