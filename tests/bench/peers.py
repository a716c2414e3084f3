"""The judge beside online-judge-tools and a parallel shell loop."""

import random
import shlex
import statistics
import subprocess

from judge.languages.cpp import BUILDS_WITHOUT
from tests.bench.rig import OJ, PYTHON
from tests.planted import Planted, files_of
from tests.support import ADD

RUN = shlex.quote(str(PYTHON))
IMPORTS = "import collections, heapq, re\n"
ADD_CPP = "#include <iostream>\nint main() { long a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }"
# Next to no work of its own, so that the time is the judge's.
FLOOD = """import sys
block = "".join(f"{n}END" for n in range(*map(int, input().split())))
for _ in range(600):
    sys.stdout.write(block)
print(LAST)
"""


def tiny_cases(count):
    numbers = random.Random(count)
    pairs = [(numbers.randrange(10**9), numbers.randrange(10**9)) for _ in range(count)]
    return [(f"{a} {b}\n", f"{a + b}\n") for a, b in pairs]


def large_case(blocks=600):
    return [
        ("993300 1003300\n", "".join(f"{n}\n" for n in range(993300, 1003300)) * blocks + "0\n")
    ]


def flood(line_end="\\n", last="0", blocks=600):
    return FLOOD.replace("END", line_end).replace("LAST", last).replace("600", str(blocks))


def peers(rig):
    rig.heading("work", "judge", "oj", "shell loop", "oj ÷ judge", "target")
    large = large_case(629)
    for work, source, cases, target, *more in [
        ("200 tiny cases, Python", ADD, tiny_cases(200), 7),
        ("the same with everyday imports", IMPORTS + ADD, tiny_cases(200), 7),
        ("200 tiny cases, C++ already compiled", ADD_CPP, tiny_cases(200), 4),
        ("one case, start to verdict", ADD, tiny_cases(1), 3),
        ("a 46 MB answer, right", flood(blocks=629), large, 2),
        ("the same with a space at each line's end", flood(" \\n", blocks=629), large, 4, "spaces"),
        ("the same, wrong in its last line", flood(last="1", blocks=629), large, 50, "wrong"),
    ]:
        folder, compiled = rig.folder(), source is ADD_CPP
        folder.problem(source, cases, extension=".cpp" if compiled else ".py")
        program = "./sum" if compiled else f"{RUN} solutions/sum.py"
        if compiled:
            subprocess.run(
                ["g++", "-O2", "solutions/sum.cpp", "-o", "sum"], cwd=folder.path, check=True
            )
        mode, diff = (["-m", "ignore-spaces"], "diff -qZ") if "spaces" in more else ([], "diff -q")
        oj = [OJ, "test", "-j", "2", "-d", "testcases/sum", "-c", program, *mode]
        one = shlex.quote(f'{program} < "$0" | {diff} - "${{0%.in}}.out"')
        loop = f"ls testcases/sum/*.in | xargs -P2 -n1 sh -c {one} || exit 1"
        times = rig.medians(folder, rig.judge(), oj, loop, status=int("wrong" in more))
        ratio = times[1] / times[0]
        rig.row(
            work, *(f"{t:.3f} s" for t in times), f"{ratio:.1f}×", f"{target}×", met=ratio >= target
        )


def editing(rig):
    """Every run follows an edit, so every run compiles."""
    rig.heading("edit to verdict, three cases", "judge", "g++, then oj", "oj ÷ judge")
    edit = 'echo "// $$" >> solutions/sum.cpp'
    ours = f"{edit} && {shlex.join(map(str, rig.judge()))}"
    oj = shlex.join([str(OJ), "test", "-j", "2", "-d", "testcases/sum", "-c", "./sum"])
    theirs = f"{edit} && g++ -std=gnu++17 -O2 solutions/sum.cpp -o sum && {oj}"
    for header in ("bits/stdc++.h", "iostream"):
        source = ADD_CPP.replace("iostream", header)
        (folder := rig.folder()).problem(source, tiny_cases(3), extension=".cpp")
        early = [rig.seconds(folder, ours) for _ in range(BUILDS_WITHOUT + 1)]
        late, peer = rig.medians(folder, ours, theirs)
        for when, taken in [
            ("the first builds", statistics.median(early[:-1])),
            ("the build that precompiles it", early[-1]),
            ("every later build", late),
        ]:
            rig.row(
                f"`{header}`, {when}", f"{taken:.2f} s", f"{peer:.2f} s", f"{peer / taken:.1f}×"
            )


def stress(rig):
    runs = 600
    generator = "import random\nprint(*(random.randint(1, 10**9) for _ in range(5)))"
    folder = rig.folder()
    folder.write(files_of(Planted(generator, ADD, ADD, 0)))
    generate, refer, solve = (
        f"{RUN} {path}.py"
        for path in ("testcases/bug/generator", "testcases/bug/reference", "solutions/bug")
    )
    oj = shlex.quote(str(OJ))
    oj = (
        f'rm -rf test && {oj} generate-input -j 2 "{generate}" {runs} && '
        f'{oj} generate-output -j 2 -c "{refer}" && {oj} test -j 2 -c "{solve}"'
    )
    one = shlex.quote(
        f'i=$({generate} $0); [ "$(echo "$i" | {refer})" = "$(echo "$i" | {solve})" ]'
    )
    loop = f"seq {runs} | xargs -P2 -n1 sh -c {one}"
    ours, *theirs = rig.medians(
        folder, rig.judge("stress", "bug", "--runs", str(runs)), oj, loop, rounds=3
    )
    rig.heading(f"stress, {runs} small inputs", "inputs a second", "judge's lead", "target")
    rig.row("judge stress", f"{runs / ours:.0f}", "", "")
    for name, taken, target in zip(("oj", "shell loop"), theirs, (6, 4), strict=True):
        rig.row(
            name,
            f"{runs / taken:.0f}",
            f"{taken / ours:.1f}×",
            f"{target}×",
            met=taken / ours >= target,
        )
