"""The reference solution, which supplies answers and may be slow."""

from pathlib import Path

from judge.build.program import Program
from judge.find.text import clean
from judge.function_style import call
from judge.grade import excerpts
from judge.grade.verdict import decide
from judge.model import Case, Grade, JudgeError, Settings, Verdict
from judge.phrases import shortened
from judge.run.job import Limits, Run
from judge.session import Session

MIN_CPU_S = 30
MIN_MEMORY_MB = 4096


def find_helper(session: Session, folder: Path, name: str) -> Path | None:
    languages = session.builder.languages
    found = [
        p for p in folder.glob("*") if p.stem.lower() == name and p.suffix.lower() in languages
    ]
    if len(found) > 1:
        raise JudgeError(f"{' and '.join(sorted(map(str, found)))} are both a {name}: keep one")
    return found[0] if found else None


def require_success(
    program: Program, run: Run, limits: Limits, occasion: str, fault: Grade | None = None
) -> None:
    grade = decide(program, run, limits, lambda: fault or Grade(Verdict.AC))
    if grade.verdict is not Verdict.AC:
        errors = excerpts.tail("", program.readable(run.stderr).encode(errors="replace"), 8)
        details = "".join(f"\n  {line.before}" for line in errors.lines)
        raise JudgeError(f"{program.path} failed {occasion}: {grade.message}{details}")


class Reference:
    def __init__(self, session: Session, path: Path, settings: Settings) -> None:
        self.pool = session.pool
        self.style = settings.style
        self.program = session.builder.helper(path, settings.style)
        cpu_s = max(MIN_CPU_S, 3 * settings.time_limit)
        self.limits = Limits(cpu_s, max(MIN_MEMORY_MB, settings.memory_limit), idle_s=cpu_s)

    def answer(self, case: Case) -> bytes:
        if self.style == "function":
            run, output, fault = call(self.pool, self.program, case, self.limits)
            fault = Grade(Verdict.WA, "solution returned None") if output == b"null" else fault
        else:
            run = self.pool.run(self.program.job(self.limits, stdin=case.input))
            output, fault = run.stdout, None
        start = shortened(case.input[:200].decode(errors="ignore").strip(), 60)
        require_success(self.program, run, self.limits, f"on {case.input_origin}, {start!r}", fault)
        return clean(output, f"the output of {self.program.path}")
