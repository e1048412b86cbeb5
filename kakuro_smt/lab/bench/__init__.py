"""This package runs `bench`, a race of encodings and solvers. docs/benchmarks.md gives its method.

- A case is a puzzle or a formula's file on which the race is run (`cases.py`).
- A contender is one encoding, solver or program in the race (`contenders.py`, and `formulas.py` for
  solvers that read files). `entrants.py` finds the contenders that a command line names.
- A run is one contender on one case, under a cap on time and on memory (`isolation.py`).

`race.py` makes the runs and checks their answers. `results.py`, `tables.py` and `plots.py` report
them.
"""
