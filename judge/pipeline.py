"""The one path from a solution and a case to a result. Every command and pytest go through it."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from judge.build import calls, sources
from judge.build.builder import Builder, CompileError
from judge.build.program import Program
from judge.find import values
from judge.find.sites import site_of, with_allowance
from judge.find.text import is_utf8, read_bytes
from judge.grade import excerpts
from judge.grade.evidence import STDIN_HINT, defines_solution, with_evidence
from judge.grade.returned import compare_values
from judge.grade.text import compare_text
from judge.grade.verdict import decide
from judge.model import MB, Case, CaseResult, Grade, JudgeError, Settings, Usage, Verdict
from judge.phrases import count
from judge.run.job import JobFile, Limits, Run
from judge.run.pool import Pool

DEFAULT_OUTPUT_MB = 64
DRIVER_S_PER_BYTE = 2e-7  # the most that a driver may claim for decoding and encoding


class Contestant(NamedTuple):
    """A solution that is ready to be judged. Its settings hold the limits in force."""

    program: Program
    settings: Settings
    checker: Program | None = None
    interactor: Program | None = None


class Attempt(NamedTuple):
    """A run on one input. In function style the output is the returned value as JSON."""

    run: Run
    output: bytes
    fault: Grade | None = None  # why a run that ended well has no output


def prepare(builder: Builder, path: Path, settings: Settings, preload: bool = True) -> Contestant:
    site = site_of(settings)
    has_main = builder.language_of(path).name == "java" and settings.style == "stdin"
    run_by_name = has_main and site.java_class
    if run_by_name and (fault := sources.java_entry_fault(read_bytes(path), site.java_class)):
        raise CompileError(f"{path}, {fault}")
    program = builder.build(path, settings.style, preload=preload)
    settings = with_allowance(settings, program.language.name)
    checker, interactor = (
        build_helper(builder, helper) if helper else None
        for helper in (settings.checker, settings.interactor)
    )
    program = with_heap(program, site.java_heap_mb or settings.memory_limit / 2)
    return Contestant(program, settings, checker, interactor)


def build_helper(
    builder: Builder, path: Path, style: str = "stdin", driver: Path | None = None
) -> Program:
    """A checker, interactor, generator or reference: its failures are never the solution's."""
    try:
        return with_heap(builder.build(path, style, alone=False, python_driver=driver), 64)
    except CompileError as error:
        raise JudgeError(f"{path} does not compile: {error.summary}") from None


def with_heap(program: Program, megabytes: float) -> Program:
    """A JVM fills its initial heap with garbage before it collects any, and that is resident."""
    heap = str(int(min(max(megabytes, 8), 1024)))
    return program._replace(argv=tuple(word.replace("{heap}", heap) for word in program.argv))


def limits_for(settings: Settings, case: Case) -> Limits:
    default_bytes = max(DEFAULT_OUTPUT_MB * MB, 2 * len(case.answer or b""))
    output_bytes = int(settings.output_limit * MB) if settings.output_limit else default_bytes
    return Limits(settings.time_limit, settings.memory_limit, output_bytes)


def attempt(pool: Pool, program: Program, style: str, case: Case, limits: Limits) -> Attempt:
    if style == "stdin":
        run = pool.run(program.job(limits, stdin=case.input))
        return Attempt(run, run.stdout)
    assert program.language.driver
    arguments = values.parse_arguments(case.input, case.input_origin)
    files = {"arguments": program.language.driver.encode(arguments)}
    given = count(len(arguments), "argument")
    del arguments
    slack_s = 0.02 + DRIVER_S_PER_BYTE * (len(case.input) + len(case.answer or b""))
    roomy = limits._replace(cpu_s=limits.cpu_s + slack_s)
    paths = JobFile("arguments"), JobFile("result")
    run = pool.run(program.job(roomy, *paths, files=files, result="result"))
    reply = calls.read_reply(run.result)
    if not reply:
        return Attempt(run, b"", Grade(Verdict.RE, "it exited before solution returned"))
    run = run._replace(cpu_s=max(0, run.cpu_s - min(reply.driver_s, slack_s)), result=None)
    if reply.tag == "returned":
        return Attempt(run, reply.body)
    reason = reply.body.decode(errors="replace")
    if reply.tag == "odd":
        hint = "return a number, string, boolean or list: the site compares plain values"
        return Attempt(run, b"", Grade(Verdict.WA, f"solution returned {reason}", hint))
    if reply.tag == "missing":
        return Attempt(run, b"", Grade(Verdict.RE, reason, STDIN_HINT))
    if not reason.startswith("argument"):
        reason = f"the case has {given}, but {reason}"
    row = b"\t" in case.input.strip()
    hint = "if this is a table row with its result column, `judge import` splits it" if row else ""
    return Attempt(run, b"", Grade(Verdict.RE, reason, hint))


def judge_case(pool: Pool, contestant: Contestant, case: Case, verbose: bool = False) -> CaseResult:
    program, settings = contestant.program, contestant.settings
    limits = limits_for(settings, case)
    if contestant.interactor:
        from judge.grade.checkers import check, interact

        run, grade = interact(pool, program, limits, contestant.interactor, settings.protocol, case)
        if grade.verdict is Verdict.AC and contestant.checker and settings.protocol == "testlib":
            grade = check(pool, contestant.checker, settings.protocol, case, run.stdout)
    else:
        try:
            wanted = None
            if settings.style == "function" and case.answer is not None:
                wanted = values.parse_answer(case.answer, case.answer_origin)
            run, output, fault = attempt(pool, program, settings.style, case, limits)
        except JudgeError as error:
            hint = "" if defines_solution(program) else STDIN_HINT
            return CaseResult(case.name, Grade(Verdict.JE, str(error), hint))
        grade = decide(
            program, run, limits, lambda: fault or compare(pool, contestant, case, output, wanted)
        )
    if grade.verdict is not Verdict.AC or verbose:
        grade = with_evidence(grade, program, settings.style, case, run)
    return CaseResult(case.name, grade, Usage(run.cpu_s, run.wall_s, run.memory_kb))


def compare(pool: Pool, contestant: Contestant, case: Case, output: bytes, wanted: Any) -> Grade:
    settings = contestant.settings
    returned = settings.style == "function"
    if contestant.checker:
        from judge.grade.checkers import check

        if returned and case.answer is not None:
            case = case._replace(answer=calls.as_json(wanted) + b"\n")
        output += b"\n" * returned
        return check(pool, contestant.checker, settings.protocol, case, output)
    if case.answer is None:
        shown = excerpts.head("returned" if returned else "output", output, 12)
        return Grade(Verdict.NA, "no answer file to compare with", "", (shown,))
    if not returned:
        return compare_text(output, case.answer, settings)
    if not is_utf8(output):
        return Grade(Verdict.WA, "solution returned a string that is not UTF-8")
    try:
        got = json.loads(output)
    except (ValueError, RecursionError):
        return Grade(Verdict.WA, "solution returned a value too deep or a number too long to read")
    return compare_values(got, wanted, settings)
