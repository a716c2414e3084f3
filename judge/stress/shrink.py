"""Shrinks a failure by editing the generator's draws, never its output, so inputs stay valid."""

import time
from collections.abc import Iterable, Iterator
from itertools import count

from judge.model import JudgeError
from judge.stress.generator import GENERATOR_LIMITS, Plan
from judge.stress.trials import Failure, Trials

SECONDS = 10
LEADING = 3  # the first draws are likely to be sizes
LOW_RANKS = 8  # tried one by one, below where bisection starts
REDRAWS = 150
BLIND_REDRAWS = 1000  # where there are no draws to edit
REPLAY_LIMITS = GENERATOR_LIMITS._replace(cpu_s=2, idle_s=2)

Tape = tuple[int, ...]


class Shrinker:
    def __init__(self, trials: Trials, failure: Failure) -> None:
        self.trials = trials
        self.best = failure
        self.deadline = time.monotonic() + SECONDS
        self.seeds = count(failure.input.seed + 1)
        self.rejected: set[int] = set()  # hashes of plans

    @property
    def tape(self) -> Tape:
        return self.best.input.draws

    @property
    def in_time(self) -> bool:
        return time.monotonic() < self.deadline

    def run(self) -> None:
        while self.in_time:
            before = self.best
            self.lower_sizes()
            self.zero_blocks()
            self.lower_sizes()
            self.delete_blocks()
            self.lower_values()
            if self.best is before and not self.redraw():
                return

    def improves(self, plans: Iterable[Plan]) -> bool:
        """Adopt the first plan that gives a smaller failure of the same kind."""
        best = self.best

        def attempt(plan: Plan) -> tuple[Plan, Failure | None]:
            try:
                given = self.trials.generator.generate(plan, REPLAY_LIMITS)
                return plan, self.trials.test(given) if given.size < best.input.size else None
            except JudgeError:  # unusual draws can break a generator or a reference
                return plan, None

        untried = (plan for plan in plans if hash(plan) not in self.rejected)
        for plan, failure in self.trials.in_order(attempt, untried, self.deadline, ahead=1):
            if failure and failure.kind == best.kind:
                self.best = failure
                return True
            self.rejected.add(hash(plan))
        return False

    def replays(self, tapes: Iterable[Tape]) -> bool:
        seed = self.best.input.seed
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
        for place in range(LEADING):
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
                end -= length if length > LEADING else 1
            length = length // 2 if length > 2 * LEADING else length - 1

    def zero_blocks(self) -> None:
        for start, end in self.blocks(smallest=max(1, len(self.tape) // 8)):
            self.replays([self.tape[:start] + (0,) * (end - start) + self.tape[end:]])

    def delete_blocks(self) -> None:
        for start, end in self.blocks(smallest=1):
            self.replays(deletions(self.tape, start, end))

    def redraw(self) -> bool:
        """Escape a dead end: a smaller size, with everything after it drawn afresh."""
        tape = self.tape
        starts = [(*tape[:place], rank - 1) for place, rank in enumerate(tape[:LEADING]) if rank]
        starts = starts or [()]
        tries = range(REDRAWS if tape else BLIND_REDRAWS)
        first_seed = next(self.seeds) * BLIND_REDRAWS % 2**30
        return self.improves(
            Plan(first_seed + n, starts[n % len(starts)], shy=n // len(starts) % 2 * 10**9)
            for n in tries
        )


def deletions(tape: Tape, start: int, end: int) -> Iterator[Tape]:
    """The tape without a block, and with a draw that may have counted its items lowered to suit."""
    head, tail = tape[:start], tape[end:]
    for place in sorted({*range(min(LEADING, start)), start - 1}):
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
