"""A race of encodings and solvers. docs/benchmarks.md describes its method.

`contenders` says who can run, `isolation` runs one of them under caps, `race` judges the answers,
and `results`, `tables` and `plots` report them.
"""
