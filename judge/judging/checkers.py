"""Checkers and interactors: how each protocol calls them, and what their exit codes mean."""

from judge.compare import excerpts
from judge.judging.verdict import describe_exit, failure_of
from judge.languages.base import Program
from judge.model import Case, Grade, Verdict
from judge.phrases import shortened
from judge.process.job import Job, JobFile, Limits, Run

CHECKER_LIMITS = Limits(cpu_s=10, memory_mb=4096, idle_s=15)
EXIT_CODES = {
    "testlib": {0: Verdict.AC, 1: Verdict.WA, 2: Verdict.PE},
    "kattis": {42: Verdict.AC, 43: Verdict.WA},
}


def check(checker: Program, protocol: str, case: Case, output: bytes) -> Grade:
    run = checker.pool.run(job_for(checker, protocol, case, output, CHECKER_LIMITS))
    grade = ruling(checker, protocol, run, CHECKER_LIMITS)
    if grade.verdict is Verdict.AC:
        return grade
    answer = (excerpts.head("answer", case.answer),) if case.answer else ()
    return grade._replace(excerpts=(*answer, excerpts.head("output", output), *grade.excerpts))


def job_for(
    program: Program, protocol: str, case: Case, output: bytes | None, limits: Limits
) -> Job:
    """Without an output, the job is an interactor's."""
    files = {"input": case.input, "answer": case.answer or b""}
    if protocol == "kattis":
        paths, stdin = map(JobFile, ("input", "answer", "")), output or b""
        return program.job(limits, *paths, files=files, stdin=stdin, result="judgemessage.txt")
    paths = map(JobFile, ("input", "output", "answer"))
    if output is None:
        return program.job(limits, *paths, files=files, result="output")
    return program.job(limits, *paths, files={**files, "output": output})


def ruling(program: Program, protocol: str, run: Run, limits: Limits) -> Grade:
    errors = program.readable(run.stderr)
    said = program.readable(run.result or b"") if protocol == "kattis" else errors
    verdict = EXIT_CODES[protocol].get(run.exit_code)
    # An uncaught exception exits with 1, which must not pass for a rejection.
    crashed = run.exit_code == 1 and program.crash(run.stderr)
    ended = run._replace(exit_code=0) if verdict and not crashed else run
    failure = failure_of(program, ended, limits)
    if verdict and not failure:
        summary = shortened(" ".join(said[:1000].split()), 300)
        silent = "" if verdict is Verdict.AC else f"rejected by {program.path}"
        return Grade(verdict, summary or silent)
    cause = failure.message if failure else describe_exit(run.exit_code)
    codes = ", ".join(f"{code} for {verdict}" for code, verdict in EXIT_CODES[protocol].items())
    hint = f'with protocol = "{protocol}" it must exit with {codes}'
    shown = (excerpts.tail("its errors", errors.encode()),) if errors else ()
    return Grade(Verdict.JE, f"{program.path} failed: {cause}", hint, shown)
