"""This package has the formats of a Kakuro. Each has a module of the same name."""
