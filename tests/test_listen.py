"""`judge listen`, spoken to on its own loopback port."""

import http.client
import json
import re
import socket

import pytest

from judge.tools.author.companion import read_payload


def payload(url="https://www.acmicpc.net/problem/1000", **changes):
    fields = {"name": "A. Sum", "url": url, "timeLimit": 1500, "memoryLimit": 128}
    return json.dumps({**fields, "tests": [{"input": "1\xa02\n", "output": "3\n"}], **changes})


@pytest.fixture
def listener(folder):
    with folder.in_background("listen", "--port", 0) as listener:
        listener.wait_for("Ctrl-C")
        listener.port = int(re.search(r"127\.0\.0\.1:(\d+)", listener.output)[1])
        yield listener


def post(listener, body, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", listener.port)
    try:
        connection.request("POST", "/", body, headers)
        return connection.getresponse().status
    finally:
        connection.close()


def test_a_problem_arrives_with_limits_and_samples_once(listener, folder):
    assert post(listener, payload(), Origin="chrome-extension://abc") == 200
    written = folder.files()
    assert written["testcases/baekjoon_1000/sample-1.in"] == b"1 2\n"
    solution = folder.solution()
    assert (solution["time_limit"], solution["memory_limit"]) == (6.5, 288)
    assert "allowance" in listener.output
    assert post(listener, payload()) == 200
    assert folder.files() == written


def test_bad_requests_are_refused_and_it_goes_on(listener, folder):
    with socket.create_connection(("127.0.0.1", listener.port)) as stalled:
        stalled.sendall(b"POST / HTTP/1.1\r\nContent-Length: 99\r\n\r\n{")
        for origin in ("https://example.com", "null"):
            assert post(listener, "", Origin=origin) == 403
        for body in (
            "{",
            "[]",
            "[" * 100_000,
            payload(tests=[1]),
            payload(timeLimit=-1),
            payload(url=None),
        ):
            assert post(listener, body) == 400
        assert post(listener, "", **{"Content-Length": str(10**10)}) == 413
        assert not folder.files()
        assert post(listener, payload("x", name="../../up")) == 200
    assert "solutions/x_up.py" in folder.files()


def test_a_busy_port_is_an_error(listener, folder):
    assert "try --port" in folder.run("listen", "--port", listener.port).stderr


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("https://atcoder.jp/contests/abc1/tasks/abc1_a", "atcoder_abc1_a"),
        ("https://codeforces.com/contest/12/problem/C?locale=en", "codeforces_12_c"),
        ("https://codeforces.com/problemset/problem/12/C", "codeforces_12_c"),
        ("https://open.kattis.com/contests/x/problems/hello", "kattis_hello"),
        ("https://kth.kattis.com/problems/kth.adk.spelling", "kattis_kth.adk.spelling"),
        ("https://www.acmicpc.net/contest/problem/1234/1", "baekjoon_contest_1234_1"),
        ("https://example.com/contest/7", "example_7_a_sum"),
    ],
)
def test_names(url, name):
    assert read_payload(payload(url).encode())[0] == name


def test_interactive_problems_and_named_files_are_pointed_out():
    _, posted = read_payload(
        payload(interactive=True, input={"type": "file", "fileName": "in.txt"}).encode()
    )
    assert "interactive" in posted.notes[0] and "in.txt" in posted.notes[1]
