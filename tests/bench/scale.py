"""What has no peer: how the judge grows with the job, shrinking, and the shipped solutions."""

import json
import random
import shlex
import statistics
import subprocess
import time

from judge.languages.cpp import BUILDS_WITHOUT
from tests.bench.peers import archive, flood, large_case, tiny_cases
from tests.bench.rig import JUDGE, PYTHON
from tests.planted import (
    AT_THE_LIMITS,
    PLANTED,
    QUADRATIC,
    SORTED,
    files_of,
    large_problem,
    size_of,
)
from tests.support import ADD, ROOT, Folder
from tests.test_explain import write_mistake

ECHO = {
    ".py": "def solution(a): return a",
    ".cpp": "#include <vector>\nstd::vector<int> solution(std::vector<int> a) { return a; }",
    ".java": "class Solution { public int[] solution(int[] a) { return a; } }",
    ".js": "function solution(a) { return a; }",
}


def floats(folder, size):
    numbers = random.Random(size)
    values = [numbers.random() * 1000 for _ in range(size)]
    given, answer = ("".join(f"{x:.{digits}f}\n" for x in values) for digits in (7, 9))
    folder.problem("print(open(0).read())", [(given, answer)], "tolerance = 1e-6")


def echo(extension, wrong=False):
    def write(folder, size):
        value = json.dumps(random.Random(size).choices(range(10**9), k=size))
        answer = f"{value[:-1]}0]" if wrong else value
        folder.problem(
            ECHO[extension], [(value, answer)], name="programmers_1", extension=extension
        )

    return write


