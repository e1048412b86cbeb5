"""New puzzles. `recipe.generate_puzzle` is the way in."""
