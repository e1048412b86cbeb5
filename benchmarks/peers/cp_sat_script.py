"""CP-SAT as a whole process: a puzzle on stdin, and its status and cells as JSON on stdout."""

import json
import sys

from kakuro_smt.bench.cp_sat_boolean import boolean_solutions
from kakuro_smt.formats import read_puzzle
from kakuro_smt.job import Job
from kakuro_smt.puzzle.reduction import to_problem

problem = to_problem(read_puzzle(sys.stdin.buffer.read()))
digits = next(boolean_solutions(problem, Job()), [])
cells = [(x, y, digit) for (x, y), digit in zip(problem.places, digits)]
print(json.dumps({"status": "solved" if digits else "none", "cells": cells}))
