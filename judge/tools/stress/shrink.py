"""Shrinks a failure by editing the generator's draws, never its output, so inputs stay valid."""

import math
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, count, islice

from judge.runner.model import JudgeError
from judge.tools.stress.generator import ALL, GENERATOR_LIMITS, LARGE_DRAWS, SIZES, Plan, Tape
from judge.tools.stress.search import Search, Trial, room_for

SECONDS = 10
LOW_RANKS = 8  # tried one by one, below where bisection starts
REDRAWS = 150
BLIND_REDRAWS = 1000  # where there are no draws to edit
REPLAY_LIMITS = GENERATOR_LIMITS._replace(cpu_s=2, idle_s=2)


class Shrinker:
    def __init__(self, search: Search, failure: Trial) -> None:
        self.search = search
        self.best = failure
        self.deadline = time.monotonic() + SECONDS
        self.seeds = count(failure.input.plan.seed + 1)
        self.rejected: set[int] = set()  # hashes of plans

    @property
    def tape(self) -> Tape:
        return self.best.input.draws

    @property
    def in_time(self) -> bool:
        return time.monotonic() < self.deadline

    def run(self) -> None:
        while len(self.tape) > LARGE_DRAWS:
            if not self.halve():  # the failure needs a large input, which nobody would read
                return
        while self.in_time:
            before = self.best
            self.lower_sizes()
            self.zero_blocks()
            self.lower_sizes()
            self.delete_blocks()
            self.lower_values()
            if self.best is before and not self.redraw():
                return

    def halve(self) -> bool:
        """Each try is slow here, so only those that gain much are made."""
        tape, plan = self.tape, self.best.input.plan
        small = (
            plan._replace(tape=(), leading=SIZES, leading_at=None, below=8**n) for n in (1, 2, 3)
        )
        halved = ((*tape[:n], tape[n] // 2, *tape[n + 1 :]) for n in range(SIZES))
        halves = (*halved, *islice(deletions(tape, 1, len(tape) // 2), 1))
        most = 0.75 * len(tape)
        return self.improves(chain(small, (Plan(plan.seed, each) for each in halves)), most)

    def improves(self, plans: Iterable[Plan], most_draws: float = math.inf) -> bool:
        """Adopt the first plan that gives a smaller failure of the same kind."""
        best = self.best

        def attempt(plan: Plan) -> Trial | None:
            with suppress(JudgeError):  # unusual draws can break a generator or a reference
                given = self.search.generator.generate(plan, REPLAY_LIMITS)
                if given.size < best.input.size and len(given.draws) <= most_draws:
                    trial = self.search.test(given)
                    if trial.kind == best.kind:
                        return trial
            self.rejected.add(hash(plan))
            return None

        bounded = (plan._replace(most_draws=room_for(len(self.tape))) for plan in plans)
        untried = (plan for plan in bounded if hash(plan) not in self.rejected)
        self.best = next(self.search.in_order(attempt, untried, self.deadline, ahead=1), best)
        return self.best is not best

    def replays(self, tapes: Iterable[Tape]) -> bool:
        seed = self.best.input.plan.seed
        return self.improves(Plan(seed, tape) for tape in dict.fromkeys(tapes) if tape != self.tape)

    def sets(self, places: set[int], ranks: Iterable[int]) -> bool:
        return self.replays(
            tuple(rank if place in places else old for place, old in enumerate(self.tape))
            for rank in ranks
        )

    def lower(self, places: set[int]) -> None:
        """Lower these draws, which are equal, together."""
        first = min(places)
        if first >= len(self.tape) or self.sets(places, range(min(self.tape[first], LOW_RANKS))):
            return
        low = LOW_RANKS
        while self.in_time and first < len(self.tape) and low < (high := self.tape[first]):
            middle = (low + high) // 2
            # Two ranks, because neighbours differ in sign.
            if not self.sets(places, range(middle, min(middle + 2, high))):
                low = middle + 2

    def lower_sizes(self) -> None:
        for place in range(SIZES):
            self.lower({place})
        # In a choice among sizes, the smaller ones may come later.
        if self.tape and self.tape[0] < LOW_RANKS:
            self.sets({0}, range(self.tape[0] + 1, self.tape[0] + 4))

    def lower_values(self) -> None:
        for rank in sorted(set(self.tape) - {0}):
            if not self.in_time:
                return
            places = {place for place, drawn in enumerate(self.tape) if drawn == rank}
            if len(places) > 1:
                self.lower(places)
            for place in sorted(places):
                if self.in_time:
                    self.lower({place})

    def blocks(self, smallest: int) -> Iterator[tuple[int, int]]:
        """Spans of the tape, halving in length, each length from the tape's end to its start."""
        length = len(self.tape) - 1
        while length >= smallest:
            end = len(self.tape)
            while (end := min(end, len(self.tape))) > length and self.in_time:
                yield end - length, end
                end -= length if length > SIZES else 1
            length = length // 2 if length > 2 * SIZES else length - 1

    def zero_blocks(self) -> None:
        for start, end in self.blocks(smallest=max(1, len(self.tape) // 8)):
            self.replays([self.tape[:start] + (0,) * (end - start) + self.tape[end:]])

    def delete_blocks(self) -> None:
        for start, end in self.blocks(smallest=1):
            self.replays(deletions(self.tape, start, end))

    def redraw(self) -> bool:
        """Escape a dead end: a smaller size, with everything after it drawn afresh."""
        tape = self.tape
        starts = [(*tape[:place], rank - 1) for place, rank in enumerate(tape[:SIZES]) if rank]
        if tape and not starts:
            return False
        starts = starts or [()]
        first_seed = next(self.seeds) * BLIND_REDRAWS % 2**30

        def plan(n: int) -> Plan:
            keeps_low = self.search.most_draws > LARGE_DRAWS or n // len(starts) % 2
            return Plan(first_seed + n, starts[n % len(starts)], ALL if keeps_low else 0, below=16)

        return self.improves(map(plan, range(REDRAWS if tape else BLIND_REDRAWS)))


def deletions(tape: Tape, start: int, end: int) -> Iterator[Tape]:
    """The tape without a block, and with a draw that may have counted its items lowered to suit."""
    head, tail = tape[:start], tape[end:]
    for place in sorted({*range(min(SIZES, start)), start - 1}):
        for draws_per_item in (1, 2, 3):
            items, rest = divmod(end - start, draws_per_item)
            if not rest and items <= head[place]:
                counted = (*head[:place], head[place] - items, *head[place + 1 :])
                yield counted + tail
                # Later draws may point at items, as a parent does in a tree.
                yield counted + tuple(
                    max(0, r - items) if start <= r < len(tape) else r for r in tail
                )
    yield head + tail
