"""Tries one seed after another until the solution fails."""

import time
from contextlib import suppress

from judge.model import JudgeError
from judge.stress.trials import Failure, Input, Plan, Trials

# A generator of large inputs hardly ever prints a small one, where many bugs live. So if one of
# its first inputs takes many draws, every other input after them favours low ranks.
FIRST_INPUTS = 16
MANY_DRAWS = 64
SHYNESS = (0, 1, 0, 2, 0, 3, 0, 10**9)


class Search:
    def __init__(self, trials: Trials) -> None:
        self.trials = trials
        self.tried = 0
        self.distinct: set[int] = set()
        self.started = time.monotonic()

    def run(self, seeds: range, seconds: float) -> Failure | None:
        large = False
        for part in (seeds[:FIRST_INPUTS], seeds[FIRST_INPUTS:]):
            shyness = SHYNESS if large else (0,)
            plans = (Plan(seed, shy=shyness[seed % len(shyness)]) for seed in part)
            for given, failure in self.trials.in_order(
                self.attempt, plans, self.started + seconds, 4
            ):
                self.tried += 1
                self.distinct.add(hash(given.data))
                large = large or len(given.draws) > MANY_DRAWS
                if failure:
                    return failure
        return None

    def attempt(self, plan: Plan) -> tuple[Input, Failure | None]:
        generate = self.trials.generator.generate
        given = None
        if plan.shy:
            with suppress(JudgeError):  # no seed would let the user repeat this failure
                given = generate(plan)
        given = given or generate(Plan(plan.seed))
        return given, self.trials.test(given)

    def status(self) -> str:
        rate = self.tried / (time.monotonic() - self.started)
        return f"{self.tried:,} inputs tried, {len(self.distinct):,} distinct, {rate:,.0f} a second"
