"""A forked solution against `python file.py < case.in > out` on a real interpreter."""

import ast
import os
import shutil
import subprocess

import pytest

from judge.runner.model import Settings
from judge.runner.process.job import Job, Limits, Script
from judge.runner.process.pool import Pool
from judge.runner.program.base import Source
from judge.runner.program.python import Python, may_use_hash, preloads
from tests.support import BASE_PYTHON, need

DEPTH = """
def depth():
    try:
        return 1 + depth()
    except RecursionError:
        return 1
"""
SCRIPTS = {
    "main": "import sys\nprint(__name__, sys.modules['__main__'].__dict__ is globals(), __spec__)",
    "globals": "print([name for name in globals() if not name.startswith('__')], __doc__)",
    "argv": "import os, sys\nprint(sys.argv == [__file__], sys.path[0] == os.path.dirname(__file__))",
    "path": "import sys\nprint(sys.path[1:])",
    "open 0": "print(open(0).read())",
    "fstat": "import os\nprint(os.read(0, os.fstat(0).st_size))",
    "buffer": "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())",
    "seek": "import sys\ninput()\nsys.stdin.seek(0)\nprint(input())",
    "hangul": "input()\nword = input()\nprint(len(word), word)",
    "past the end": "input(), input(), input()",
    "order of writes": "import os\nprint('buffered')\nos.write(1, b'direct')",
    "rebound": "import sys\nsys.stdout = open(1, 'w', closefd=False)\nprint('late')",
    "rewrapped": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach())\nprint('late')",
    "swallowed": "import io, sys\nprint('early')\nsys.stdout = io.StringIO()\nprint('lost')",
    "unflushed file": "out = open(1, 'w')\nout.write('late')",
    "unflushed file in a cycle": "out = open(1, 'w')\ndef f(): out.write('late')\nf()",
    "closed": "import sys\nprint(1)\nsys.stdout.close()",
    "closed underneath": "import os\nprint(1)\nos.close(1)",
    "atexit": "import atexit, os\natexit.register(os.write, 1, b'last')\nprint('first')",
    "finaliser": "class A:\n    def __del__(self): print('gone')\na = A()",
    "generator": "def g():\n    try: yield\n    finally: print('closed')\nheld = g()\nnext(held)",
    "weakref": "import weakref\nclass A: pass\na = A()\nweakref.finalize(a, print, 'gone')",
    "thread": "import threading, time\nthreading.Thread(target=lambda: time.sleep(0.1) or print(1)).start()",
    "preloaded thread": "import queue, sys\nsys.modules['threading'].Timer(0.1, print, [1]).start()",
    "daemon": "import threading, time\nthreading.Thread(target=time.sleep, args=[9], daemon=True).start()",
    "exit": "print(1)\nexit()\nprint(2)",
    "exit text": "import sys\nprint(1)\nsys.exit('text')",
    "exit 256": "import sys\nsys.exit(256)",
    "exit 0.0": "import sys\nsys.exit(0.0)",
    "os._exit": "import os\nprint('lost')\nos._exit(0)",
    "exception": "print(1)\nraise ValueError('bad')",
    "excepthook": "import sys\nsys.excepthook = lambda *_: print('hooked')\n1 / 0",
    "descriptors": "import os\nprint(os.open(os.devnull, os.O_RDONLY))",
    "signals": "import signal\nprint(signal.getsignal(signal.SIGCHLD), signal.set_wakeup_fd(-1))",
    "annotations": "def f(x: int): pass\ny: int = 1\nprint(f.__annotations__)",
    "coding": "# coding: latin-1\nprint(len('é'))",
    "bom": "\ufeffprint(1)\r\n",
    "pickle": "import pickle\nclass A: pass\nprint(type(pickle.loads(pickle.dumps(A()))))",
    "c stdio": "import ctypes\nctypes.CDLL(None).puts(b'from C')",
    "numpy": "try: import numpy\nexcept ImportError: exit()\nprint(numpy.eye(99).dot(numpy.eye(99)).sum())",
    **{
        f"multiprocessing by {method}": f"""import multiprocessing
def square(n): return n * n
if __name__ == "__main__":
    with multiprocessing.get_context("{method}").Pool(2) as pool:
        print(pool.map(square, range(5)))"""
        for method in ("fork", "spawn")
    },
    "depth": DEPTH + "import sys\nprint(depth(), sys.getrecursionlimit())",
    "set depth": DEPTH
    + "import sys\nsys.setrecursionlimit(5000)\nprint(depth(), sys.getrecursionlimit())",
}
INPUT = "1 2\n한글\n".encode()
INTERPRETERS = ["bare", "pypy3", *os.environ.get("MORE_PYTHONS", "").split()]


@pytest.fixture(scope="module")
def pool():
    pool = Pool(max_idle=4)
    yield pool
    pool.close()


@pytest.fixture(params=INTERPRETERS)
def python(request, bare_python):
    if request.param == "bare":
        return bare_python
    need(request.param)
    return request.param


def forked(pool, source, python=BASE_PYTHON, **fields):
    script = Script(
        python, source.encode(), "/nowhere/file.py", preloads(ast.parse(source.encode()))
    )
    script = script._replace(interpreter=shutil.which(python), forks="pypy" not in python)
    return pool.run(Job((), Limits(20, 1024), script, INPUT, **fields))


def fresh(pool, source, python, folder):
    folder.write({"alone/file.py": source, "in": INPUT})
    with (folder / "in").open() as stdin, (folder / "out").open("w") as stdout:
        command = [python, folder / "alone/file.py"]
        run = subprocess.run(
            command, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, env=pool.env
        )
    return run.returncode, (folder / "out").read_bytes(), run.stderr.splitlines()[-1:]


