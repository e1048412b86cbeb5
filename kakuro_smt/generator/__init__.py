"""New puzzles. `orders.fulfil` is the way in."""
