"""Pictures. `grid` and `book` make drawings, which `svg` and `pdf` paint."""
