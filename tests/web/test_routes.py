"""The routes are a front end of the command table, and refuse what is not in it."""

import json
from base64 import b64decode

import pytest

import kakuro_smt as ks
from kakuro_smt.commands import COMMANDS

from ..support import AMBIGUOUS, KENKEN, SIX, TYPO

PUZZLE = SIX.read_text()
RAW = {"content-type": "application/octet-stream"}


@pytest.mark.parametrize(
    ("command", "path", "options", "words"),
    [
        ("solve", SIX, {"encoding": "bv"}, "--encoding bv"),
        ("solve", SIX, {"assert": ["(= c_1_1 3)"]}, "--assert=(=\tc_1_1\t3)"),
        ("check", TYPO, {"presolve": False}, "--no-presolve"),
        ("count", AMBIGUOUS, {"limit": 1, "format": "grid"}, "--limit 1"),
        ("explain", TYPO, {"trust": [[0, 1, "h"], "0,2,h"]}, "--trust 0,1,h --trust 0,2,h"),
        ("grade", KENKEN, {"pick": 1}, "--pick 1"),
        ("hint", SIX, {"state": None, "why": True}, "--why"),
        ("steps", KENKEN, {"timeout": 10**6}, "--timeout 60"),
    ],
)
def test_a_reply_is_the_record_of_the_command_line(client, cli, command, path, options, words):
    reply = client.post(f"/api/{command}", json={"puzzle": path.read_text(), **options})
    printed = json.loads(cli(command, path, "--json", *words.split(" ")).out)
    assert reply.status_code == 200
    assert reply.json() | {"seconds": 0} == printed | {"seconds": 0}


def test_every_command_has_a_route(client):
    for name in COMMANDS:
        reply = client.post(f"/api/{name}", json={"colour": "red"})
        assert (reply.status_code, reply.json()["status"]) == (400, "error")
        assert "unknown key 'colour'" in reply.json()["message"]
    for name in ("audit", "batch", "bench", "mark", "serve", "read"):
        assert client.post(f"/api/{name}", json={}).status_code == 404


def test_a_command_without_a_record_gives_its_text(client):
    def text(command, **body):
        return client.post(f"/api/{command}", json=body).json()["text"]

    assert text("convert", puzzle=PUZZLE, to="url") == ks.dumps(ks.load(SIX), "url")
    assert ks.loads(text("generate", kind="kenken", size=4, seed=1)) == ks.generate(
        4, seed=1, kind="kenken"
    )
    assert "(check-sat)" in text("solve", puzzle=PUZZLE, **{"emit-smt2": True})
    assert b64decode(text("render", puzzle=PUZZLE, to="pdf")).startswith(b"%PDF")


@pytest.mark.parametrize("state", ["1 1 3", [[1, 1, 3]], {"cells": [[1, 1, 3]]}])
def test_a_file_is_its_text_or_its_json(client, state):
    puzzle = json.loads(ks.dumps(ks.load(SIX), "json"))
    reply = client.post("/api/hint", json={"puzzle": puzzle, "state": state})
    assert reply.json()["status"] == "wrong"


def test_the_body_may_be_the_file_itself(client):
    reply = client.post("/api/count?all=true", content=PUZZLE.encode("utf-16"), headers=RAW)
    assert len(reply.json()["solutions"]) == 1


@pytest.mark.parametrize(
    ("command", "body", "cause"),
    [
        ("solve", {}, "'puzzle' is missing"),
        ("solve", {"puzzle": 7}, "puzzle: expected the text"),
        ("solve", {"puzzle": "6 6\n0 0 q 0\n"}, "line 2"),
        ("solve", {"puzzle": str(SIX)}, "line 1"),
        ("verify", {"puzzle": PUZZLE, "solution": str(SIX)}, "line 1"),
        ("solve", {"puzzle": PUZZLE, "solver_cmd": "z3 -in"}, "unknown key 'solver_cmd'"),
        ("solve", {"puzzle": PUZZLE, "solver-cmd": "z3 -in"}, "unknown key 'solver-cmd'"),
        ("solve", {"puzzle": PUZZLE, "output": "answer.txt"}, "unknown key 'output'"),
        ("solve", {"puzzle": PUZZLE, "solver": "examples/solver.py"}, "solver: unknown value"),
        ("check", {"puzzle": PUZZLE, "encoding": "examples/encoding.py"}, "encoding: unknown"),
        ("solve", {"puzzle": PUZZLE, "timeout": -1}, "timeout: expected a number"),
        ("solve", {"puzzle": PUZZLE, "show": "yes"}, "show: expected true or false"),
        ("solve", {"puzzle": PUZZLE, "show": True, "emit_smt2": True}, "only one of"),
        ("count", {"puzzle": PUZZLE, "limit": True}, "limit: expected a number or a text"),
        ("solve", [PUZZLE], "must be a JSON object"),
    ],
)
def test_bad_input(client, command, body, cause):
    reply = client.post(f"/api/{command}", json=body)
    assert (reply.status_code, reply.json()["exit_code"]) == (400, 2)
    assert cause in reply.json()["message"]


def test_bad_input_has_its_cause_line_and_option_as_keys(client):
    def parts(**body):
        record = client.post("/api/solve", json=body).json()
        return record["cause"], record["line"], record["option"], record["message"]

    cause = "this looks like a solution, not a puzzle"
    whole = f"line 1: {cause}; 'verify' takes it second"
    assert parts(puzzle="1 2\n2 1") == (cause, 1, None, whole)
    cause = "expected true or false"
    assert parts(puzzle=PUZZLE, show="yes") == (cause, None, "show", f"show: {cause}")


def test_a_body_that_is_not_json(client):
    for body in (PUZZLE, b"\xff\xfe\xff", "[" * 10**5):
        reply = client.post("/api/solve", content=body)
        assert (reply.status_code, "not JSON" in reply.json()["message"]) == (400, True)


def test_a_limit_is_undecided(client):
    for limit in ("timeout", "memory"):
        reply = client.post("/api/check", json={"puzzle": PUZZLE, limit: 0})
        assert (reply.status_code, reply.json()["status"]) == (200, "unknown")


def test_the_server_has_no_route_that_runs_a_visitors_code(client):
    for name in ("own-solve", "own-race", "own-audit"):
        assert client.post(f"page/{name}", json={"code": ""}).status_code == 404
