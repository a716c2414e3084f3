"""`judge stress`."""

import signal
import subprocess
import sys

import pytest

from judge import cli
from judge.stress import shrink
from tests.planted import NUMBERS, PLANTED, READ, Planted, files_of, size_of
from tests.support import need, wait_until

SEEDED = ("stress", "bug", "--seed", "1", "--runs", "3000")
SAVED = "testcases/bug/stress-1.in"


@pytest.fixture
def stress(folder, monkeypatch):
    """Runs in this process, where shrinking can be given all the time that a busy machine needs."""
    monkeypatch.setattr(shrink, "SECONDS", 150)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.chdir(folder.path)
    return lambda *flags: cli.main([*SEEDED, *flags])


@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_bug_shrinks_to_the_smallest_n(name, folder, stress):
    folder.write(files_of(PLANTED[name]))
    assert stress() == 1
    assert size_of(folder.files()[SAVED]) == PLANTED[name].smallest
    assert folder.verdicts() == ["RE" if "crash" in name else "WA"]
    folder.write({"solutions/bug.py": PLANTED[name].reference})
    assert folder.verdicts() == ["AC"]


def test_a_seed_repeats_at_any_j_and_nothing_is_saved_twice(folder, stress):
    folder.write(files_of(PLANTED["function sorts as text"]))
    stress("-j", "1")
    first = folder.files()
    stress("-j", "3")
    assert folder.files() == first


def test_shrinking_keeps_the_constraints_and_the_kind_of_failure(folder, stress):
    generator = "import random\nn = 2 * random.randint(1, 50)\nprint(n)\nprint(*sorted(random.sample(range(5, 999), n)))"
    folder.write(files_of(Planted(generator, READ + "print(n)", READ + "a[5]\nprint(-1)", 6)))
    stress()
    n, *numbers = map(int, folder.files()[SAVED].split())
    assert n == len(set(numbers)) == 6 and numbers == sorted(numbers) and numbers[0] >= 5


def test_a_recorded_generator_prints_what_it_would_alone(folder):
    draws = """from random import *
deck = list(range(9)); shuffle(deck)
print(deck, randint(-5, 99), randint(-99, 5), randint(-9, -2), randrange(7), randrange(2, 99, 3), random())
print(choice("abc"), sample(range(999), 3), choices("xy", k=3), uniform(1, 2), getrandbits(70), gauss(0, 1))
print([randint(-3, 5) for _ in range(40)], [Random(3).randint(-5, 3) for _ in range(3)])
"""
    seeded = "import random; random.seed(1)\n" + draws
    alone = subprocess.run([sys.executable, "-c", seeded], capture_output=True, text=True).stdout
    folder.write(
        files_of(Planted(draws, "print(1)", f"print(int(open(0).read() == {alone!r}))", 0))
    )
    assert folder.run("stress", "bug", "--seed", 1, "--runs", 1).returncode == 0


def test_nothing_found_counts_the_inputs(folder):
    generator = "import sys, helper\nprint(int(sys.argv[2]) % helper.KINDS, sys.argv[1], hash('a'))"
    folder.write(files_of(Planted(generator, "print(1)", "print(1)", 0)))
    folder.write({"testcases/bug/helper.py": "KINDS = 4"})
    before = folder.files()
    run = folder.run("stress", "bug", "--runs", 30, "--generator-args", "'a b' {seed}")
    assert (run.returncode, folder.files()) == (0, before)
    assert "30 inputs tried, 4 distinct" in run.stdout


@pytest.mark.parametrize("from_seed", [0, 20])
def test_state_that_a_generator_keeps_never_makes_a_counterexample(from_seed, folder):
    generator = f"""import sys, helper
print(len(helper.seen) if int(sys.argv[1]) > {from_seed} else 0)
helper.seen.append(1)"""
    folder.write(files_of(Planted(generator, "print(0)", "print(input())", 0)))
    folder.write({"testcases/bug/helper.py": "seen = []"})
    run = folder.run("stress", "bug", "--seed", 1, "--runs", 50)
    assert run.returncode == 0 and "50 inputs tried, 1 distinct" in run.stdout


def test_other_generators_keep_the_shortest_failure(folder, stress):
    need("g++")
    folder.write(files_of(PLANTED["wrong when n >= 7"]))
    source = '#include <bits/stdc++.h>\nint main(int, char** v) { printf("%d\\n", 1000 * (1 + 50 / atoi(v[1]))); puts("0"); }'
    folder.write({"gen.cpp": source})
    assert stress("--generator", "gen.cpp") == 1
    assert len(folder.files()[SAVED]) == len("1000\n0\n")


@pytest.mark.parametrize(
    ("generator", "reference", "says"),
    [
        ("1 / 0", "", "generator.py failed with seed 1: ZeroDivisionError"),
        (NUMBERS, "1 / 0", "reference.py failed on the input"),
        (NUMBERS, "def", "reference.py does not compile"),
    ],
)
def test_a_broken_helper_is_never_blamed_on_the_solution(generator, reference, says, folder):
    folder.write(files_of(Planted(generator, reference, "exit(1)", 0)))
    run = folder.run(*SEEDED)
    assert (run.returncode, SAVED in folder.files()) == (2, False)
    assert says in run.stderr


def test_missing_helpers_are_explained(folder):
    folder.problem()
    run = folder.run("stress", "sum")
    assert run.returncode == 2
    assert all(part in run.stderr for part in ("generator.py", "reference.py", "random.randint"))


def test_ctrl_c_keeps_the_best_so_far(folder):
    note = folder.path.parent / "shrinking"
    stalls = f"if n < 3:\n    open({str(note)!r}, 'w')\n    __import__('time').sleep(60)"
    folder.write(files_of(Planted(NUMBERS, READ + "print(n)", READ + stalls, 0)))
    with folder.in_background(*SEEDED, "--time-limit", 20) as judge:
        wait_until(note.exists)
        judge.process.send_signal(signal.SIGINT)
        assert judge.process.wait() == 130
    assert size_of(folder.files()[SAVED]) >= 3
