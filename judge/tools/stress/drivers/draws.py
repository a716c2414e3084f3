"""Runs a Python generator while recording, and steering, every draw that it makes from random.

It reads a plan from the first path that it is given, and writes the draws to the second.
generator.py describes the plan. A draw is recorded as a rank: a number from 0, the simplest,
which stands for the value nearest to zero or for the first choice.
"""

from __future__ import annotations

import _random
import marshal
import os
import random
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

FLOATS = 2**53
TOP = 1024
true_bits, true_random = _random.Random.getrandbits, _random.Random.random
true_seed, true_randrange = random.Random.seed, random.Random.randrange
seeds = _random.Random()  # for what the generator would seed from the clock or the system
plan: dict[str, Any] = {}
drawn: list[int] = []


def steered(size: int, position: int) -> int:
    """Given the position that was really drawn from range(size), the one to use."""
    if len(drawn) >= plan["leading"] + plan["rest"]:
        return position
    at = plan["leading_at"] if len(drawn) < plan["leading"] else plan["rest_at"]
    return position if at is None else int((size - 1) * at // TOP)


def record(size: int, rank: int) -> int:
    if len(drawn) < len(plan["tape"]):
        rank = min(plan["tape"][len(drawn)], size - 1)
    elif plan["below"] and len(drawn) < plan["leading"]:
        rank %= plan["below"]
    drawn.append(rank)
    if len(drawn) > plan["most_draws"]:
        os._exit(1)
    return rank


def position_below(self: Any, size: int) -> int:
    """Uses the bits that random itself would, so that a seed gives the same input outside."""
    bits = size.bit_length()
    value = true_bits(self, bits)
    while value >= size:
        value = true_bits(self, bits)
    return steered(size, value)


class Recorder:
    """Methods for random.Random, whose others all draw through these."""

    def _randbelow(self: Any, size: int) -> int:
        return record(size, position_below(self, size)) if size else 0

    def getrandbits(self: Any, k: int) -> int:
        return record(1 << k, steered(1 << k, true_bits(self, k)))

    def random(self: Any) -> float:
        return record(FLOATS, steered(FLOATS, int(true_random(self) * FLOATS))) / FLOATS

    def randint(self: Any, a: Any, b: Any) -> int:
        if type(a) is not int or type(b) is not int or a > b:
            return true_randrange(self, a, b + 1)
        value = a + position_below(self, b - a + 1)
        if a >= 0:
            return a + record(b - a + 1, value - a)
        if b <= 0:
            return b - record(b - a + 1, b - value)
        # 0, 1, -1, 2, -2 and so on, then the rest of the longer side.
        both = -a if -a < b else b
        far = abs(value)
        rank = record(b - a + 1, both + far if far > both else 2 * far - (value > 0))
        if rank > 2 * both:
            return rank - both if b > both else both - rank
        return (rank + 1) // 2 if rank % 2 else -rank // 2

    def randrange(self: Any, start: Any, stop: Any = None, step: Any = 1) -> int:
        if type(stop) is int and step == 1:
            return Recorder.randint(self, start, stop - 1)
        return true_randrange(self, start, stop, step)

    def seed(self: Any, a: Any = None, version: int = 2) -> None:
        true_seed(self, seeds.getrandbits(64) if a is None else a, version)


for name in ("_randbelow", "getrandbits", "random", "randint", "randrange", "seed"):
    setattr(random.Random, name, getattr(Recorder, name))
    if hasattr(random, name):
        setattr(random, name, getattr(random._inst, name))
# The system's randomness could be neither replayed nor steered. The secrets module uses this too.
vars(random)["SystemRandom"] = random.Random


def drive(code: CodeType) -> None:
    plan_path, drawn_path = sys.argv[1:]
    with open(plan_path, "rb") as file:
        plan.update(marshal.loads(file.read()))
    sys.argv[1:] = plan["arguments"]
    seeds.seed(abs(plan["seed"]) + 2**64)
    random.seed(plan["seed"])
    try:
        exec(code, vars(sys.modules["__main__"]))
    finally:
        with open(drawn_path, "wb") as result:
            result.write(marshal.dumps(drawn, 2))
