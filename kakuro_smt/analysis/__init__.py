"""Questions beyond one solution: how many, why none, how hard, and what comes next."""
