"""A seed keeps its puzzle for ever. Add lines to seeds.jsonl, but never change one."""

import json
from hashlib import md5, sha256
from pathlib import Path

import pytest

import kakuro_smt as ks

from ..support import LEVELS

SEEDS = [
    json.loads(line) for line in (Path(__file__).parent / "seeds.jsonl").read_text().splitlines()
]
QUICK = [
    "010dc809",
    "f3a53d71",
    "5bfa0885",
    "f635032d",
    "c286e30d",
    "a2bb68b7",
    "19f3e83e",
    "e722b2b5",
]
"""Each kind and level once, for the default run."""


@pytest.mark.parametrize(
    "row",
    [
        pytest.param(row, marks=[] if row["md5"] in QUICK else [pytest.mark.slow], id=row["md5"])
        for row in SEEDS
    ],
)
def test_a_seed_gives_the_same_puzzle_in_every_release(row):
    options = {name: value for name, value in row.items() if name != "md5"}
    assert md5(ks.dumps(ks.generate(**options)).encode()).hexdigest()[:8] == row["md5"]


@pytest.mark.slow
def test_a_seed_gives_the_same_puzzle_on_every_machine():
    made = [
        ks.generate(8, level, 5, kind=kind) for kind in ("kakuro", "kenken") for level in LEVELS
    ]
    assert sha256("".join(map(ks.dumps, made)).encode()).hexdigest()[:16] == "b9418385d0f28ea2"
