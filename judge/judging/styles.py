"""The three ways to judge a case: by standard input, by a call, and by a dialogue."""

from collections.abc import Callable
from itertools import groupby
from typing import Any, NamedTuple

from judge.compare import excerpts
from judge.compare.text import compare_text
from judge.compare.values import compare_returned
from judge.judging.checkers import CHECKER_LIMITS, job_for, ruling, run_checker
from judge.judging.verdict import failure_of
from judge.languages.base import Program
from judge.languages.calls import Reply, Tag, read_reply
from judge.model import (
    MB,
    Case,
    CaseResult,
    Excerpt,
    Grade,
    Line,
    Settings,
    Solution,
    SolutionResult,
    Verdict,
)
from judge.phrases import CUT, count
from judge.problem.values import as_json, parse_answer, parse_arguments
from judge.process.dialogue import Chunk, converse
from judge.process.job import Job, JobFile, Limits, Run, Stop

DEFAULT_OUTPUT_MB = 64
DRIVER_S_PER_BYTE = 2e-7  # the most that a driver may claim for decoding and encoding
TRANSCRIPT_LINES = 10
FUNCTION_HINT = 'if the problem calls solution(...), set style = "function" in problem.toml'
STDIN_HINT = 'if the problem reads standard input, set style = "stdin" in problem.toml'
CHECKER_HINT = (
    "to judge it, put checker.py beside the cases. It gets the paths of the input, the output and "
    "the answer, and exits with 0 to accept or 1 to reject. For decimals, set a tolerance instead"
)

Runner = Callable[[Job], Run]


class Contestant(NamedTuple):
    """A solution that is ready to be judged. Its settings hold the limits in force."""

    program: Program
    settings: Settings
    checker: Program | None = None
    interactor: Program | None = None
    runtime_mb: int = 0  # is allowed on top of the memory limit

    def limits_for(self, case: Case) -> Limits:
        settings = self.settings
        default_bytes = max(DEFAULT_OUTPUT_MB * MB, 2 * len(case.answer or b""))
        output_bytes = int(settings.output_limit * MB) if settings.output_limit else default_bytes
        return Limits(settings.time_limit, settings.memory_limit + self.runtime_mb, output_bytes)

    def result_of(self, solution: Solution, *cases: CaseResult) -> SolutionResult:
        limits = self.settings.time_limit, self.settings.memory_limit, self.runtime_mb
        return SolutionResult(solution, cases, *limits)


class Attempt(NamedTuple):
    """A run, and either its grade or the result that is still to be compared with the answer."""

    run: Run
    grade: Grade | None
    result: bytes = b""  # text, or a returned value as JSON


def attempt(
    contestant: Contestant, case: Case, limits: Limits, runner: Runner | None = None
) -> Attempt:
    """Outside a dialogue, a runner can take the place of the pool, as `judge debug` needs."""
    program = contestant.program
    if contestant.interactor:
        return by_dialogue(contestant, contestant.interactor, case, limits)
    style = by_call if program.is_called else by_stdin
    return style(runner or program.pool.run, program, case, limits)


def by_stdin(runner: Runner, program: Program, case: Case, limits: Limits) -> Attempt:
    run = runner(program.job(limits, stdin=case.input, hash_seed=case.hash_seed))
    return Attempt(run, failure_of(program, run, limits), run.stdout)


def by_call(runner: Runner, program: Program, case: Case, limits: Limits) -> Attempt:
    slack_s = 0.02 + DRIVER_S_PER_BYTE * (len(case.input) + len(case.answer or b""))
    longer, arguments = (
        limits._replace(cpu_s=limits.cpu_s + slack_s),
        parse_arguments(case.input, case.input_origin),
    )
    names = program.settings.parameters if program.settings.by_name else ()
    words = JobFile("call"), JobFile("reply"), *(names if len(names) == len(arguments) else ())
    files = {"call": program.encode_arguments(arguments)}
    run = runner(program.job(longer, *words, files=files, result="reply", hash_seed=case.hash_seed))
    if reply := read_reply(run.result):
        run = run._replace(cpu_s=max(0, run.cpu_s - min(reply.driver_s, slack_s)), result=None)
    grade = failure_of(program, run, limits) or nothing_returned(reply, case)
    return Attempt(run, grade, reply.body + b"\n" if reply else b"")


