"""Why a puzzle has no solution, and which clues to compare with the paper."""
