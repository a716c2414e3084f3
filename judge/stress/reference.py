"""The reference solution, which supplies answers and may be slow."""

from pathlib import Path

from judge import pipeline
from judge.build.program import Program
from judge.find.text import clean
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
        self.program = pipeline.build_helper(session.builder, path, settings.style)
        cpu_s = max(MIN_CPU_S, 3 * settings.time_limit)
        self.limits = Limits(cpu_s, max(MIN_MEMORY_MB, settings.memory_limit), idle_s=cpu_s)

    def answer(self, case: Case) -> bytes:
        run, output, fault = pipeline.attempt(
            self.pool, self.program, self.style, case, self.limits
        )
        if self.style == "function" and output == b"null":
            fault = Grade(Verdict.WA, "solution returned None")
        start = shortened(case.input[:200].decode(errors="ignore").strip(), 60)
        require_success(self.program, run, self.limits, f"on {case.input_origin}, {start!r}", fault)
        return clean(output, f"the output of {self.program.path}")
