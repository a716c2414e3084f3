"""Runs a solution again, under a probe of its language, to find the line and cause of a failure."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from judge.compare import excerpts
from judge.explain.hints import HINTS, Evidence
from judge.judging.case import judge_case
from judge.judging.styles import Contestant, attempt
from judge.languages.base import SAMPLE_HEADING, Probe, Program
from judge.model import Case, CompileError, Finding, Grade, JudgeError, SolutionResult, Verdict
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
PASSED = Grade(Verdict.AC)
QUIETLY = JudgeError, CompileError, OSError  # an explanation that fails is given up


def explained(session: Session, result: SolutionResult, case: Case | None = None) -> SolutionResult:
    """The result, with the cause of its first failure. Without a case, it reads the files."""
    solution, failure = result.solution, result.first_failure
    with suppress(*QUIETLY):
        if result.fault and result.fault.verdict is Verdict.CE:
            program = session.program(solution.path, session.settings(solution))
            return result._replace(fault=explain_build(Evidence(program, result, result.fault)))
        if not failure or failure.grade.verdict is Verdict.JE:
            return result
        named = (files for files in cases_of(solution) if files.name == failure.name)
        if case := case or next(map(load_case, named), None):
            contestant = session.contestant(solution)
            evidence = Evidence(contestant.program, result, failure.grade)
            grade = explain_case(contestant, case, evidence, failure.usage.memory_kb)
            cases = (
                each._replace(grade=grade) if each is failure else each for each in result.cases
            )
            return result._replace(cases=tuple(cases))
    return result


def explain_build(evidence: Evidence) -> Grade:
    program, grade, findings = evidence.program, evidence.grade, cures(evidence)
    # An error with no line is the linker's, which a check of the syntax would not meet.
    if grade.line and not findings and (needed := program.newer_standard()):
        findings.append(Finding(grade.line, needed, is_cure=True))
    return with_findings(grade, program, findings)


def explain_case(contestant: Contestant, case: Case, evidence: Evidence, memory_kb: int) -> Grade:
    program, grade, known = contestant.program, evidence.grade, cures(evidence)
    findings = [Finding(grade.line, "")] if grade.line else []
    if grade.verdict in (Verdict.WA, Verdict.RE) and not known:
        known += parameter_order(contestant, case)
        findings += hash_seed_findings(contestant, [case])
    # A cure at a line explains all that follows from it.
    if not any(cure.line for cure in known) and (probe := program.probe_for(grade, memory_kb)):
        with suppress(*QUIETLY):
            probed = program.probed(probe)
            run = run_probe(contestant, probed, case)
            findings += read_probe(probed, run, grade)
            grade = with_unflushed(grade, run.stdout)
    return with_findings(grade, program, [*findings, *program.warnings(), *known])


def cures(evidence: Evidence) -> list[Finding]:
    return [found._replace(is_cure=True) for hint in HINTS if (found := hint(evidence))]


def parameter_order(contestant: Contestant, case: Case) -> Iterator[Finding]:
    program = contestant.program
    if program.is_called and len(program.settings.parameters) > 1 and not program.settings.by_name:
        twin = type(program)(
            program.pool, program.path, program.text, program.settings._replace(by_name=True)
        )
        if judge_case(contestant._replace(program=twin.build()), case).grade.verdict is Verdict.AC:
            yield Finding(
                None,
                "solution takes its parameters in another order than the cases give them: "
                "if that is the site's signature, add by_name = true to problem.toml",
                is_cure=True,
            )


def run_probe(contestant: Contestant, probed: Program, case: Case) -> Run:
    # Sanitizers take much memory themselves, but Python's probe must be stopped where the run was.
    room_mb = 16 if probed.script else SANITIZER_MB
    limits = PROBE_LIMITS._replace(memory_mb=contestant.settings.memory_limit + room_mb)
    return attempt(contestant._replace(program=probed), case, limits).run


def read_probe(program: Program, run: Run, grade: Grade) -> Iterator[Finding]:
    found = list(program.read_probe(run.stderr, grade))
    yield from found
    samples = run.stderr.split(SAMPLE_HEADING)[1:]
    named = (program.lines_named_in(program.readable(sample[:6000])) for sample in samples)
    lines = [each[0] for each in named if each]
    if lines and program.probe is Probe.MEMORY and not found:
        yield Finding(lines[-1], "this line was running when the memory ran out")
    if program.probe is Probe.TIME:
        for line, times in Counter(lines).most_common(MAX_HOT_LINES):
            if (share := times / len(lines)) >= MIN_SHARE:
                place = "this line or its loop" if program.has_jit else "this line"
                yield Finding(line, f"{share:.0%} of the first {run.wall_s:.1f} s goes to {place}")


def with_unflushed(grade: Grade, printed: bytes) -> Grade:
    """A run that is stopped loses what it has not flushed, but a probe flushes before it ends."""
    before = next((each for each in grade.excerpts if each.title == "printed"), None)
    now = excerpts.head("printed", printed)
    is_shown = before and (before == now or before.cut_below)
    if grade.verdict is not Verdict.TLE or not printed or is_shown:
        return grade
    return grade._replace(excerpts=(*grade.excerpts, excerpts.tail("unflushed", printed, 4)))


def hash_seed_findings(contestant: Contestant, cases: Sequence[Case]) -> Iterator[Finding]:
    program, spent_s = contestant.program, 0.0
    # With another source of chance, a difference would prove nothing.
    if not program.hash_lines or re.search(r"\b(random|secrets|time)\b", program.code):
        return
    for case in cases:
        outcomes = set()
        for seed in range(1, HASH_SEEDS + 1):
            result = judge_case(contestant, case._replace(hash_seed=seed))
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


def second_look(contestant: Contestant, cases: Iterable[Case], is_final: bool) -> Grade:
    """What could fail on the site in a solution that passes these cases here.

    Only a final look, before it is submitted, goes beyond what a sanitized build meets.
    """
    program, cases = contestant.program, sorted(cases, key=lambda case: len(case.input))
    findings = list(program.site_warnings()) if is_final else []
    with suppress(*QUIETLY):
        findings += hash_seed_findings(contestant, cases) if is_final else ()
        if probe := program.probe_for(PASSED, 0):
            probed, spent_s = program.probed(probe), 0.0
            for case in cases:
                run = run_probe(contestant, probed, case)
                findings += read_probe(probed, run, PASSED)
                if (spent_s := spent_s + run.cpu_s) > PROBE_LIMITS.cpu_s:
                    break
    return with_findings(PASSED, program, findings)


def with_findings(grade: Grade, program: Program, findings: Iterable[Finding]) -> Grade:
    """Keep the first finding for each line and then every cure, with the code of their lines."""
    kept: dict[int | None, Finding] = {}
    cured = []
    for finding in findings:
        if finding.is_cure:
            cured.append(finding)
        elif not (finding.line in kept and kept[finding.line].text):
            kept[finding.line] = finding
    lines = dict(enumerate(program.code.split("\n"), 1))
    found = [*list(kept.values())[:MAX_FINDINGS], *cured]
    found = [each._replace(code=lines.get(each.line or 0, "").strip()[:400]) for each in found]
    line = grade.line or next((each.line for each in found if each.line), None)
    return grade._replace(findings=tuple(found), line=line)
