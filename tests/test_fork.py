"""A forked solution against `python file.py < case.in > out` on a real interpreter."""

import os
import subprocess

import pytest

from judge.build.python import preloads
from judge.run.job import Job, Limits, Script
from judge.run.pool import Pool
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
INTERPRETERS = [BASE_PYTHON, "pypy3", *os.environ.get("MORE_PYTHONS", "").split()]


@pytest.fixture(scope="module")
def pool():
    pool = Pool(max_idle=4, extra_env={})
    yield pool
    pool.close()


def forked(pool, source, python=BASE_PYTHON):
    script = Script(python, source.encode(), "/nowhere/file.py", preloads(source.encode()))
    return pool.run(Job((), Limits(20, 1024), script, INPUT))


def fresh(pool, source, python, folder):
    folder.write({"alone/file.py": source, "in": INPUT})
    with (folder / "in").open() as stdin, (folder / "out").open("w") as stdout:
        command = [python, folder / "alone/file.py"]
        run = subprocess.run(
            command, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, env=pool.env
        )
    return run.returncode, (folder / "out").read_bytes(), run.stderr.splitlines()[-1:]


@pytest.mark.parametrize("python", INTERPRETERS)
@pytest.mark.parametrize("name", SCRIPTS)
def test_behaves_as_a_fresh_interpreter(name, python, pool, folder):
    need(python)
    source = SCRIPTS[name]
    if "pypy" in python and "depth" in name:  # where it varies with what the JIT has compiled
        source = source.replace("depth(),", "depth() > 900,")
    run = forked(pool, source, python)
    assert (run.exit_code, run.stdout, run.stderr.splitlines()[-1:]) == fresh(
        pool, source, python, folder
    )


def test_each_case_has_its_own_random_state_and_modules(pool):
    source = "import random\nprint(hasattr(random, 'mark'), random.random())\nrandom.mark = 1"
    outputs = {forked(pool, source).stdout for _ in range(3)}
    assert len(outputs) == 3
    assert all(output.startswith(b"False") for output in outputs)


@pytest.mark.parametrize("python", INTERPRETERS)
@pytest.mark.parametrize("megabytes", [0, 100])
def test_memory_agrees_with_a_fresh_interpreter(megabytes, python, pool, folder):
    need(python)
    source = f"import collections, re\nheld = b'x' * ({megabytes} << 20)"
    folder.write({"file.py": source})
    real = pool.run(Job(("/usr/bin/env", python, str(folder / "file.py")), Limits(20, 1024)))
    assert forked(pool, source, python).memory_kb == pytest.approx(
        real.memory_kb, rel=0.1, abs=5120
    )


def test_the_users_environment_changes_nothing(folder):
    folder.env.update(
        LC_ALL="C", PYTHONIOENCODING="ascii", PYTHONUNBUFFERED="1", PYTHONOPTIMIZE="1"
    )
    source = "import sys\nprint(input()[::-1], sys.stdout.write_through, __debug__)"
    folder.problem(source, [("한글", "글한 False True")], name="문제")
    assert folder.run("문제").returncode == 0