def long_line(folder, size):
    folder.problem(f"print('12 ' * {size // 3} + '1')", [("", "12 " * (size // 3) + "2")])


def scale(rig):
    rig.heading("work", "a tenth of it", "all of it", "growth", "peak memory")
    for work, write, size, words, status in [
        ("3,000 problems of two cases, all", archive, 3000, [], 0),
        ("3,000 problems, one of them", archive, 3000, ["baekjoon_7"], 0),
        ("2,000 cases in one problem", lambda f, n: f.problem(ADD, tiny_cases(n)), 2000, [], 0),
        ("a 46 MB answer", lambda f, n: f.problem(flood(blocks=n), large_case(n)), 629, [], 0),
        ("a million floats under `tolerance`", floats, 10**6, [], 0),
        *((f"a million-element argument and result, `{e}`", echo(e), 10**6, [], 0) for e in ECHO),
        ("the same in `.py`, wrong in its last element", echo(".py", wrong=True), 10**6, [], 1),
        ("one 10 MB line that differs", long_line, 10**7, [], 1),
    ]:
        times, peaks = [], []
        for part in (size // 10, size):
            write(folder := rig.folder(), part)
            times += rig.medians(folder, rig.judge(*words), status=status, rounds=3)
            peaks.append(f"{rig.peak_mb(folder, rig.judge(*words)):.0f}")
        growth = times[1] / times[0]
        cells = (*(f"{t:.2f} s" for t in times), f"{growth:.1f}×", f"{' → '.join(peaks)} MB")
        rig.row(work, *cells, met=growth < 12)


def shrinking(rig):
    rig.heading("planted bug, ten seeds", "smallest n", "reached", "median", "slowest")
    for name, planted in PLANTED.items():
        times, reached = [], 0
        for seed in range(10):
            (folder := rig.folder()).write(files_of(planted))
            times.append(
                rig.seconds(folder, rig.judge("stress", "bug", "--seed", str(seed * 10**6)), 1)
            )
            reached += size_of(folder.files()["testcases/bug/stress-1.in"]) == planted.smallest
        cells = (
            str(planted.smallest),
            f"{reached} of 10",
            f"{statistics.median(times):.1f} s",
            f"{max(times):.1f} s",
        )
        rig.row(name, *cells, met=reached == 10 and max(times) < 5)


def save_to_verdict(rig):
    (folder := rig.folder()).problem()
    times = []
    with subprocess.Popen(
        rig.judge("--watch"), cwd=folder.path, env=rig.env, stdout=subprocess.PIPE
    ) as watch:
        for n in range(10):
            next(line for line in watch.stdout if b"watching" in line)
            started = time.perf_counter()
            folder.write({"solutions/sum.py": f"{ADD}# {n}"})
            next(line for line in watch.stdout if b"accepted" in line)
            times.append(time.perf_counter() - started)
        watch.terminate()
    return statistics.median(times)


def shipped(rig):
    def output(*command):
        return subprocess.check_output(command, cwd=ROOT, env=rig.env)

    def cpu_s(solution, case):
        command = rig.judge(f"solutions/{solution}.py", "--case", case, "--json")
        reports = (json.loads(output(*command)) for _ in range(7))
        return statistics.median(r["solutions"][0]["cases"][0]["cpu_ms"] for r in reports) / 1000

    rig.heading("work", "time")
    (folder := rig.folder()).problem()
    make, help_ = rig.medians(Folder(ROOT), ["make", "judge"], [JUDGE, "--help"])
    (debug,) = rig.medians(folder, [JUDGE, "debug", "sum", "--python", PYTHON])
    worst = cpu_s("baekjoon_9207", "worst*")
    for work, taken, target in [
        ("`make judge` here", make, 0.3 + worst),
        ("`judge --help`", help_, 0.05),
        ("`judge debug` on one Python case", debug, 0.2),
        ("save to verdict in `--watch`", save_to_verdict(rig), 0.2),
        ("9207 on its worst case, start-up included", worst, 0.5),
        ("72415 on six pairs, start-up included", cpu_s("programmers_72415", "worst-six*"), 0.5),
    ]:
        rig.row(work, f"{taken * 1000:.0f} ms", met=taken < target)


def limits(rig):
    rig.heading("n up to 200,000 and a 1 s limit, five seeds", "median", "slowest")
    works = [(name, planted.files, 1, 5) for name, planted in AT_THE_LIMITS.items()]
    right = large_problem(SORTED, QUADRATIC)
    for work, files, status, target in [
        *works,
        ("a right solution, with `--seconds 3`", right, 0, 4.5),
    ]:
        times = []
        for seed in range(5):
            (folder := rig.folder()).write(files)
            words = (
                "stress",
                "bug",
                "--seed",
                str(seed * 10**6),
                "--seconds",
                "9" if status else "3",
            )
            times.append(rig.seconds(folder, rig.judge(*words), status))
        cells = f"{statistics.median(times):.1f} s", f"{max(times):.1f} s"
        rig.row(work, *cells, met=max(times) < target)


def causes(rig):
    """Each run follows an edit, so a sanitized build is never found in the cache."""
    rig.heading("failure", "verdict", "its cause, later by")
    for work, name in [
        ("Python exception", "index/past_the_end.py"),
        ("Python TLE", "slow/search_in_a_list.py"),
        ("Python MLE", "memory/growing_queue.py"),
        ("C, index outside an array", "index/array.c"),
        ("C++ with `bits/stdc++.h`, index outside a vector", "index/vector.cpp"),
        ("C++ with `bits/stdc++.h`, TLE", "slow/loop.cpp"),
        ("Java exception", "index/array.java"),
        ("Java TLE", "slow/function_loop.java"),
        ("JavaScript exception", "index/undefined_row.js"),
        ("JavaScript TLE", "slow/loop.js"),
    ]:
        path, folder = ROOT / "tests/mistakes" / name, rig.folder()
        write_mistake(folder, path)
        solution = f"solutions/sum{path.suffix}"
        folder.write({solution: path.read_text().replace("<cstdio>", "<bits/stdc++.h>")})
        edit = f'echo "{"#" if path.suffix == ".py" else "//"} $$" >> {solution}'
        command = f"{edit} && {shlex.join(map(str, rig.judge()))}"
        for _ in range(BUILDS_WITHOUT):
            rig.seconds(folder, f"{command} --no-explain", 1)
        plain, explained = rig.medians(
            folder, f"{command} --no-explain", command, status=1, rounds=3
        )
        later = max(0, explained - plain)
        rig.row(
            work, f"{plain:.2f} s", f"{later:.2f} s", met=later < (3.5 if "TLE" in work else 2.2)
        )
