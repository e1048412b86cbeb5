"""The laboratory: a user's own encoding or solver, and races between solvers."""
