"""Checkers and interactors: how each protocol calls them, and what their exit codes mean."""

from itertools import groupby

from judge.build.program import Contestant, Program
from judge.grade import excerpts
from judge.grade.verdict import decide, decide_dialogue, describe_exit
from judge.model import Case, Excerpt, Grade, Line, Verdict
from judge.phrases import CUT, shortened
from judge.run.dialogue import converse
from judge.run.job import Job, JobFile, Limits, Run
from judge.run.pool import Pool

CHECKER_LIMITS = Limits(cpu_s=10, memory_mb=4096, idle_s=15)
EXIT_CODES = {
    "testlib": {0: Verdict.AC, 1: Verdict.WA, 2: Verdict.PE},
    "kattis": {42: Verdict.AC, 43: Verdict.WA},
}
TRANSCRIPT_LINES = 10


def job_for(
    program: Program, protocol: str, case: Case, output: bytes | None, limits: Limits
) -> Job:
    """Without an output, the job is an interactor's."""
    files = {"input": case.input, "answer": case.answer or b""}
    if protocol == "kattis":
        paths = map(JobFile, ("input", "answer", ""))
        return program.job(
            limits, *paths, files=files, stdin=output or b"", result="judgemessage.txt"
        )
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
    own = decide(program, ended, limits, lambda: Grade(Verdict.AC, describe_exit(run.exit_code)))
    if verdict and own.verdict is Verdict.AC:
        summary = shortened(" ".join(said[:1000].split()), 300)
        silent = "" if verdict is Verdict.AC else f"rejected by {program.path}"
        return Grade(verdict, summary or silent)
    codes = ", ".join(f"{code} for {verdict}" for code, verdict in EXIT_CODES[protocol].items())
    hint = f'with protocol = "{protocol}" it must exit with {codes}'
    shown = (excerpts.tail("its errors", errors.encode()),) if errors else ()
    return Grade(Verdict.JE, f"{program.path} failed: {own.message}", hint, shown)


def check(pool: Pool, contestant: Contestant, case: Case, output: bytes) -> Grade:
    checker, protocol = contestant.checker, contestant.settings.protocol
    assert checker
    run = pool.run(job_for(checker, protocol, case, output, CHECKER_LIMITS))
    grade = ruling(checker, protocol, run, CHECKER_LIMITS)
    if grade.verdict is Verdict.AC:
        return grade
    answer = (excerpts.head("answer", case.answer),) if case.answer else ()
    return grade._replace(excerpts=(*answer, excerpts.head("output", output), *grade.excerpts))


def interact(pool: Pool, contestant: Contestant, case: Case, limits: Limits) -> tuple[Run, Grade]:
    """The solution's run, whose stdout is the interactor's result file, and its grade."""
    solution, settings, checker, interactor = contestant
    protocol = settings.protocol
    assert interactor
    # When both wait, it is the solution that must be stopped first.
    patient = Limits(CHECKER_LIMITS.cpu_s + limits.cpu_s, CHECKER_LIMITS.memory_mb)
    talk = converse(pool, solution.job(limits), job_for(interactor, protocol, case, None, patient))
    own = decide(solution, talk.solution, limits, lambda: Grade(Verdict.AC))
    theirs = ruling(interactor, protocol, talk.interactor, patient)
    grade = decide_dialogue(own, theirs, talk.interactor_ended_first)
    run = talk.solution._replace(stdout=talk.interactor.result or b"")
    if grade.verdict is not Verdict.AC:
        grade = grade._replace(excerpts=(transcript(talk.transcript), *grade.excerpts))
    elif checker and protocol == "testlib":
        grade = check(pool, contestant, case, run.stdout)
    return run, grade


def transcript(chunks: list[tuple[bool, bytes]]) -> Excerpt:
    lines = []
    for from_solution, turn in groupby(chunks, key=lambda chunk: chunk[0]):
        said = excerpts.tail("", b"".join(data for _, data in turn), TRANSCRIPT_LINES + 1)
        speaker = "solution:   " if from_solution else "interactor: "
        lines += [Line(speaker + line.before) for line in said.lines]
    cut = [Line(CUT)] if len(lines) > TRANSCRIPT_LINES else []
    return Excerpt("dialogue", (*cut, *lines[-TRANSCRIPT_LINES:]))
