"""Runs a solution again, under a probe of its language, to find the line and cause of a failure."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from judge.compare import excerpts
from judge.explain.hints import HINTS, Evidence
from judge.judging.case import judge_case
from judge.judging.styles import Contestant, attempt
from judge.languages.base import SAMPLE_HEADING, Probe, Program
from judge.model import (
    Case,
    CaseResult,
    CompileError,
    Finding,
    Grade,
    JudgeError,
    Solution,
    SolutionResult,
    Verdict,
)
from judge.phrases import count
from judge.problem.cases import cases_of, load_case
from judge.process.job import Limits, Run
from judge.session import Session

# CPU time, not a deadline, bounds the work: so a busy machine gets the same explanation.
PROBE_LIMITS = Limits(cpu_s=1.5, memory_mb=0, idle_s=2)
SANITIZER_MB = 1200
HASH_SEEDS = 10
HASH_SEEDS_S = 1.5
MAX_FINDINGS = 4
MAX_HOT_LINES = 3
MIN_SHARE = 0.1
PASSED = CaseResult("", Grade(Verdict.AC))
QUIETLY = JudgeError, CompileError, OSError  # an explanation that fails is given up


def explained(session: Session, result: SolutionResult, case: Case | None = None) -> SolutionResult:
    """The result, with the cause of its first failure. Without a case, it reads the files."""
    with suppress(*QUIETLY):
        if result.fault:
            return result._replace(fault=explain_fault(session, result.solution, result.fault))
        if not (failure := result.first_failure) or failure.grade.verdict is Verdict.JE:
            return result
        named = (files for files in cases_of(result.solution) if files.name == failure.name)
        if case := case or next(map(load_case, named), None):
            grade = explain_case(session, session.contestant(result.solution), case, failure)
            return result.with_grade(failure, grade)
    return result


def explain_fault(session: Session, solution: Solution, grade: Grade) -> Grade:
    if grade.verdict is not Verdict.CE:
        return grade
    source = session.source(solution.path, session.settings(solution))
    language = session.languages.of(source.path)
    findings = cures(Evidence(source, language, grade))
    # An error with no line is the linker's, which a check of the syntax would not meet.
    if grade.line and not findings and (needed := language.newer_standard(session.pool, source)):
        findings.append(Finding(grade.line, needed, is_cure=True))
    return with_findings(grade, source.code, findings)


def explain_case(
    session: Session, contestant: Contestant, case: Case, failure: CaseResult
) -> Grade:
    program, grade, findings = contestant.program, failure.grade, []
    evidence = Evidence(program.source, program.language, grade, compiled_code(program))
    known = cures(evidence)
    if grade.line:
        findings.append(Finding(grade.line, ""))
    if grade.verdict in (Verdict.WA, Verdict.RE) and not known:
        findings += hash_seed_findings(session, contestant, [case])
    # A cure at a line explains all that follows from it.
    if not any(cure.line for cure in known):
        with suppress(*QUIETLY):
            if probed := run_probe(session, contestant, case, failure):
                findings += read_probe(*probed, grade)
                grade = with_unflushed(grade, probed[1].stdout)
    findings += program.language.warnings(program)
    return with_findings(grade, program.source.code, [*findings, *known])


def cures(evidence: Evidence) -> list[Finding]:
    return [found._replace(is_cure=True) for hint in HINTS if (found := hint(evidence))]


def compiled_code(program: Program) -> bytes:
    is_built = program.argv and Path(program.argv[0]).parent == Path(program.alias).parent
    return Path(program.argv[0]).read_bytes() if is_built else b""


def run_probe(
    session: Session, contestant: Contestant, case: Case, result: CaseResult
) -> tuple[Program, Run] | None:
    """Under the probe that suits the failure, if the language has one."""
    program = contestant.program
    if not (probe := program.language.probe_for(result.grade, result.usage)):
        return None
    # Sanitizers take much memory themselves, but Python's probe must be stopped where the run was.
    room_mb = 16 if program.script else SANITIZER_MB
    limits = PROBE_LIMITS._replace(memory_mb=contestant.settings.memory_limit + room_mb)
    source = program.source._replace(probe=probe, settings=contestant.settings)
    probed = session.build(source)
    return probed, attempt(session.pool, contestant._replace(program=probed), case, limits).run


def read_probe(program: Program, run: Run, grade: Grade) -> Iterator[Finding]:
    found = list(program.language.read_probe(program, run.stderr, grade))
    yield from found
    samples = run.stderr.split(SAMPLE_HEADING)[1:]
    named = (program.lines_named_in(program.readable(sample[:6000])) for sample in samples)
    lines = [each[0] for each in named if each]
    if lines and program.source.probe is Probe.MEMORY and not found:
        yield Finding(lines[-1], "this line was running when the memory ran out")
    if program.source.probe is Probe.TIME:
        for line, times in Counter(lines).most_common(MAX_HOT_LINES):
            if (share := times / len(lines)) >= MIN_SHARE:
                place = "this line or its loop" if program.language.has_jit else "this line"
                yield Finding(line, f"{share:.0%} of the first {run.wall_s:.1f} s goes to {place}")


def with_unflushed(grade: Grade, printed: bytes) -> Grade:
    """A run that is stopped loses what it has not flushed, but a probe flushes before it ends."""
    before = next((each for each in grade.excerpts if each.title == "printed"), None)
    now = excerpts.head("printed", printed)
    if grade.verdict is not Verdict.TLE or not printed or now == before:
        return grade
    if before and before.cut_below:
        return grade
    return grade._replace(excerpts=(*grade.excerpts, excerpts.tail("unflushed", printed, 4)))


def hash_seed_findings(
    session: Session, contestant: Contestant, cases: Sequence[Case]
) -> Iterator[Finding]:
    program, spent_s = contestant.program, 0.0
    # With another source of chance, a difference would prove nothing.
    if not program.hash_lines or re.search(r"\b(random|secrets|time)\b", program.source.code):
        return
    for case in cases:
        outcomes = set()
        for seed in range(1, HASH_SEEDS + 1):
            result = judge_case(session.pool, contestant, case._replace(hash_seed=seed))
            if result.grade.verdict in (Verdict.AC, Verdict.WA, Verdict.RE):
                outcomes.add((result.grade.verdict, result.grade.message))
            if len(outcomes) > 1:
                first, *others = program.hash_lines
                also = f", and on {count(len(others), 'later line')}" if others else ""
                yield Finding(
                    first,
                    f"the result changes with Python's hash seed, as the order of a set does. "
                    f"One is built here{also}: sort it before you rely on its order",
                )
                return
            if (spent_s := spent_s + result.usage.cpu_s) > HASH_SEEDS_S:
                return


def with_findings(grade: Grade, code: str, findings: Sequence[Finding]) -> Grade:
    """Keep the first finding for each line, and every cure."""
    kept: dict[int | None, Finding] = {}
    for finding in findings:
        if not finding.is_cure and not (finding.line in kept and kept[finding.line].text):
            kept[finding.line] = finding
    found = [*list(kept.values())[:MAX_FINDINGS], *(each for each in findings if each.is_cure)]
    lines = dict(enumerate(code.split("\n"), 1))
    found = [each._replace(code=lines.get(each.line or 0, "").strip()[:400]) for each in found]
    line = grade.line or next((each.line for each in found if each.line), None)
    return grade._replace(findings=tuple(found), line=line)


def second_look(session: Session, solution: Solution) -> tuple[Finding, ...]:
    """What could fail on the site in a solution that passes here."""
    contestant = session.contestant(solution)
    program = contestant.program
    findings = list(program.language.site_warnings(program.source))
    with suppress(*QUIETLY):
        cases = sorted(map(load_case, cases_of(solution)), key=lambda case: len(case.input))
        findings += hash_seed_findings(session, contestant, cases)
        findings += undefined_behaviour(session, contestant, cases)
    return with_findings(PASSED.grade, program.source.code, findings).findings


def undefined_behaviour(
    session: Session, contestant: Contestant, cases: Sequence[Case]
) -> tuple[Finding, ...]:
    """What a sanitized build meets on cases that pass, in a language that has one."""
    findings: list[Finding] = []
    spent_s = 0.0
    with suppress(*QUIETLY):
        for case in cases:
            if not (probed := run_probe(session, contestant, case, PASSED)):
                break
            findings += read_probe(*probed, PASSED.grade)
            if (spent_s := spent_s + probed[1].cpu_s) > PROBE_LIMITS.cpu_s:
                break
    return with_findings(PASSED.grade, contestant.program.source.code, findings).findings
