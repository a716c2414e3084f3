"""What has no peer: how the judge grows with the job, shrinking, and the shipped solutions."""

import json
import random
import statistics
import subprocess
import time

from tests.bench.peers import flood, large_case, tiny_cases
from tests.bench.rig import JUDGE, PYTHON
from tests.planted import PLANTED, files_of, size_of
from tests.support import ADD, ROOT, Folder

ECHO = {
    ".py": "def solution(a): return a",
    ".cpp": "#include <vector>\nstd::vector<int> solution(std::vector<int> a) { return a; }",
    ".java": "class Solution { public int[] solution(int[] a) { return a; } }",
    ".js": "function solution(a) { return a; }",
}
IMPORTS = ["", "import sys\n", "import heapq\n", "from collections import deque\n", "import math\n"]
FIRST_CALL = """import runpy, time
solution = runpy.run_path("solutions/programmers_72415.py")["solution"]
started = time.process_time()
assert solution([[1, 2, 3, 0], [4, 5, 6, 0], [0, 6, 5, 4], [0, 3, 2, 1]], 1, 0) == 31
print(time.process_time() - started)"""


def archive(folder, size):
    for n in range(size):
        folder.problem(f"{IMPORTS[n % 5]}{ADD}# {n}", tiny_cases(2), name=f"baekjoon_{n}")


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
    rig.heading("planted bug, ten seeds", "smallest n", "reached", "median", "slowest", "target")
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
        rig.row(name, *cells, "5 s", met=reached == 10 and max(times) < 5)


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

    def worst_case(figure):
        command = rig.judge("solutions/baekjoon_9207.py", "--case", "worst*", "--json")
        reports = (json.loads(output(*command)) for _ in range(7))
        return statistics.median(r["solutions"][0]["cases"][0][figure] for r in reports) / 1000

    rig.heading("work", "time", "target")
    make, help_ = rig.medians(Folder(ROOT), ["make", "judge"], [JUDGE, "--help"])
    for work, taken, target in [
        ("`make judge` here; the target adds its slowest case", make, 0.2 + worst_case("wall_ms")),
        ("`judge --help`", help_, 0.05),
        ("save to verdict in `--watch`", save_to_verdict(rig), 0.2),
        ("9207 on its worst case, start-up included", worst_case("cpu_ms"), 0.1),
        (
            "72415's first call on six pairs",
            statistics.median(float(output(PYTHON, "-c", FIRST_CALL)) for _ in range(7)),
            0.012,
        ),
    ]:
        rig.row(work, f"{taken * 1000:.0f} ms", f"{target * 1000:.0f} ms", met=taken < target)
