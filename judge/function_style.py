"""The pipeline's branch for a solution that is called with arguments and returns its answer."""

from typing import Any, NamedTuple

from judge.build import calls
from judge.build.program import Contestant, Program
from judge.find import values
from judge.grade.verdict import decide
from judge.model import Case, Grade, JudgeError, Verdict
from judge.phrases import STDIN_HINT, count
from judge.run.job import JobFile, Limits, Run
from judge.run.pool import Pool

DRIVER_S_PER_BYTE = 2e-7  # the most that a driver may claim for decoding and encoding
DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"0" * 9)
NOT_RUN = Run(0, "", 0, 0, 0)


class Call(NamedTuple):
    run: Run
    returned: bytes  # as JSON
    fault: Grade | None = None  # why a run that ended well returned nothing


def judge_call(pool: Pool, contestant: Contestant, case: Case, limits: Limits) -> tuple[Run, Grade]:
    program, answer = contestant.program, case.answer
    try:
        run, returned, fault = call(pool, program, case, limits)
        if answer and not contestant.checker and same_numbers(returned, answer):
            return run, decide(program, run, limits, lambda: Grade(Verdict.AC))
        # Only now, so that the arguments and the answer are not in memory together.
        wanted = None if answer is None else values.parse_answer(answer, case.answer_origin)
    except JudgeError as error:
        return NOT_RUN, Grade(Verdict.JE, str(error))
    return run, decide(
        program, run, limits, lambda: fault or compare(pool, contestant, case, returned, wanted)
    )


def call(pool: Pool, program: Program, case: Case, limits: Limits) -> Call:
    arguments = values.parse_arguments(case.input, case.input_origin)
    files = {"arguments": calls.driver_for(program).encode(arguments)}
    given = count(len(arguments), "argument")
    del arguments
    slack_s = 0.02 + DRIVER_S_PER_BYTE * (len(case.input) + len(case.answer or b""))
    roomy = limits._replace(cpu_s=limits.cpu_s + slack_s)
    paths = JobFile("arguments"), JobFile("result")
    run = pool.run(program.job(roomy, *paths, files=files, result="result"))
    reply = calls.read_reply(run.result)
    if not reply:
        return Call(run, b"", Grade(Verdict.RE, "it exited before solution returned"))
    run = run._replace(cpu_s=max(0, run.cpu_s - min(reply.driver_s, slack_s)), result=None)
    if reply.tag == "returned":
        return Call(run, reply.body)
    reason = reply.body.decode(errors="replace")
    if reply.tag == "odd":
        hint = "return a number, string, boolean or list: the site compares plain values"
        return Call(run, b"", Grade(Verdict.WA, f"solution returned {reason}", hint))
    if reply.tag == "missing":
        return Call(run, b"", Grade(Verdict.RE, reason, STDIN_HINT))
    if not reason.startswith("argument"):
        reason = f"the case has {given}, but {reason}"
    row = b"\t" in case.input.strip()
    hint = "if this is a table row with its result column, `judge import` splits it" if row else ""
    return Call(run, b"", Grade(Verdict.RE, reason, hint))


def same_numbers(returned: bytes, answer: bytes) -> bool:
    """Whether both are the same numbers in the same spelling, which spares reading either."""
    shape = returned.translate(DIGITS_AS_ZERO)
    if not shape or shape.translate(None, b"[],-.0"):
        return False
    if shape.count(b"[") > values.MAX_DEPTH or b"0" * (values.MAX_DIGITS + 1) in shape:
        return False  # the reader may have to refuse it
    return returned + b"\n" == answer.replace(b", ", b",")


def compare(pool: Pool, contestant: Contestant, case: Case, returned: bytes, wanted: Any) -> Grade:
    if contestant.checker:
        from judge.grade.checkers import check

        answer = case.answer and calls.as_json(wanted) + b"\n"
        return check(pool, contestant, case._replace(answer=answer), returned + b"\n")
    from judge.grade.returned import compare_returned

    return compare_returned(returned, case.answer is not None, wanted, contestant.settings)
