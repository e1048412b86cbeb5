"""Human solving: rules that each remove candidates for a reason that fits one sentence.

Here a rule is a player's technique. The cells under one rule of the problem are a group: a run, a
row, a column or a cage.
"""
