"""The core takes a puzzle to a verified answer. It imports none of the tools around it.

puzzle/      both puzzles, the verifier, and the Problem that they reduce to
presolve/    from a Problem to one with fewer candidates
(encoders/)  from a Problem to a Formula; this folder is at the top of the checkout
solvers/     from a Formula or a Problem to digits: Z3, the baselines, other programs
pipeline     the flow through them all
"""