def nothing_returned(reply: Reply | None, case: Case) -> Grade | None:
    """Why a call that ended well has no value to compare, if so."""
    if not reply:
        return Grade(Verdict.RE, "it exited before solution returned")
    if reply.tag is Tag.RETURNED:
        return None
    reason = reply.body.decode(errors="replace")
    if reply.tag is Tag.NOT_JSON:
        hint = "return a number, string, boolean or list: the site compares plain values"
        return Grade(Verdict.WA, f"solution returned {reason}", hint)
    if reply.tag is Tag.MISSING:
        return Grade(Verdict.RE, reason, STDIN_HINT)
    if reply.tag is Tag.WRONG_COUNT:
        given = len(parse_arguments(case.input, case.input_origin))
        reason = f"the case has {count(given, 'argument')}, but {reason}"
    row = b"\t" in case.input.strip()
    hint = "if this is a table row with its result column, `judge import` splits it" if row else ""
    return Grade(Verdict.RE, reason, hint)


def by_dialogue(contestant: Contestant, interactor: Program, case: Case, limits: Limits) -> Attempt:
    solution, protocol = contestant.program, contestant.settings.protocol
    # When both wait, it is the solution that must be stopped first.
    longer = CHECKER_LIMITS._replace(cpu_s=CHECKER_LIMITS.cpu_s + limits.cpu_s, idle_s=0)
    talk = converse(
        solution.pool,
        solution.job(limits, hash_seed=case.hash_seed),
        job_for(interactor, protocol, case, None, longer),
    )
    grade = ruling(interactor, protocol, talk.interactor, longer)
    own = failure_of(solution, talk.solution, limits)
    # Whatever the solution does after the interactor has rejected it, the rejection stands.
    if own and not (talk.interactor_ended_first and grade.verdict.failed):
        flush = "flush after each line: print(..., flush=True), or endl in C++"
        grade = own._replace(hint=flush) if talk.solution.stopped is Stop.IDLE else own
    if grade.verdict is not Verdict.AC:
        shown = (transcript(talk.transcript), *grade.excerpts)
        return Attempt(talk.solution, grade._replace(excerpts=shown))
    # testlib opens the result file for every interactor, also for one that decides by itself.
    record = talk.interactor.result
    has_record = bool(record or (record is not None and case.answer and not talk.solution_spoke))
    is_final = protocol != "testlib" or not (contestant.checker or has_record)
    return Attempt(talk.solution, grade if is_final else None, record or b"")


def transcript(chunks: list[Chunk]) -> Excerpt:
    lines = []
    for from_solution, turn in groupby(chunks, key=lambda chunk: chunk.from_solution):
        said = excerpts.tail("", b"".join(chunk.data for chunk in turn), TRANSCRIPT_LINES + 1)
        speaker = "solution:   " if from_solution else "interactor: "
        lines += [Line(speaker + line.before) for line in said.lines]
    cut = [Line(CUT)] if len(lines) > TRANSCRIPT_LINES else []
    return Excerpt("dialogue", (*cut, *lines[-TRANSCRIPT_LINES:]))


def grade_result(contestant: Contestant, case: Case, result: bytes) -> Grade:
    """The same for all three: the checker decides if there is one, and otherwise the answer."""
    settings, is_called = contestant.settings, contestant.program.is_called
    if case.limits_only:
        return Grade(Verdict.AC, "within the limits; the answer was not checked", checked=False)
    if contestant.checker:
        if is_called and case.answer is not None:
            case = case._replace(answer=as_json(wanted_value(case, settings)))
        return run_checker(contestant.checker, settings.protocol, case, result)
    if case.answer is None:
        shown = excerpts.head("returned" if is_called else "output", result, 12)
        return Grade(Verdict.NA, "no answer file to compare with", "", (shown,))
    if is_called:
        grade = compare_returned(result, wanted_value(case, settings), settings)
    else:
        grade = compare_text(result, case.answer, settings)
    if grade.verdict.failed and settings.special_judge and settings.tolerance is None:
        message = f"several answers are right, and this one is not the stored one: {grade.message}"
        return grade._replace(verdict=Verdict.NA, message=message, hint=CHECKER_HINT)
    return grade


def wanted_value(case: Case, settings: Settings) -> Any:
    answer = case.answer or b""
    if settings.returns_string and not answer.lstrip().startswith((b'"', b"'")):
        return answer.decode().strip()
    return parse_answer(answer, case.answer_origin)
