"""The shipped solutions against their references, which share no idea with them."""

import ast
import gc
import runpy
import tracemalloc
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import ROOT, Folder, need

SHIPPED = ("baekjoon_9207", "programmers_72415")


@cache
def load(path):
    """Only in a test, so that an unfinished solution fails no test but its own."""
    return runpy.run_path(str(ROOT / path))


@settings(max_examples=300)
@given(st.integers(0, 5), st.sets(st.tuples(st.integers(0, 4), st.integers(0, 3)), max_size=8))
def test_peg_solitaire_agrees_with_playing_every_game(left, cells):
    empty = ["###...###", ".........", ".........", ".........", "###...###"]
    rows = [
        "".join(
            "o" if hole == "." and (y, x - left) in cells else hole for x, hole in enumerate(row)
        )
        for y, row in enumerate(empty)
    ]
    pegs, every_game = (
        load("solutions/baekjoon_9207.py"),
        load("testcases/baekjoon_9207/reference.py"),
    )
    assert pegs["fewest_pegs_and_moves"](rows) == every_game["play"](rows)


@settings(max_examples=60)
@given(st.permutations(range(16)), st.sets(st.integers(1, 6), min_size=1), st.integers(0, 15))
def test_card_matching_agrees_with_pressing_every_key(cells, values, cursor):
    value_at = dict(zip(cells, 2 * sorted(values), strict=False))
    board = [[value_at.get(4 * y + x, 0) for x in range(4)] for y in range(4)]
    arguments = board, *divmod(cursor, 4)
    cards = load("solutions/programmers_72415.py")
    every_key = load("testcases/programmers_72415/reference.py")
    assert cards["solution"](*arguments) == every_key["solution"](*arguments)


def test_card_matching_keeps_nothing_between_calls():
    solution = load("solutions/programmers_72415.py")["solution"]
    tracemalloc.start()
    try:
        solution([[1, 2, 3, 0], [4, 5, 0, 0], [0, 0, 5, 4], [0, 3, 2, 1]], 0, 0)
        gc.collect()
        assert tracemalloc.get_traced_memory()[0] < 10_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", SHIPPED)
def test_solutions_run_on_pypy(name):
    need("pypy3")
    verdicts = Folder(ROOT).verdicts(f"solutions/{name}.py", "--python", "pypy3")
    assert set(verdicts) - {"NA"} == {"AC"}


@pytest.mark.parametrize("name", SHIPPED)
def test_solutions_can_be_pasted_and_survive_stress(name, folder):
    source = (ROOT / f"solutions/{name}.py").read_text(encoding="utf-8")
    ast.parse(source, feature_version=(3, 8))
    folder.write({f"solutions/{name}.py": source})
    folder.write(
        {f"testcases/{name}/{f.name}": f.read_bytes() for f in ROOT.glob(f"testcases/{name}/*.*")}
    )
    assert folder.run("copy", name, "--print", "--no-explain").stdout == source
    for path in folder.path.glob("testcases/baekjoon_9207/worst-*"):  # its reference is too slow
        path.unlink()
    assert folder.run("stress", name, "--seed", 1, "--runs", 40).returncode == 0
