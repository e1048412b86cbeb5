"""Formulas in, digits out: Z3 as a library, and other solvers as programs."""
