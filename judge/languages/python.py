"""Python. A launcher compiles the source once, and forks for each case."""

import ast
import marshal
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from judge.languages.base import COMPILER_LIMITS, DRIVERS, Command, Probe, Program, Role, StopAt
from judge.model import CompileError, Finding, Grade, JudgeError, MissingTool, Verdict
from judge.problem.sites import site_of, with_allowance
from judge.process.job import Script

# Standard modules that do nothing at import that a fork would change. Never numpy: it has threads.
PRELOADABLE = {
    *("__future__", "array", "bisect", "collections", "copy", "dataclasses", "datetime"),
    *("decimal", "fractions", "functools", "heapq", "itertools", "json", "math", "operator"),
    *("queue", "random", "re", "statistics", "string", "typing"),
}
HASHING_NAMES = {"set", "frozenset", "hash", "__hash__", "eval", "exec", "literal_eval"}
PYPY_MODULES = {"__pypy__", "pypyjit", "cffi", "greenlet"}
MAX_PARSED_BYTES = 200_000

STDIN_TEMPLATE = """\
import sys

input = sys.stdin.readline


def main():
    pass


if __name__ == "__main__":
    main()
"""
FUNCTION_TEMPLATE = """\
def solution(PARAMETERS):
    answer = 0
    return answer
"""


class Python(Program):
    name = "python"
    aliases = ("py",)
    extensions = (".py",)
    file_name = "judge_source.py"
    stdin_template = STDIN_TEMPLATE
    function_template = FUNCTION_TEMPLATE
    out_of_memory = r"^[\w.]*MemoryError\b"
    uncaught = r'(?m)\A(?s:.*)^  File ".*\n(?: .*\n)*(\S.*)'
    cause_comes_last = True
    implementation = ""  # known once the syntax has been checked

    def build(self) -> Self:
        if self.runner and self.is_called:
            raise JudgeError(
                f"{self.path}: function style cannot use the `run` of [languages.python]. "
                'To choose an interpreter, write python = "pypy3" at the top of judge.toml instead'
            )
        if self.runner:
            return super().build()
        if not self.probe:  # where faulthandler would write the Hangul in a real path as escapes
            self.file_name = os.path.abspath(self.path)
        drivers = {"probe.py": self.probe, "call.py": self.is_called}
        drivers["long_integers.py"] = site_of(self.settings).prints_long_integers
        drivers["draws.py"] = self.role is Role.GENERATOR
        tree, alone = parse(self.text), self.role is Role.SOLUTION
        self.script = Script(
            interpreter(self.settings.python),
            self.text,
            self.file_name,
            preload=preloads(tree) if tree and (alone or not hides_a_module(self.path)) else (),
            drivers=tuple(str(DRIVERS / name) for name, is_used in drivers.items() if is_used),
            alone=alone,
        )
        self.hash_lines = hash_lines(tree) if tree else (1,)
        self.has_debugger = True
        self.probe_env = {
            "JUDGE_PROBE": str(self.probe),
            "JUDGE_FILE": self.file_name,
            "JUDGE_MEMORY_MB": str(with_allowance(self.settings, self.name).memory_limit),
        }
        if not (known := known_implementation(self.script.interpreter)):
            self.check_syntax()
        if (known or self.implementation) == "pypy":
            self.name, self.has_jit = "pypy", True  # the sites give it an allowance of its own
            # A forked PyPy inherits a warm heap, so its time and memory would not be the site's.
            self.script = self.script._replace(forks=False)
        return self

    def check_syntax(self) -> None:
        if not self.script or self.implementation:
            return
        compiling = self.script._replace(compile_only=True)
        run = self.pool.run(self.job(COMPILER_LIMITS)._replace(script=compiling))
        if not run.succeeded:
            line = self.crash_line(run.stderr)
            summary = self.crash(run.stderr) or self.first_error(run).summary
            place = f"{self.path}:{line}: " if line else ""
            raise CompileError(place + summary, self.readable(run.stderr), line)
        self.implementation = run.stdout.decode(errors="replace").strip()

    def encode_arguments(self, arguments: list[Any]) -> bytes:
        return marshal.dumps(arguments, 2)  # the version that every Python reads

    def site_faults(self) -> Iterator[Finding]:
        provided = {*sys.stdlib_module_names, *site_of(self.settings).python_packages}
        if (self.settings.python and self.build().name) == "pypy":
            provided |= PYPY_MODULES
        try:
            tree = ast.parse(self.text)
        except (SyntaxError, ValueError) as error:
            line = getattr(error, "lineno", None)
            yield Finding(line, f"its imports cannot be checked: {error.args[0]}")
            return
        for node in unguarded(tree):
            for module in imported_by(node):
                if module.partition(".")[0] not in provided:
                    line = getattr(node, "lineno", None)
                    yield Finding(line, f"the site does not provide the module {module}")

    def site_warnings(self) -> Iterator[Finding]:
        if not (version := site_of(self.settings).python_version):
            return
        import vermin  # a heavy library, which most runs never need

        config = vermin.Config()
        config.set_format(vermin.formats.ParsableFormat())
        config.set_eval_annotations(b"import annotations" not in self.text)
        config.set_only_show_violations(True)
        config.add_target(f"{version}-")
        found = vermin.visit(self.text, config)
        said = "" if isinstance(found, list) else found.output_text()  # a list: it cannot parse it
        for line, needed, what in re.findall(r"(?m)^<unknown>:(\d*):\d*:[^:]*:(3\.\d+):(.*)", said):
            text = f"{what} needs Python {needed}, and the site was last reported to run {version}"
            yield Finding(int(line) if line else None, text)

    def probe_for(self, grade: Grade, memory_kb: int) -> Probe | None:
        if not self.script:  # a command from judge.toml loads no probe
            return None
        if grade.line:
            return Probe.CRASH
        if grade.verdict is Verdict.MLE and self.name != "pypy":  # which cannot trace allocations
            return Probe.MEMORY
        return super().probe_for(grade, memory_kb)

    def read_probe(self, stderr: bytes, grade: Grade) -> Iterator[Finding]:
        for line, text in re.findall(rb"(?m)^judge-finding (\d+) (.*)", stderr)[-1:]:
            if grade.line in (None, int(line)):  # otherwise this run failed in another way
                yield Finding(int(line), text.decode(errors="replace"))

    def debug_command(self, stop_at: StopAt, call: Command, stdin: str, keyboard: int) -> Command:
        if not (script := self.script):
            return self.argv
        words = stop_at, str(keyboard), script.filename, *script.drivers, "--", *call
        return script.interpreter, "-u", str(DRIVERS / "debug.py"), *words


