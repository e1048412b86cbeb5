"""Who may ask, and what becomes of the workers."""

import json
import os
import signal
import socket
import subprocess
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import pytest

import kakuro_smt as ks
from kakuro_smt.formats.text.source import MAX_BYTES
from kakuro_smt.web.call_queue import MAX_CALLS, MAX_HELD_BYTES
from kakuro_smt.web.server import _listening, address_of

from ..support import SIX, hard_puzzle, is_running, wait_for
from .conftest import client_of, serving

SMALL = {"puzzle": SIX.read_text()}


def begin(server, length, body=b"", label="long"):
    """A request whose reply is not waited for."""
    connection = socket.create_connection(("127.0.0.1", urlsplit(server.address).port), 60)
    head = f"POST /api/solve HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {length}\r\n"
    connection.sendall(f"{head}X-Job: {label}\r\n\r\n".encode() + body)
    return connection


def long_job():
    return {"puzzle": ks.dumps(hard_puzzle()), "solver": "dfs", "heuristics": "plain"}


def begin_long(server, label="long"):
    body = json.dumps(long_job()).encode()
    return begin(server, len(body), body, label)


def stage(client, label="long"):
    return (client.get(f"/page/progress/{label}").json() or {}).get("stage")


def workers_of(server):
    listing = subprocess.run(
        ["pgrep", "-P", str(server.pid), "-f", "spawn_main"], capture_output=True
    )
    return [int(pid) for pid in listing.stdout.split()]


def test_the_page_has_a_strict_policy(client, server):
    assert server.address.startswith("http://127.0.0.1:")
    for path in ("/", "/main.js", "/missing"):
        policy = client.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.example"},
        {"host": "127.0.0.1.other.example"},
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
    ],
)
def test_other_sites_are_refused(client, headers):
    assert client.get("/", headers=headers).status_code == 403
    assert client.post("/api/solve", json=SMALL, headers=headers).status_code == 403


def test_another_host_needs_the_token():
    with serving("--host", "localhost") as server, client_of(server) as client:
        token = server.address.partition("?token=")[2]
        for path in ("/", "/main.js", "/page/settings", "/?token=wrong", "/?token="):
            assert client.get(path).status_code == 403
        assert client.post("/api/solve", json=SMALL).status_code == 403
        assert client.get("/", headers={"authorization": f"Bearer {token}"}).status_code == 200
        assert client.get(server.address).status_code == 200
        assert client.get("/main.js").status_code == 200  # by the cookie


def test_a_body_past_the_limit_is_refused(server, client):
    with begin(server, MAX_BYTES + 1) as connection:  # before any of it is sent
        assert b" 413 " in connection.recv(100)
    in_chunks = iter([b" " * MAX_BYTES, b" "])
    assert client.post("/api/solve", content=in_chunks).status_code == 413


def test_a_long_job_leaves_room_for_others(server, client):
    with begin_long(server):
        wait_for(lambda: stage(client) == "solve")
        assert client.post("/api/solve", json=SMALL).json()["status"] == "solved"
    wait_for(lambda: stage(client) is None)


@pytest.mark.slow
def test_a_full_queue_refuses_and_hanging_up_frees_the_workers():
    with serving("--timeout", 600) as server, client_of(server) as client:
        with ExitStack() as connections:
            for number in range(MAX_CALLS):
                connections.enter_context(begin_long(server, number))
                wait_for(lambda label=number: stage(client, label))
            assert stage(client, MAX_CALLS - 1) == "queue"
            assert client.post("/api/solve", json=SMALL).status_code == 429
        wait_for(lambda: client.post("/api/solve", json=SMALL).json()["status"] == "solved")


def test_a_request_is_refused_before_its_body_is_read(server, client):
    def status_of(length):
        with begin(server, length) as connection:
            connection.settimeout(0.2)
            with suppress(TimeoutError):
                return connection.recv(100).split()[1]

    with ExitStack() as uploads:
        for _ in range(MAX_HELD_BYTES // MAX_BYTES):
            uploads.enter_context(begin(server, MAX_BYTES))
        assert client.post("/api/solve", json=SMALL).json()["status"] == "solved"
        assert wait_for(lambda: status_of(MAX_BYTES)) == b"429"
    wait_for(lambda: status_of(MAX_BYTES) is None)


def test_every_interface_of_ipv6_answers_ipv4_too():
    if not socket.has_dualstack_ipv6():
        assert address_of("::", 80, None) == "http://[::1]:80/"
        return
    with _listening("::", 0) as listener:
        socket.create_connection(("127.0.0.1", listener.getsockname()[1]), 60).close()


@pytest.mark.slow
def test_a_request_cannot_raise_the_limit():
    with serving("--timeout", 1) as server, client_of(server) as client:
        record = client.post("/api/solve", json=long_job() | {"timeout": 600}).json()
        assert (record["status"], record["message"]) == ("unknown", "the time limit was reached")


@pytest.mark.slow
def test_a_dead_worker_costs_one_request():
    with serving() as server, client_of(server) as client, begin_long(server) as connection:
        wait_for(lambda: stage(client) == "solve")
        for pid in workers_of(server):
            os.kill(pid, signal.SIGKILL)
        assert b" 500 " in connection.recv(100)
        assert client.post("/api/solve", json=SMALL).json()["status"] == "solved"


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_the_workers_end_with_the_server(number):
    with serving() as server, client_of(server) as client, begin_long(server):
        wait_for(lambda: stage(client) == "solve")
        workers = workers_of(server)
        assert workers
        server.send_signal(number)
        assert server.wait(30) in (128 + number, -signal.SIGKILL)
        wait_for(lambda: not any(map(is_running, workers)), 30)
        assert "Traceback" not in server.stderr.read()


def test_what_keeps_it_from_starting(cli, server, monkeypatch):
    taken = cli("serve", "--port", urlsplit(server.address).port)
    assert (taken.code, taken.out) == (2, "")
    assert "already in use; try another --port" in taken.err
    assert "no such file" in cli("serve", "missing.txt").err
    monkeypatch.setattr("kakuro_smt.cli.serve.find_spec", lambda name: None)
    assert "pip install '.[web]'" in cli("serve").err
