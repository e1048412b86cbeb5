"""New puzzles. `recipe.recipe_for` checks a request, and `setting.generate_puzzle` meets it."""
