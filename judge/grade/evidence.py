"""Adds to a verdict what explains it: the input, the errors, and a hint at a likely cause."""

import re

from judge.build.program import Program
from judge.grade import excerpts
from judge.model import Case, CompileError, Grade, Solution, Verdict
from judge.phrases import FUNCTION_HINT, STDIN_HINT
from judge.run.job import Run


def with_evidence(grade: Grade, program: Program, style: str, case: Case, run: Run) -> Grade:
    """Add the input, what the solution printed, and a hint if the style looks wrong."""
    failed = grade.verdict is not Verdict.AC
    shown = [excerpts.head("input", case.input)] * failed + list(grade.excerpts)
    if run.stdout and (style == "function" or (failed and not grade.excerpts)):
        shown.append(excerpts.head("printed", run.stdout))
    if errors := program.readable(run.stderr):
        # Python ends a traceback with the cause; other languages start with it.
        cut = excerpts.tail if program.script or not run.exit_code else excerpts.head
        shown.append(cut("stderr", errors.encode(errors="replace"), 12 if run.exit_code else 4))
    hint = grade.hint
    if style == "stdin" and grade.verdict is Verdict.WA and not run.stdout:
        hint = FUNCTION_HINT if defines_solution(program) else hint
    elif style == "function" and grade.verdict in (Verdict.RE, Verdict.JE):
        hint = hint if defines_solution(program) else STDIN_HINT
    return grade._replace(hint=hint, excerpts=tuple(shown))


def unanswered(title: str, output: bytes) -> Grade:
    shown = excerpts.head(title, output, 12)
    return Grade(Verdict.NA, "no answer file to compare with", "", (shown,))


def defines_solution(program: Program) -> bool:
    return bool(re.search(rb"\bsolution\s*[(=]", program.path.read_bytes()))


def compile_grade(solution: Solution, error: CompileError) -> Grade:
    source = solution.path.read_bytes()
    hint = ""
    if "\xa0".encode() in source:
        hint = "the file holds no-break spaces, as code copied from a web page does: replace them"
    elif b"solution" not in source and "solution" in error.summary.partition("error")[2]:
        hint = STDIN_HINT
    elif b"solution" in source and b"main" not in source and "main" in error.diagnostics:
        hint = FUNCTION_HINT
    shown = excerpts.head("compiler", error.diagnostics.encode(errors="replace"), 14)
    return Grade(Verdict.CE, error.summary, hint, (shown,) if shown.lines else ())
