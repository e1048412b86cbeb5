"""Pictures. `board` and `book` make drawings, which `svg` and `pdf` paint."""
