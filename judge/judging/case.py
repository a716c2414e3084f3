"""Judges one case, and keeps with the verdict what a person needs to see."""

import re

from judge.compare import excerpts
from judge.judging.styles import FUNCTION_HINT, STDIN_HINT, Contestant, attempt, grade_result
from judge.languages.base import Program
from judge.model import Case, CaseResult, CompileError, Grade, JudgeError, Solution, Usage, Verdict
from judge.process.job import Run


def judge_case(contestant: Contestant, case: Case, verbose: bool = False) -> CaseResult:
    """Raises CompileError in a language that checks its syntax only after a crash."""
    program, run = contestant.program, Run()
    try:
        made = attempt(contestant, case, contestant.limits_for(case))
        run, grade = made.run, made.grade or grade_result(contestant, case, made.result)
    except JudgeError as error:
        grade = Grade(Verdict.JE, str(error))
    if run.exit_code > 0:
        program.check_syntax()
    if grade.verdict is not Verdict.AC or verbose:
        grade = with_evidence(grade, program, case, run, verbose)
    return CaseResult(case.name, grade, Usage(run.cpu_s, run.wall_s, run.memory_kb))


def with_evidence(grade: Grade, program: Program, case: Case, run: Run, verbose: bool) -> Grade:
    """Add the input, what the solution printed, and a hint if the style looks wrong."""
    failed, is_called = grade.verdict is not Verdict.AC, program.is_called
    shown = [excerpts.head("input", case.input)] * failed + list(grade.excerpts)
    if run.stdout and (is_called or (failed and not grade.excerpts)):
        shown.append((excerpts.whole if verbose else excerpts.head)("printed", run.stdout))
    if errors := program.readable(run.stderr).encode(errors="replace"):
        crashed = bool(program.crash(run.stderr))
        cut = excerpts.tail if program.cause_comes_last or not crashed else excerpts.head
        most = 12 if crashed or run.exit_code else 4
        shown.append(excerpts.whole("stderr", errors) if verbose else cut("stderr", errors, most))
    if grade.verdict is Verdict.WA:  # a thread can crash, and the program still end well
        grade = grade._replace(line=program.crash_line(run.stderr))
    hint = grade.hint
    defines_solution = failed and re.search(rb"\bsolution\s*[(=]", program.text)
    if not is_called and grade.verdict is Verdict.WA and not run.stdout and defines_solution:
        hint = FUNCTION_HINT
    elif is_called and grade.verdict in (Verdict.RE, Verdict.JE) and not defines_solution:
        hint = STDIN_HINT
    return grade._replace(hint=hint, excerpts=tuple(shown))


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
    return Grade(Verdict.CE, error.summary, hint, (shown,) if shown.lines else (), line=error.line)