def interpreter(name: str | None) -> str:
    """By default the base interpreter: the judge's own packages must not be importable."""
    if name is None:
        return getattr(sys, "_base_executable", sys.executable)
    if found := shutil.which(name):
        return os.path.abspath(found)
    raise MissingTool(f"the interpreter {name} was not found: install it, or give its path")


def known_implementation(path: str) -> str:
    """Where it can be told without starting the interpreter."""
    if os.path.samefile(path, interpreter(None)):
        return sys.implementation.name
    return "pypy" if os.path.basename(path).startswith("pypy") else ""


def parse(text: bytes) -> ast.Module | None:
    """The solution's own interpreter, which may be newer than ours, judges the syntax."""
    try:
        return ast.parse(text) if len(text) <= MAX_PARSED_BYTES else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def imported_by(node: ast.AST) -> list[str]:
    if isinstance(node, ast.ImportFrom):
        return ["." * node.level + (node.module or "")]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def unguarded(tree: ast.Module) -> Iterator[ast.AST]:
    """All nodes but those that a `try` with a handler is prepared to see fail."""
    tries = (node for node in ast.walk(tree) if isinstance(node, ast.Try) and node.handlers)
    guarded = {node for each in tries for statement in each.body for node in ast.walk(statement)}
    return (node for node in ast.walk(tree) if node not in guarded)


def preloads(tree: ast.Module) -> tuple[str, ...]:
    modules = (module for statement in tree.body for module in imported_by(statement))
    return tuple(sorted(PRELOADABLE.intersection(modules)))


def hides_a_module(helper: Path) -> bool:
    """A helper imports its neighbour queue.py, where a launcher would preload the standard one."""
    neighbours = (name.removesuffix(".py") for name in os.listdir(helper.parent))
    return not sys.stdlib_module_names.isdisjoint(neighbours)


def hash_lines(tree: ast.Module) -> tuple[int, ...]:
    """Where it may build a set, whose order depends on the hash seed, or call hash."""
    lines, views, has_set_operator = set(), set(), False
    for node in ast.walk(tree):
        has_set_operator |= isinstance(node, ast.Sub | ast.BitAnd | ast.BitOr | ast.BitXor)
        if isinstance(node, ast.Set | ast.SetComp):
            lines.add(node.lineno)
        elif isinstance(node, ast.Name | ast.Attribute):
            name = node.id if isinstance(node, ast.Name) else node.attr
            if name in HASHING_NAMES:
                lines.add(node.lineno)
            elif name in ("keys", "items"):  # a.keys() - b is a set too
                views.add(node.lineno)
    return tuple(sorted(lines or (views if has_set_operator else ())))