@pytest.mark.parametrize("name", SCRIPTS)
def test_behaves_as_a_fresh_interpreter(name, python, pool, folder):
    source = SCRIPTS[name]
    if name == "numpy" and "bare" in python:  # which has no packages
        python = BASE_PYTHON
    if "pypy" in python and "depth" in name:  # where it varies with what the JIT has compiled
        source = source.replace("depth(),", "depth() > 900,")
    run = forked(pool, source, python)
    runs = [run]
    if "pypy" not in python:  # a case with a hash seed of its own takes another way
        runs.append(forked(pool, source, python, env={"PYTHONHASHSEED": "1"}))
    real = fresh(pool, source, python, folder)
    assert all((run.exit_code, run.stdout, run.stderr.splitlines()[-1:]) == real for run in runs)


def test_each_case_has_its_own_random_state_and_modules(pool):
    source = "import random\nprint(hasattr(random, 'mark'), random.random())\nrandom.mark = 1"
    outputs = {forked(pool, source).stdout for _ in range(3)}
    assert len(outputs) == 3
    assert all(output.startswith(b"False") for output in outputs)


@pytest.mark.parametrize("megabytes", [0, 100])
def test_memory_agrees_with_a_fresh_interpreter(megabytes, python, pool, folder):
    source = f"import collections, re\nheld = b'x' * ({megabytes} << 20)"
    folder.write({"file.py": source})
    real = pool.run(Job(("/usr/bin/env", python, str(folder / "file.py")), Limits(20, 1024)))
    assert forked(pool, source, python).memory_kb == pytest.approx(
        real.memory_kb, rel=0.1, abs=5120
    )


def test_the_users_environment_changes_nothing(folder):
    folder.forks = False
    folder.env.update(
        LC_ALL="C", PYTHONIOENCODING="ascii", PYTHONUNBUFFERED="1", PYTHONOPTIMIZE="1"
    )
    source = "import sys\nprint(input()[::-1], sys.stdout.write_through, __debug__)"
    folder.problem(source, [("한글", "글한 False True")], name="문제")
    assert folder.run("문제").returncode == 0


def test_a_thread_that_prints_just_before_the_exit_loses_nothing(pool):
    """The thread waits for the launcher's first flush, and has ended when that returns."""
    source = """import queue, sys, time
thread = sys.modules["_thread"]
turn, flush = thread.allocate_lock(), sys.stdout.flush
turn.acquire()
thread.start_new_thread(lambda: turn.acquire() and print("late"), ())
while not thread._count(): time.sleep(0.001)
def flush_and_let_it_run():
    del sys.stdout.flush
    flush(), turn.release()
    while thread._count(): time.sleep(0.001)
sys.stdout.flush = flush_and_let_it_run"""
    assert forked(pool, source).stdout == b"late\n"


def test_more_cases_mean_more_hash_seeds(folder):
    folder.problem("print(hash('a'), *set(input().split()))", [("a b", None)] * 60)
    seeds = [case["excerpts"]["output"] for case in folder.solution()["cases"]]
    assert 16 <= len(set(seeds[:30])) < len(set(seeds))


def test_a_case_has_the_same_hash_seed_alone_in_any_run_and_under_debug(folder):
    folder.problem("print(hash('a'), *set())", [("", None)] * 18)
    first, second = ([c["excerpts"]["output"] for c in folder.solution()["cases"]] for _ in "12")
    assert first == second
    for number in (1, 5, 18):
        (alone,) = folder.solution("--case", number)["cases"]
        shown = folder.run("debug", "sum", "--case", number).stdout
        assert alone["excerpts"]["output"] == shown.strip() == first[number - 1]


@pytest.mark.parametrize(
    ("source", "uses"),
    [
        ("print(*{a, b})", True),
        ("x = {n for n in a}", True),
        ("d = defaultdict(set)", True),
        ("print(*(a.keys() - b))", True),
        ("print({a: b}, f'{a}', 'set')", False),
    ],
)
def test_every_way_to_build_a_set_is_seen(source, uses):
    assert may_use_hash(ast.parse(source)) == uses


@pytest.mark.parametrize("cases", [1, 20])
def test_neither_the_files_name_nor_the_number_of_cases_changes_a_verdict(cases, folder):
    source = '''"""
import typing
"""
import sys
from queue import Queue
print("typing" in sys.modules)'''
    folder.problem(source, [("", "False")] * cases, name="queue")
    folder.write({"python": f'#!/bin/sh\nexec "{BASE_PYTHON}" -S "$@"\n'})
    (folder / "python").chmod(0o755)
    assert folder.verdicts("--python", "./python") == ["AC"] * cases


def test_a_helper_imports_its_neighbour_and_not_a_preloaded_module(folder):
    folder.problem(toml="checker = 'c.py'")
    folder.write(
        {
            "testcases/sum/c.py": "from queue import MINE\nexit(open(MINE[2]).read() != '3\\n')",
            "testcases/sum/queue.py": "from sys import argv as MINE",
        }
    )
    assert folder.verdicts() == ["AC"]


def test_a_driver_runs_with_a_case_and_not_with_the_check_of_syntax(pool, folder):
    folder.write({"driver.py": "import os\nos._exit(int(os.environ['CODE']))"})
    source = Source(folder / "sum.py", b"print(3)", Settings())
    program = Python(pool, source, [folder / "driver.py"], {"CODE": "3"}).build()
    assert pool.run(program.job(Limits(10, 256))).exit_code == 3
