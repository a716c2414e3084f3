"""Python. A launcher compiles the source once, and forks for each case."""

import ast
import marshal
import os
import re
import shutil
import sys
from collections.abc import Iterator
from typing import Any

from judge.languages.base import (
    COMPILER_LIMITS,
    DRIVERS,
    Command,
    Debugging,
    Entry,
    Language,
    Probe,
    Program,
    Role,
    Source,
    first_error,
)
from judge.model import CompileError, Finding, Grade, JudgeError, MissingTool, Usage, Verdict
from judge.problem.sites import site_of
from judge.process.job import Job, Script
from judge.process.pool import Pool

# Standard modules that do nothing at import that a fork would change. Never numpy: it has threads.
PRELOADABLE = {
    *("__future__", "array", "bisect", "collections", "copy", "dataclasses", "datetime"),
    *("decimal", "fractions", "functools", "heapq", "itertools", "json", "math", "operator"),
    *("queue", "random", "re", "statistics", "string", "typing"),
}
HASHING_NAMES = {"set", "frozenset", "hash", "__hash__", "eval", "exec", "literal_eval"}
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


class Python(Language):
    name = "python"
    aliases = ("py",)
    extensions: tuple[str, ...] = (".py",)
    stdin_template = STDIN_TEMPLATE
    function_template = FUNCTION_TEMPLATE
    function_entry = Entry("a top-level solution(...)", r"(?m)^(def +solution\b|solution *[=:])")
    out_of_memory = r"(?m)^[\w.]*MemoryError\b.*\s*\Z"
    crash = r'(?m)\A(?s:.*)^  File ".*\n(?: .*\n)*(\S.*)'
    cause_comes_last = True
    has_debugger = True

    def build(self, pool: Pool, source: Source) -> Program:
        if self.run and source.is_called:
            raise JudgeError(
                f"{source.path}: function style cannot use the `run` of [languages.python]. "
                'To choose an interpreter, write python = "pypy3" at the top of judge.toml instead'
            )
        if self.run:
            return super().build(pool, source)
        tree = parse(source.text)
        drivers = [
            "probe.py" if source.probe else "",
            "call.py" if source.is_called else source.driver,
        ]
        script = Script(
            interpreter(source.settings.python),
            source.text,
            # faulthandler would write the Hangul in a real path as escapes.
            "judge_source.py" if source.probe else os.path.abspath(source.path),
            preload=() if not tree or hides_a_module(source) else preloads(tree),
            drivers=tuple(str(DRIVERS / name) for name in drivers if name),
            alone=source.role is not Role.HELPER,
        )
        program = Program(
            source, self, (), script, script.filename, hash_lines(tree) if tree else (1,)
        )
        if source.probe:
            env = {"JUDGE_PROBE": source.probe.value, "JUDGE_FILE": script.filename}
            env["JUDGE_MEMORY_MB"] = str(source.settings.memory_limit)
            program = program._replace(env=env)
        implementation = known_implementation(script.interpreter)
        if source.role is Role.HELPER or not implementation:
            implementation = self.check(pool, program)
        if implementation != "pypy":
            return program
        # A forked PyPy inherits a warm heap, so its time and memory would not be the site's.
        return program._replace(language=PyPy(self.root), script=script._replace(forks=False))

    def check_syntax(self, pool: Pool, program: Program) -> None:
        if program.script:
            self.check(pool, program)

    def check(self, pool: Pool, program: Program) -> str:
        """Compile the script without running it, and return the name of the implementation."""
        script = program.script and program.script._replace(compile_only=True)
        run = pool.run(Job((), COMPILER_LIMITS, script, env=program.env))
        if run.succeeded:
            return run.stdout.decode(errors="replace").strip()
        line = program.crash_line(run.stderr)
        summary = program.crash(run.stderr) or first_error(program, run).summary
        place = f"{program.path}:{line}: " if line else ""
        raise CompileError(place + summary, program.readable(run.stderr), line)

    def encode_arguments(self, arguments: list[Any]) -> bytes:
        return marshal.dumps(arguments, 2)  # the version that every Python reads

    def probe_for(self, grade: Grade, usage: Usage) -> Probe | None:
        if self.run:  # a command from judge.toml loads no probe
            return None
        if grade.line:
            return Probe.CRASH
        return {Verdict.TLE: Probe.TIME, Verdict.MLE: Probe.MEMORY}.get(grade.verdict)

    def read_probe(self, program: Program, stderr: bytes, grade: Grade) -> Iterator[Finding]:
        for line, text in re.findall(rb"(?m)^judge-finding (\d+) (.*)", stderr)[-1:]:
            if grade.line in (None, int(line)):  # otherwise this run failed in another way
                yield Finding(int(line), text.decode(errors="replace"))

    def debug_command(self, pool: Pool, program: Program, plan: Debugging) -> tuple[Command, bool]:
        if not (script := program.script):
            return super().debug_command(pool, program, plan)
        words = plan.stop_at, str(plan.keyboard), script.filename, *script.drivers, *plan.arguments
        return (script.interpreter, "-u", str(DRIVERS / "debug.py"), *words), False

    def site_warnings(self, source: Source) -> Iterator[Finding]:
        if not (version := site_of(source.settings).python_version):
            return
        import vermin  # a heavy library, which most runs never need

        config = vermin.Config()
        config.set_format(vermin.formats.ParsableFormat())
        config.set_eval_annotations(b"import annotations" not in source.text)
        config.set_only_show_violations(True)
        config.add_target(f"{version}-")
        found = vermin.visit(source.text, config)
        said = "" if isinstance(found, list) else found.output_text()  # a list: it cannot parse it
        for line, needed, what in re.findall(r"(?m)^<unknown>:(\d*):\d*:[^:]*:(3\.\d+):(.*)", said):
            text = f"{what} needs Python {needed}, and the site was last reported to run {version}"
            yield Finding(int(line) if line else None, text)

    def bare_code(self, source: Source) -> str:
        return source.code

    def site_faults(self, pool: Pool, source: Source) -> Iterator[Finding]:
        provided = {*sys.stdlib_module_names, *site_of(source.settings).python_packages}
        try:
            tree = ast.parse(source.text)
        except (SyntaxError, ValueError) as error:
            line = getattr(error, "lineno", None)
            yield Finding(line, f"its imports cannot be checked: {error.args[0]}")
            return
        for node in ast.walk(tree):
            for module in imported_by(node):
                if module.partition(".")[0] not in provided:
                    line = getattr(node, "lineno", None)
                    yield Finding(line, f"the site does not provide the module {module}")
        yield from super().site_faults(pool, source)


class PyPy(Python):
    """The sites give it an allowance of its own."""

    name = "pypy"
    has_jit = True

    def probe_for(self, grade: Grade, usage: Usage) -> Probe | None:
        """It cannot trace its allocations."""
        probe = super().probe_for(grade, usage)
        return None if probe is Probe.MEMORY else probe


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


def preloads(tree: ast.Module) -> tuple[str, ...]:
    modules = (module for statement in tree.body for module in imported_by(statement))
    return tuple(sorted(PRELOADABLE.intersection(modules)))


def hides_a_module(source: Source) -> bool:
    """A helper imports its neighbour queue.py, where a launcher would preload the standard one."""
    neighbours = os.listdir(source.path.parent) if source.role is Role.HELPER else ()
    return any(name.removesuffix(".py") in sys.stdlib_module_names for name in neighbours)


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
