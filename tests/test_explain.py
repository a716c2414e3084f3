"""Each program in mistakes/ is explained at its line, and no hint is given without its evidence.

A first line `VERDICT: …` gives words that the report must hold, and a comment `here` marks the
line. All face the numbers 1 to 5 and the answer 15, and every one of them ends by itself.
"""

import re
import resource

import pytest

from tests.support import BASE_PYTHON, ROOT, need, on_linux, wait_until

MISTAKES = sorted((ROOT / "tests/mistakes").glob("*/*.*"))
CASE = [("5\n1 2 3 4 5", "15")]
C_WRONG = '#include <stdio.h>\nint main() {\nBODY\nputs("0");\n}'


@pytest.fixture
def folder(folder):
    folder.explains = True
    return folder


def write_mistake(folder, path):
    is_called = path.name.startswith("function_")
    cases = [("[1, 2, 3, 4, 5]", "15")] if is_called else CASE
    seconds = 0.2 if path.parent.name == "slow" else 10
    toml = f"time_limit = {seconds}\nmemory_limit = 96\n" + "style = 'function'" * is_called
    folder.problem(path.read_text(), cases, toml, extension=path.suffix)


@pytest.mark.parametrize("path", MISTAKES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_classic_mistake_is_named_at_its_line(path, folder):
    write_mistake(folder, path)
    first, *lines = path.read_text().splitlines()
    verdict, says = re.fullmatch(r"\S+ (\w+): (.*)", first).groups()
    report = folder.run().stdout
    assert report.startswith(f"{verdict:<4}") and says in report, report
    for number, line in enumerate(lines, 2):
        if line.endswith(" here"):
            assert f"solutions/sum{path.suffix}:{number}  {line.strip()[:30]}" in report, report
    assert "Sanitizer" not in report and r"\t" not in report and len(report.splitlines()) <= 40


@pytest.mark.parametrize(
    ("extension", "source", "absent"),
    [
        (".py", "def f(): raise ValueError('RecursionError')\nf()", "setrecursionlimit"),
        (".py", "import sys\nsys.setrecursionlimit(2000)\ndef f(): f()\nf()", "add sys."),
        (".py", "try: open('input.txt')\nexcept OSError: print(0)", "no such file"),
        (".py", "if not input(): breakpoint()\nprint(0)", "breakpoint reads"),
        (".py", "print(*sorted(set('abcdefgh')))", "hash seed"),
        (".py", "import random\nprint(random.random(), len({1}))", "hash seed"),
        (".py", "# 합\nprint(0".encode(), "CP949"),
        (
            ".c",
            C_WRONG.replace(
                "BODY", '#ifndef ONLINE_JUDGE\nfreopen("input.txt", "r", stdin);\n#endif'
            ),
            "no such file",
        ),
        (
            ".c",
            C_WRONG.replace("BODY", 'if (fopen("in.txt", "r"))\nfreopen("in.txt", "r", stdin);'),
            "no such file",
        ),
        (".c", C_WRONG.replace("BODY", "int unused; // 합").encode("cp949"), "  hint"),
        (
            ".c",
            C_WRONG.replace("BODY", 'int unused, n; unsigned m = 1; scanf("%d", &n); n < m;'),
            "  cause",
        ),
        (".cpp", "int main() { undeclared; }", "C++2"),
    ],
    ids=range(12),
)
def test_a_near_miss_gets_no_hint(extension, source, absent, folder):
    folder.problem(source, CASE, extension=extension)
    run = folder.run()
    assert (run.returncode, absent in run.stdout) == (1, False), run.stdout


@pytest.mark.parametrize(
    ("extension", "source"),
    [(".py", "print('합')"), (".c", '#include <stdio.h>\nint main() { puts("합"); }')],
)
def test_a_source_saved_as_cp949_is_named(extension, source, folder):
    folder.problem(source.encode("cp949"), [("", "합")], extension=extension)
    assert "saved as CP949" in folder.solution()["hint"]


def test_values_are_shown_without_calling_the_solutions_code(folder):
    source = f"""def called(*_): open({str(folder / "called")!r}, "w")
class Node:
    __repr__ = __str__ = __len__ = __iter__ = __eq__ = __getattr__ = called
    depth = property(called)
class Row(list): __repr__ = __len__ = __getitem__ = called
node, row, text = Node(), Row(), "x" * 999
node.size, nodes = 7, [node]
1 / 0, nodes, node.size, node.depth, node.other, row[0], text"""
    folder.problem(source)
    solution = folder.solution()
    values = f"nodes = [<Node>] (1 item), node = <Node>, node.size = 7, row = <Row>, text = {'x' * 30!r}… (length 999)"
    assert (solution["line"], solution["causes"]) == (8, [{"line": 8, "message": values}])
    assert not (folder / "called").exists()


def test_explaining_changes_nothing_and_is_only_for_the_first_few_failures(folder):
    runs = folder / "runs"
    for n in range(6):
        folder.problem(
            f"open({str(runs)!r}, 'a').write('{n}')\nn = {n}\nprint(3 if n == 0 else [][n])",
            name=f"p{n}",
        )
    plain = folder.solutions("--no-explain")
    assert sorted(runs.read_text()) == list("012345")
    runs.unlink()
    explained = folder.solutions()
    assert sorted(runs.read_text()) == list("011223345")
    assert [(s["verdict"], s["message"]) for s in plain] == [
        (s["verdict"], s["message"]) for s in explained
    ]
    assert [bool(s["causes"]) for s in explained] == [False, True, True, True, False, False]


def test_without_sanitizers_it_gives_up_quietly_and_a_cached_build_still_warns(folder):
    write_mistake(folder, ROOT / "tests/mistakes/warning/uninitialised.c")
    folder.executable(
        "no-asan",
        'case "$*" in *=address*) echo "cannot find -lasan" >&2; exit 1;; esac\nexec gcc "$@"',
    )
    folder.env["CC"] = "no-asan"
    for run in (folder.run(), folder.run()):
        assert (run.returncode, run.stderr) == (1, "")
        assert "the compiler warns" in run.stdout and "asan" not in run.stdout


@on_linux
def test_a_stack_that_ulimit_limits_is_named(folder):
    write_mistake(folder, ROOT / "tests/mistakes/recursion/no_base_case.c")
    folder.patch(f"import resource\nresource.setrlimit({resource.RLIMIT_STACK}, (2**23, 2**23))")
    assert "`ulimit -s` limits it to 8 MB" in folder.run().stdout


def test_slow_imports_do_not_disturb_the_search_for_an_allocation(folder):
    slow_disk = """import sys, time
class Slow:
    def find_spec(*_):
        end = time.process_time() + 0.02
        while time.process_time() < end: pass
sys.meta_path.insert(0, Slow())
"""
    source = slow_disk + (ROOT / "tests/mistakes/memory/growing_queue.py").read_text()
    folder.problem(source, toml="memory_limit = 64")
    assert "allocating" in folder.solution()["causes"][0]["message"]


def test_another_cpython_is_explained_too(folder):
    folder.problem("row = []\nrow[0]")
    folder.executable("other", f'exec "{BASE_PYTHON}" "$@"')
    assert folder.solution("--python", "other")["causes"][0]["message"] == "row = [] (0 items)"


def test_pypy_is_explained_too(folder):
    need("pypy3")
    folder.problem(
        "import time\nx = 0\nwhile x < 10**11: x += x % 3 + 1",
        toml="python = 'pypy3'\ntime_limit = 0.2",
    )
    assert folder.solution()["line"] == 3


def test_a_new_save_abandons_the_search_for_a_cause(folder):
    note = folder.path.parent / "probed"
    stalls = f"if 'JUDGE_PROBE' in os.environ:\n    open({str(note)!r}, 'w')\n    time.sleep(60)"
    folder.problem(f"import os, time\n{stalls}\n1 / 0")
    folder.patch(
        "from judge.explain import causes\ncauses.PROBE_LIMITS = causes.PROBE_LIMITS._replace(idle_s=99)"
    )
    with folder.in_background("--watch") as watch:
        wait_until(note.exists)
        assert "RE  solutions/sum.py" in watch.output
        folder.problem()
        watch.wait_for("AC  solutions/sum.py")
        assert "abandoned" in watch.output


@pytest.mark.parametrize(
    ("name", "extension", "source", "says"),
    [
        (
            "sum",
            ".c",
            '#include <stdio.h>\nint main() {\nint n = getchar();\nvolatile int big = n * 99999999;\nputs("3");\n}',
            "sum.c:4  volatile",
        ),
        (
            "sum",
            ".py",
            "print(3 + (int(__import__('os').environ['PYTHONHASHSEED']) == 2) + len(set()))",
            "hash seed",
        ),
        (
            "programmers_1",
            ".py",
            "import math\ndef solution(a, b):\n    return math.lcm(a, 3)",
            "programmers_1.py:3  return",
        ),
        ("programmers_1", ".py", "import math\ndef solution(a, b):\n    return math.gcd(6, 3)", ""),
        ("baekjoon_1", ".py", "import math\nprint(math.lcm(*{1, 3}))", ""),
    ],
    ids=["overflow", "hash seed", "lcm", "gcd", "lcm elsewhere"],
)
def test_copy_takes_a_second_look_and_still_copies(name, extension, source, says, folder):
    folder.problem(source, [("1, 2", "3")], name=name, extension=extension)
    run = folder.run("copy", name, "--print")
    assert (run.returncode, run.stdout) == (0, source)
    assert says in run.stderr and ("warning" in run.stderr) == bool(says), run.stderr
