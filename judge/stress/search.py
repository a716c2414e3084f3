"""Tries inputs on the solution until it fails, on all cores but in a repeatable order."""

import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from judge.judging.case import needs_own_hash_seed
from judge.judging.styles import Contestant
from judge.model import Case, CaseResult, JudgeError, Verdict
from judge.phrases import count
from judge.session import Session
from judge.stress.generator import ALL, LARGE_DRAWS, SIZES, TOP, Generator, Input, Plan
from judge.stress.reference import Reference

SMALL_INPUTS = 32  # that the search starts with
FEW_DRAWS = 64  # a generator with no more than these needs no help to print small inputs
CLEAR_MARGIN = 1.5  # a failure is clear if limits that are this much higher do not mend it
GROWTH_ROWS = 5


class Trial(NamedTuple):
    input: Input
    case: Case
    result: CaseResult

    @property
    def failed(self) -> bool:
        return self.result.grade.verdict.failed

    @property
    def kind(self) -> tuple[Verdict, str]:
        return self.result.grade.verdict, self.result.grade.crash


class Search:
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
        self.started = time.monotonic()
        self.passed: dict[int, CaseResult] = {}  # by the hash of the input
        self.checked: Counter[bool] = Counter()  # how many inputs had an answer, and had none
        self.distinct: set[int] = set()
        self.slowest: dict[int, Trial] = {}  # for each power of two of the input's size
        self.ends: list[Trial] = []  # the smallest and the largest input that passed
        self.plain_draws = 0  # of the first input that was not steered
        self.largest: dict[int, int] = {}  # the count of draws, by how many were steered up

    def run(self, seeds: range, seconds: float) -> Trial | None:
        deadline, left = self.started + seconds, iter(seeds)
        for phase in self.phases(seeds[0]):
            plans = (
                plan._replace(seed=seed, hash_seed=hash_seed(seed, seed - seeds[0]))
                for plan, seed in zip(phase, left, strict=False)
            )
            for trial in self.in_order(self.attempt, plans, deadline, ahead=2):
                self.note(trial)
                if trial.failed:
                    return trial
        return None

    def phases(self, first_seed: int) -> Iterator[Iterable[Plan]]:
        """Small inputs, then the extremes, then a mixture. Each phase is made after the last."""
        plain = Plan(0)
        draws = self.plain_draws = len(self.generator.generate(Plan(first_seed)).draws)
        if draws:
            smallest = Plan(0, leading=ALL, leading_at=0)
            small = (small_plan(n, 4) for n in range(SMALL_INPUTS if draws > FEW_DRAWS else 0))
            yield [plain] * (draws <= ALL) + [smallest, *small]
            yield [Plan(0, leading=sizes, leading_at=TOP) for sizes in range(SIZES, 0, -1)]
            draws = self.most_draws
            yield [self.largest_plan._replace(rest=draws, rest_at=at) for at in (TOP, TOP // 2, 0)]
        # A large input takes as long as a hundred small ones, where most bugs live.
        plain_every = 1 if draws <= FEW_DRAWS else 2 if draws <= LARGE_DRAWS else 64
        yield (
            plain if n % plain_every == plain_every - 1 else small_plan(n // 2, 9)
            for n in range(2**62)
        )

    @property
    def most_draws(self) -> int:
        return max(self.plain_draws, *self.largest.values(), 0)

    @property
    def largest_plan(self) -> Plan:
        """Steers up as few draws as reach the largest size: those are the sizes."""
        most = max(self.largest.values(), default=0)
        enough = (sizes for sizes, draws in self.largest.items() if draws >= 0.99 * most)
        return Plan(0, leading=min(enough, default=SIZES), leading_at=TOP)

    def attempt(self, plan: Plan) -> Trial:
        return self.test(self.generate(plan))

    def generate(self, plan: Plan) -> Input:
        if plan.is_steered:
            with suppress(JudgeError):  # no seed would let the user repeat this failure
                return self.generator.generate(plan)
        return self.generator.generate(Plan(plan.seed, hash_seed=plan.hash_seed))

    def test(self, given: Input, contestant: Contestant | None = None) -> Trial:
        """With a contestant of its own, an input is only measured."""
        plan = given.plan
        origin = f"the input from {self.generator.program.path} with seed {plan.seed}"
        origin += " and steered draws" * plan.is_steered
        case = Case("", given.data, None, origin, "the reference's answer", plan.hash_seed)
        key = hash((given.data, plan.hash_seed if self.contestant.program.hash_lines else None))
        if key in self.passed and not contestant:
            return Trial(given, case, self.passed[key])
        answer = self.reference.quick_answer(case) if self.reference and not contestant else None
        limits_only = answer is None and not self.contestant.interactor
        case = case._replace(answer=answer, limits_only=limits_only)
        result = self.session.judge_case(contestant or self.contestant, case)
        if result.grade.verdict is Verdict.JE:
            raise JudgeError(result.grade.message)
        if not result.grade.verdict.failed and not contestant:
            self.passed[key] = result._replace(grade=result.grade._replace(excerpts=()))
        return Trial(given, case, result)

    def note(self, trial: Trial) -> None:
        given, grade = trial.input, trial.result.grade
        self.checked[grade.checked and grade.verdict is not Verdict.NA] += 1
        self.distinct.add(hash(given.data))
        if given.plan.leading_at == TOP and not given.plan.rest:
            self.largest[given.plan.leading] = len(given.draws)
        if not trial.failed:
            by_size = sorted([*self.ends, trial], key=lambda each: each.input.extent)
            self.ends = [by_size[0], by_size[-1]]
            rival = self.slowest.setdefault(power := len(given.data).bit_length(), trial)
            self.slowest[power] = max(trial, rival, key=lambda each: each.result.usage.cpu_s)

    def in_order(
        self,
        work: Callable[[Plan], Trial | None],
        plans: Iterable[Plan],
        deadline: float,
        ahead: int,
    ) -> Iterator[Trial]:
        """Like map, that many plans a core ahead, and starting none after the deadline."""
        running: deque[Future[Trial | None]] = deque()
        plans = iter(plans)

        def if_in_time(plan: Plan) -> Trial | None:
            return work(plan) if time.monotonic() < deadline else None

        try:
            while True:
                if time.monotonic() < deadline:
                    more = islice(plans, ahead * self.session.jobs - len(running))
                    running += (self.session.workers.submit(if_in_time, plan) for plan in more)
                if not running:
                    return
                if trial := running.popleft().result():
                    yield trial
        finally:
            for future in running:
                future.cancel()

    def clearest(self, failure: Trial) -> Trial:
        """For TLE and MLE: an input just past the limit would pass again on the next run."""
        plan, settings = failure.input.plan, self.contestant.settings
        if plan.leading_at == TOP or not failure.input.draws:
            return failure
        higher = settings._replace(
            time_limit=CLEAR_MARGIN * settings.time_limit,
            memory_limit=CLEAR_MARGIN * settings.memory_limit,
        )
        if self.test(failure.input, self.contestant._replace(settings=higher)).failed:
            return failure
        largest = self.attempt(self.largest_plan._replace(seed=plan.seed))
        return largest if largest.kind == failure.kind else failure

    def growth(self, failure: Trial) -> list[Trial]:
        """Smaller inputs that pass, with sizes that double where the generator can be steered."""
        size, trials = len(failure.input.data), []
        if not failure.input.draws:
            trials = [self.slowest[power] for power in sorted(self.slowest)]
        long_enough_s = min(self.contestant.settings.time_limit, 1.5) / 5
        for power in range(TOP.bit_length() - 1) if failure.input.draws else ():
            given = self.generate(self.largest_plan._replace(leading_at=2**power))
            if len(given.data) > size or (trial := self.test(given, self.contestant)).failed:
                break
            if not trials or trials[-1].input.data != given.data:
                trials.append(trial)
            if trial.result.usage.cpu_s > long_enough_s:
                break
        return [trial for trial in trials if len(trial.input.data) <= size][-GROWTH_ROWS:]

    @property
    def tried(self) -> int:
        return self.checked.total()

    def status(self) -> str:
        rate = self.tried / (time.monotonic() - self.started)
        tried = count(self.tried, "input")
        return f"{tried} tried, {len(self.distinct):,} distinct, {rate:,.0f} a second"


def small_plan(n: int, powers: int) -> Plan:
    """The nth of a cycle: low sizes, or low values too, below 4, 8, 16 and so on."""
    leading = (SIZES, 1, ALL, 2)[n % 4]
    return Plan(0, leading=leading, below=4 << (n // 4 % powers))


def hash_seed(seed: int, position: int) -> int | None:
    return 1 + seed % (2**32 - 1) if needs_own_hash_seed(position) else None
