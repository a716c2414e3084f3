"""Tries inputs on the solution, on all cores but in a repeatable order."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from judge.build.program import Contestant
from judge.model import Case, CaseResult, JudgeError, Verdict
from judge.pipeline import judge_case
from judge.run.workers import Future
from judge.session import Session
from judge.stress.generator import Generator, Input
from judge.stress.reference import Reference

P = TypeVar("P")
T = TypeVar("T")


class Failure(NamedTuple):
    input: Input
    case: Case
    result: CaseResult

    @property
    def kind(self) -> tuple[Verdict, str]:
        """The verdict and, for a crash, the exception or signal."""
        grade = self.result.grade
        crash = grade.message.partition(":")[0] if grade.verdict is Verdict.RE else ""
        return grade.verdict, crash.partition(" (")[0]


class Trials:
    def __init__(
        self,
        session: Session,
        contestant: Contestant,
        generator: Generator,
        reference: Reference | None,
    ) -> None:
        self.session = session
        self.contestant = contestant
        self.generator = generator
        self.reference = reference
        self.passed: set[int] = set()  # hashes of inputs

    def test(self, given: Input) -> Failure | None:
        if hash(given.data) in self.passed:
            return None
        origin = f"the input from {self.generator.program.path} with seed {given.seed}"
        case = Case("", given.data, None, origin, "the reference's answer")
        if self.reference:
            case = case._replace(answer=self.reference.answer(case))
        result = judge_case(self.session.pool, self.contestant, case)
        if result.grade.verdict is Verdict.JE:
            raise JudgeError(result.grade.message)
        if result.grade.verdict.failed:
            return Failure(given, case, result)
        self.passed.add(hash(given.data))
        return None

    def in_order(
        self, work: Callable[[P], T], plans: Iterable[P], deadline: float, ahead: int
    ) -> Iterator[T]:
        """Like map, that many plans a core ahead, and starting none after the deadline."""
        running: deque[Future[list[T]]] = deque()
        abandoned = False

        def if_wanted(plan: P) -> list[T]:
            return [] if abandoned or time.monotonic() > deadline else [work(plan)]

        try:
            for plan in plans:
                if time.monotonic() > deadline:
                    break
                running.append(self.session.workers.submit(0, if_wanted, plan))
                if len(running) >= ahead * self.session.jobs:
                    yield from running.popleft().result()
            while running:
                yield from running.popleft().result()
        finally:
            abandoned = True
