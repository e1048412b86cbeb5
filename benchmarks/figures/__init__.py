"""Figures that are not a race of solvers. Each module lists its own in FIGURES."""
