"""A proof of uniqueness holds for a checker that shares no code with us or with the solver."""

import subprocess
from importlib.util import find_spec

import kakuro_smt as ks
from kakuro_smt.cli import main

from ..support import needs, program


def test_a_drat_checker_accepts_the_proof_and_only_with_the_solution_ruled_out(tmp_path):
    needs(find_spec("dratify"), "the DRAT checker dratify")
    from dratify import check_proof, parse_dimacs

    puzzle, formula, proof = (tmp_path / name for name in ("p.txt", "p.cnf", "p.drat"))
    puzzle.write_text(ks.dumps(ks.generate(8, "expert", 1)))
    assert main(["check", str(puzzle), "--emit-dimacs", "-o", str(formula)]) == 0
    command = [program("cadical"), "-q", "--no-binary", formula, proof]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "s UNSATISFIABLE\n"

    clauses = formula.read_text().splitlines()
    assert check_proof(parse_dimacs("\n".join(clauses)), proof.read_text()).ok
    assert not check_proof(parse_dimacs("\n".join(clauses)), "0\n").ok  # it takes a search
    clauses[-1] = "1 -1 0"
    assert not check_proof(parse_dimacs("\n".join(clauses)), proof.read_text()).ok
