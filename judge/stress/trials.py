"""Generates inputs and tries them on the solution, on all cores but in a repeatable order."""

import marshal
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from judge import pipeline
from judge.build.languages import DRIVERS
from judge.find.text import clean
from judge.model import Case, CaseResult, JudgeError, Verdict
from judge.run.job import JobFile, Limits
from judge.run.workers import Future
from judge.session import Session
from judge.stress.reference import Reference, require_success

GENERATOR_LIMITS = Limits(cpu_s=30, memory_mb=4096, idle_s=30)
T = TypeVar("T")


class Plan(NamedTuple):
    """How to run the generator. drivers/draws.py explains tape and shy."""

    seed: int
    tape: tuple[int, ...] = ()
    shy: int = 0


class Input(NamedTuple):
    data: bytes
    seed: int
    draws: tuple[int, ...]

    @property
    def size(self) -> tuple[int, int, tuple[int, ...]]:
        return len(self.data), len(self.draws), self.draws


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


class Generator:
    def __init__(self, session: Session, path: Path, arguments: Sequence[str]) -> None:
        self.pool = session.pool
        self.program = pipeline.build_helper(session.builder, path, driver=DRIVERS / "draws.py")
        placed = any("{seed}" in word for word in arguments)
        self.arguments = arguments if placed else ["{seed}", *arguments]

    def generate(self, plan: Plan, limits: Limits = GENERATOR_LIMITS) -> Input:
        words = [word.replace("{seed}", str(plan.seed)) for word in self.arguments]
        job = self.program.job(limits, *words)
        if self.program.script:
            argv = (JobFile("plan"), JobFile("draws"), *words)
            job = job._replace(
                argv=argv, files={"plan": marshal.dumps(tuple(plan), 2)}, result="draws"
            )
        run = self.pool.run(job)
        require_success(self.program, run, limits, f"with seed {plan.seed}")
        draws = tuple(marshal.loads(run.result)) if run.result else ()
        return Input(clean(run.stdout, f"the output of {self.program.path}"), plan.seed, draws)


class Trials:
    def __init__(
        self,
        session: Session,
        contestant: pipeline.Contestant,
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
        result = pipeline.judge_case(self.session.pool, self.contestant, case)
        if result.grade.verdict is Verdict.JE:
            raise JudgeError(result.grade.message)
        if result.grade.verdict.failed:
            return Failure(given, case, result)
        self.passed.add(hash(given.data))
        return None

    def in_order(
        self, work: Callable[[Plan], T], plans: Iterable[Plan], deadline: float, ahead: int
    ) -> Iterator[T]:
        """Like map, that many plans a core ahead, and starting none after the deadline."""
        running: deque[Future[list[T]]] = deque()
        abandoned = False

        def if_wanted(plan: Plan) -> list[T]:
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
