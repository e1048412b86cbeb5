"""The core: from a puzzle to a verified answer. It imports none of the tools around it."""
