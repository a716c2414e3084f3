"""The one path from a solution and a case to a result. Every command and pytest go through it.

The usual case, standard output that equals the answer, is all here. The rest loads when needed.
"""

from judge.build.program import Contestant
from judge.grade.verdict import decide
from judge.model import MB, Case, CaseResult, Grade, Settings, Usage, Verdict
from judge.run.job import Limits
from judge.run.pool import Pool

DEFAULT_OUTPUT_MB = 64


def judge_case(pool: Pool, contestant: Contestant, case: Case, verbose: bool = False) -> CaseResult:
    program, settings = contestant.program, contestant.settings
    limits = limits_for(settings, case)
    if contestant.interactor:
        from judge.grade.checkers import interact

        run, grade = interact(pool, contestant, case, limits)
    elif settings.style == "function":
        from judge.function_style import judge_call

        run, grade = judge_call(pool, contestant, case, limits)
    else:
        run = pool.run(program.job(limits, stdin=case.input))
        grade = decide(program, run, limits, lambda: compare(pool, contestant, case, run.stdout))
    if grade.verdict is not Verdict.AC or verbose:
        from judge.grade.evidence import with_evidence

        grade = with_evidence(grade, program, settings.style, case, run)
    return CaseResult(case.name, grade, Usage(run.cpu_s, run.wall_s, run.memory_kb))


def limits_for(settings: Settings, case: Case) -> Limits:
    default_bytes = max(DEFAULT_OUTPUT_MB * MB, 2 * len(case.answer or b""))
    output_bytes = int(settings.output_limit * MB) if settings.output_limit else default_bytes
    return Limits(settings.time_limit, settings.memory_limit, output_bytes)


def compare(pool: Pool, contestant: Contestant, case: Case, output: bytes) -> Grade:
    if contestant.checker:
        from judge.grade.checkers import check

        return check(pool, contestant, case, output)
    if output == case.answer:
        return Grade(Verdict.AC)
    from judge.grade.text import compare_text

    return compare_text(output, case.answer, contestant.settings)
