"""The default solver: Z3 as a library."""
