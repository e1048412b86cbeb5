"""The formats of a Kakuro. A format's module has the name that --format gives it."""
