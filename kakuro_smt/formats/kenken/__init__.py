"""This package has the formats of a KenKen. Each has a module of the same name."""
