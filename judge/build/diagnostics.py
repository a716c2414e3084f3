"""Finds the first error in what a compiler said, and the line of the user's that caused it."""

import re

from judge.build.program import Program
from judge.model import CompileError
from judge.run.job import Run


def syntax_error(program: Program, run: Run) -> CompileError:
    diagnostics = program.readable(run.stderr)
    places = re.findall(r'File ".*", line (\d+)', diagnostics)
    summary = program.crash(run.stderr) or first_errors(program, run).summary
    place = f"{program.path}:{places[-1]}: " if places else ""
    return CompileError(place + summary, diagnostics)


def first_errors(program: Program, run: Run) -> CompileError:
    if run.stopped:
        return CompileError(f"the compiler broke its {run.stopped} limit")
    lines = program.readable(run.stderr or run.stdout).splitlines()
    errors = [n for n, line in enumerate(lines) if re.search(r"(?i)error\b|undefined ref", line)]
    if not errors:
        return CompileError(f"the compiler exited with code {run.exit_code}", "\n".join(lines))
    # An error inside a library header follows the line of the user's that led to it.
    own = [n for n, line in enumerate(lines[: errors[0] + 1]) if f"{program.path}:" in line]
    start = own[-1] if own else errors[0]
    summary = lines[errors[0]]
    if start != errors[0] and (place := re.search(r":\d+", lines[start])):
        summary = f"{program.path}{place[0]}: {summary}"
    return CompileError(summary[:300], "\n".join(lines[start:]))
