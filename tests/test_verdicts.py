"""Each program in programs/ gets the verdict that it is filed under.

All face the input `1 2` and the answer `3`, under 128 MB and the time that seconds_for gives.
A first line `says: …` gives words that the report must hold. Every one of them ends by itself.
"""

import re
import subprocess
import sys

import pytest

from tests.support import BASE_PYTHON, ROOT, need, on_linux

PROGRAMS = sorted((ROOT / "tests/programs").glob("*/*.*"))
LIMITS = ("--time-limit", 1, "--memory-limit", 128)


def seconds_for(path):
    if "cpu_" in path.stem:  # these use a fifth more or less than this
        return 0.5
    return 0.2 if path.parent.name == "TLE" else 1


def judge_program(folder, path):
    folder.write({"cases/1.in": "1 2\n", "cases/1.out": "3\n"})
    return folder.solution(path, "--cases", "cases", *LIMITS, "--time-limit", seconds_for(path))


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_program_gets_its_verdict(path, folder):
    need(path.suffix)
    if path.name.startswith("linux_") and sys.platform != "linux":
        pytest.skip("promised on Linux only")
    folder.forks = "judge" not in path.stem  # a fork would be given the stand-in interpreter
    result = judge_program(folder, path)
    assert result["verdict"] == path.parent.name, result
    if says := re.match(r"\S+ says: (.*)", path.read_text()):
        assert says[1] in "\n".join(
            [result["message"], result["hint"], *result["excerpts"].values()]
        )


def test_runaways_are_stopped_long_before_they_end(folder):
    assert (
        judge_program(folder, ROOT / "tests/programs/TLE/busy_loop.py")["cases"][0]["cpu_ms"] < 3000
    )
    assert (
        judge_program(folder, ROOT / "tests/programs/MLE/runaway.py")["cases"][0]["memory_kb"]
        < 2**20
    )


def test_a_busy_machine_causes_no_tle(folder):
    one_core = "import os, sys\nif sys.platform == 'linux': os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])"
    spin = f"{one_core}\nimport time\nend = time.time() + 60\nwhile time.time() < end: pass"
    rivals = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(3)]
    folder.patch(one_core)
    try:
        result = judge_program(folder, ROOT / "tests/programs/AC/cpu_under_the_limit.py")
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert result["verdict"] == "AC"
    assert result["cases"][0]["wall_ms"] > 500 or sys.platform != "linux"


def test_a_stalled_launch_is_not_charged(folder):
    folder.problem()
    folder.write({"slow-python": f'#!/bin/sh\nsleep 1.5\nexec "{BASE_PYTHON}" "$@"\n'})
    (folder / "slow-python").chmod(0o755)
    assert folder.verdicts("--python", "./slow-python", *LIMITS) == ["AC"]


def test_recursion_a_million_deep(folder):
    source = "import sys\nsys.setrecursionlimit(10**7)\nf = lambda n: n and f(n - 1) + 1\nprint(f(10**6))"
    folder.problem(source, [("", "1000000")])
    assert folder.verdicts("--memory-limit", 256, "--time-limit", 10) == ["AC"]


def test_a_large_case_is_accepted_and_the_judges_size_does_not_show(folder):
    large = ("x" * 99 + "\n") * 300_000
    source = "for _ in range(int(input())): print('x' * 99)"
    folder.problem(source, [("300000", large), ("300000", large), ("0", "")])
    cases = folder.solution("-j", 1)["cases"]
    assert [case["verdict"] for case in cases] == ["AC"] * 3
    assert max(case["memory_kb"] for case in cases) < 25 * 1024


def test_the_output_limit_is_a_setting(folder):
    folder.problem(
        "print('x' * int(input()))",
        [("10", "x" * 10), ("2000", "x" * 2000)],
        "output_limit = 0.001",
    )
    assert folder.verdicts() == ["AC", "OLE"]


def test_a_traceback_has_only_the_users_frames(folder):
    folder.problem("import json\ndef load():\n    json.loads('{')\nload()\n")
    traceback = folder.solution()["excerpts"]["stderr"].rpartition("Traceback")[2]
    assert re.findall(r'File "(.*)", line (\d)', traceback) == [
        ("solutions/sum.py", n) for n in "43"
    ]


@on_linux
def test_a_small_program_fits_the_smallest_limit_that_sites_set(folder):
    folder.problem('#include <stdio.h>\nint main() { puts("3"); }', extension=".c")
    assert folder.verdicts("--memory-limit", 4) == ["AC"]
