"""The laboratory runs a user's own encoding or solver, audits and marks it, and times solvers."""
