"""How many solutions a puzzle has, and which givens would leave it with one."""
