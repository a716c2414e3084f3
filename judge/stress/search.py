"""Tries one seed after another until the solution fails."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, zip_longest

from judge.model import JudgeError
from judge.phrases import count
from judge.stress.generator import GENERATOR_LIMITS, Input, Plan
from judge.stress.trials import Failure, Trials

# A generator of large inputs hardly ever prints a small one, where many bugs live. So if one of
# its first inputs takes many draws, every other input after them favours low ranks.
FIRST_INPUTS = 16
MANY_DRAWS = 64
SHYNESS = (0, 1, 0, 2, 0, 3, 0, 10**9)
# A quick generator costs less than its fork, so one process prints a batch of inputs.
BATCH = 16
BATCH_LIMITS = GENERATOR_LIMITS._replace(cpu_s=0.3, idle_s=0.3)

Draft = tuple[Plan, Input | None]  # with its input from a batch, if there is one


class Search:
    def __init__(self, trials: Trials) -> None:
        self.trials = trials
        self.generator = trials.generator
        self.tried = 0
        self.distinct: set[int] = set()
        self.first: list[Input] = []
        self.started = time.monotonic()

    def run(self, seeds: range, seconds: float) -> Failure | None:
        deadline = self.started + seconds
        first = ((Plan(seed), None) for seed in seeds[:FIRST_INPUTS])
        later = self.later_drafts(seeds[FIRST_INPUTS:])
        return self.try_all(first, deadline) or self.try_all(later, deadline)

    def try_all(self, drafts: Iterable[Draft], deadline: float) -> Failure | None:
        for given, failure in self.trials.in_order(self.attempt, drafts, deadline, ahead=4):
            self.tried += 1
            self.distinct.add(hash(given.data))
            if self.tried <= FIRST_INPUTS:
                self.first.append(given)
            if failure:
                return failure
        return None

    def later_drafts(self, seeds: range) -> Iterator[Draft]:
        large = any(len(given.draws) > MANY_DRAWS for given in self.first)
        plans = (Plan(seed, shy=SHYNESS[seed % len(SHYNESS)] * large) for seed in seeds)
        # A generator that keeps state from one run to the next would print other inputs.
        batching = seeds and self.batch([Plan(given.seed) for given in self.first]) == self.first
        while some := list(islice(plans, BATCH)):
            batch = self.batch(some) if batching else []
            batching = bool(batch)
            yield from zip_longest(some, batch)

    def batch(self, plans: list[Plan]) -> list[Input]:
        submit, generate = self.trials.session.workers.submit, self.generator.generate_together
        with suppress(JudgeError):
            if plans and self.generator.program.script:
                return submit(-1, generate, plans, BATCH_LIMITS).result()
        return []

    def attempt(self, draft: Draft) -> tuple[Input, Failure | None]:
        """Nothing is blamed on an input until a process of its own has printed it."""
        plan, given = draft
        with suppress(JudgeError):
            if given and (not (failure := self.trials.test(given)) or given == self.generate(plan)):
                return given, failure
        given = self.generate(plan)
        return given, self.trials.test(given)

    def generate(self, plan: Plan) -> Input:
        if plan.shy:
            with suppress(JudgeError):  # no seed would let the user repeat this failure
                return self.generator.generate(plan)
        return self.generator.generate(Plan(plan.seed))

    def status(self) -> str:
        rate = self.tried / (time.monotonic() - self.started)
        tried = count(self.tried, "input")
        return f"{tried} tried, {len(self.distinct):,} distinct, {rate:,.0f} a second"
