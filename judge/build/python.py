"""Prepares a Python source for a launcher, which compiles it once and forks for each case."""

import os
import re
import shutil
import sys

from judge.build.program import COMPILER_LIMITS, Program
from judge.model import JudgeError
from judge.run.job import Job, Script
from judge.run.pool import Pool

# Standard modules that do nothing at import that a fork would change. Never numpy: it has threads.
PRELOADABLE = {
    *("__future__", "array", "bisect", "collections", "copy", "dataclasses", "datetime"),
    *("decimal", "fractions", "functools", "heapq", "itertools", "json", "math", "operator"),
    *("queue", "random", "re", "statistics", "string", "typing"),
}
TOP_LEVEL_IMPORT = r"(?m)^(?:from +(\w+) +import|import +([\w, ]+))"


def find_python(name: str | None) -> str:
    """By default the base interpreter: the judge's own packages must not be importable."""
    if name is None:
        return getattr(sys, "_base_executable", sys.executable)
    if found := shutil.which(name):
        return os.path.abspath(found)
    raise JudgeError(f"--python: {name} was not found; install it, or give its path")


def preloads(source: bytes) -> tuple[str, ...]:
    statements = re.findall(TOP_LEVEL_IMPORT, source.decode("latin-1"))
    names = re.findall(r"\w+", " ".join(map("".join, statements)))
    return tuple(sorted(PRELOADABLE.intersection(names)))


def build_script(pool: Pool, program: Program, script: Script) -> Program:
    program = program._replace(script=script, alias=script.filename)
    run = pool.run(Job((), COMPILER_LIMITS, script._replace(compile_only=True)))
    if not run.succeeded:
        from judge.build.diagnostics import syntax_error

        raise syntax_error(program, run)
    if run.stdout.strip() == b"pypy":
        return program._replace(language=program.language._replace(name="pypy"))
    return program
