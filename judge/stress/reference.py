"""The reference solution, which supplies answers and may be slow."""

import time
from collections.abc import Iterable
from pathlib import Path

from judge.compare import excerpts
from judge.judging.styles import Contestant, attempt, grade_result
from judge.languages.base import Program
from judge.model import Case, Grade, JudgeError, Settings, Verdict
from judge.phrases import shortened
from judge.problem.text import clean
from judge.process.job import Limits, Run
from judge.session import Session

MAX_CPU_S = 30
MIN_MEMORY_MB = 2048
TINY_BYTES = 100
VERIFYING_S = 2


def find_helper(session: Session, folder: Path, name: str) -> Path | None:
    known = session.languages.by_extension
    found = [p for p in folder.glob("*") if p.stem.lower() == name and p.suffix.lower() in known]
    if len(found) > 1:
        raise JudgeError(f"{' and '.join(sorted(map(str, found)))} are both a {name}: keep one")
    return found[0] if found else None


def helper_error(program: Program, run: Run, failure: Grade, occasion: str) -> JudgeError:
    errors = excerpts.tail("", program.readable(run.stderr).encode(errors="replace"), 8)
    details = "".join(f"\n  {line.before}" for line in errors.lines)
    return JudgeError(f"{program.path} failed {occasion}: {failure.message}{details}")


class Reference:
    def __init__(
        self, session: Session, path: Path, settings: Settings, stored: Iterable[Case]
    ) -> None:
        self.memory = session.memory
        self.path = path
        checker = session.helper(settings.checker, settings) if settings.checker else None
        program = session.helper(path, settings, settings.style)
        self.contestant = Contestant(program, settings, checker)
        self.quick_s = min(max(settings.time_limit, 1), 3)
        self.answered_bytes = -1  # the largest input that it answered quickly
        self.too_slow_bytes = float("inf")  # the smallest that it did not
        self.verify(stored)

    def answer(self, case: Case) -> bytes:
        cpu_s = max(MAX_CPU_S, 3 * self.contestant.settings.time_limit)
        if (answer := self.answer_within(case, cpu_s)) is None:
            raise JudgeError(f"{self.path} needs too much time or memory for {case.input_origin}")
        return answer

    def quick_answer(self, case: Case) -> bytes | None:
        size = len(case.input)
        if size >= self.too_slow_bytes and size > self.answered_bytes:
            return None
        answer = self.answer_within(case, self.quick_s)
        if answer is not None:
            self.answered_bytes = max(self.answered_bytes, size)
        elif size < TINY_BYTES and self.answered_bytes < 0 and self.quick_s < MAX_CPU_S:
            self.quick_s *= 2  # it may be slow to start, whatever the input
        else:
            self.too_slow_bytes = min(self.too_slow_bytes, size)
        return answer

    def answer_within(self, case: Case, cpu_s: float) -> bytes | None:
        """Nothing if it is too slow. Any other failure is an error."""
        memory_mb = max(MIN_MEMORY_MB, self.contestant.settings.memory_limit)
        with self.memory.reserved(memory_mb):
            made = attempt(self.contestant, case, Limits(cpu_s, memory_mb, 2**29))
        failure, program = made.grade, self.contestant.program
        if failure and failure.verdict in (Verdict.TLE, Verdict.MLE):
            return None
        if program.is_called and made.result == b"null\n":
            failure = Grade(Verdict.WA, "solution returned None")
        if failure:
            start = shortened(case.input[:200].decode(errors="ignore").strip(), 60)
            raise helper_error(program, made.run, failure, f"on {case.input_origin}, {start!r}")
        return clean(made.result, f"the output of {self.path}")

    def verify(self, stored: Iterable[Case]) -> None:
        """Raise if it contradicts a stored answer. The smallest cases go first."""
        deadline = time.monotonic() + VERIFYING_S
        for case in sorted(stored, key=lambda case: len(case.input)):
            if case.answer is None:
                continue
            if (answer := self.quick_answer(case)) is not None:
                grade = grade_result(self.contestant, case, answer)
                if grade.verdict is not Verdict.AC:
                    raise JudgeError(
                        f"{self.path} contradicts {case.answer_origin}: {grade.message}\n"
                        "One of the two is wrong, so nothing was saved"
                    )
            if time.monotonic() > deadline:
                return
