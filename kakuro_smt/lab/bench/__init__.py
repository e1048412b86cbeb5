"""A race of encodings and solvers. docs/benchmarks.md describes its method.

`cases` says what is raced on. `contenders` and `formulas` say who can run, and `entries` finds them
by name. `isolation` runs one of them under caps, `race` judges the answers, and `results`, `tables`
and `plots` report them.
"""
