"""Help for a player: hints, whole solutions in human steps, grades and combinations."""
