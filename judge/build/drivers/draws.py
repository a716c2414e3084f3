"""Runs a Python generator while recording, or replaying, every draw that it makes from random.

It reads a list of (arguments, seed, tape, shy) from the first path it is given, runs the generator
for each with a NUL between their outputs, and writes the draws of each to the second path.

rank   a draw as a number from 0, the simplest: the value nearest to zero, or the first choice
tape   ranks to use in place of the first draws, each clamped to what its draw allows
shy    how many of the draws after the tape favour low ranks, as sizes tend to be drawn first
"""

from __future__ import annotations

import _random
import marshal
import random
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

FLOATS = 2**53
true_bits, true_random = _random.Random.getrandbits, _random.Random.random
true_seed, true_randrange = random.Random.seed, random.Random.randrange
ours = _random.Random()
tape: list[int] = []
drawn: list[int] = []
shy = 0


def draw(size: int, rank: int) -> int:
    """Given the rank that was really drawn from range(size), the one to use."""
    global shy
    if len(drawn) < len(tape):
        rank = min(tape[len(drawn)], size - 1)
    elif shy and size > 8:
        shy -= 1
        rank >>= int(ours.random() * size.bit_length())
    drawn.append(rank)
    return rank


def true_below(self: Any, size: int) -> int:
    """Uses the bits that random itself would, so that a seed gives the same input outside."""
    bits = size.bit_length()
    value = true_bits(self, bits)
    while value >= size:
        value = true_bits(self, bits)
    return value


class Recorder:
    """Methods for random.Random, whose others all draw through these."""

    def _randbelow(self: Any, size: int) -> int:
        return draw(size, true_below(self, size)) if size else 0

    def getrandbits(self: Any, k: int) -> int:
        return draw(1 << k, true_bits(self, k))

    def random(self: Any) -> float:
        return draw(FLOATS, int(true_random(self) * FLOATS)) / FLOATS

    def randint(self: Any, a: Any, b: Any) -> int:
        if type(a) is not int or type(b) is not int or a > b:
            return true_randrange(self, a, b + 1)
        value = a + true_below(self, b - a + 1)
        if a >= 0:
            return a + draw(b - a + 1, value - a)
        if b <= 0:
            return b - draw(b - a + 1, b - value)
        # 0, 1, -1, 2, -2 and so on, then the rest of the longer side.
        both = -a if -a < b else b
        far = abs(value)
        rank = draw(b - a + 1, both + far if far > both else 2 * far - (value > 0))
        if rank > 2 * both:
            return rank - both if b > both else both - rank
        return (rank + 1) // 2 if rank % 2 else -rank // 2

    def randrange(self: Any, start: Any, stop: Any = None, step: Any = 1) -> int:
        if type(stop) is int and step == 1:
            return Recorder.randint(self, start, stop - 1)
        return true_randrange(self, start, stop, step)

    def seed(self: Any, a: Any = None, version: int = 2) -> None:
        true_seed(self, ours.getrandbits(64) if a is None else a, version)


for name in ("_randbelow", "getrandbits", "random", "randint", "randrange", "seed"):
    setattr(random.Random, name, getattr(Recorder, name))
    if hasattr(random, name):
        setattr(random, name, getattr(random._inst, name))


def drive(code: CodeType) -> None:
    global tape, shy, drawn
    plans_path, drawn_path = sys.argv[1:]
    with open(plans_path, "rb") as file:
        plans = marshal.loads(file.read())
    main = vars(sys.modules["__main__"])
    blank = dict(main)
    records: list[list[int]] = []
    try:
        for arguments, seed, plan_tape, plan_shy in plans:
            if records:
                print(end="\0")
                main.clear()
                main.update(blank)
            sys.argv[1:], tape, shy, drawn = arguments, plan_tape, plan_shy, []
            records.append(drawn)
            ours.seed(abs(seed) + 2**64)
            random.seed(seed)
            exec(code, main)
    finally:
        with open(drawn_path, "wb") as record:
            record.write(marshal.dumps(records, 2))
