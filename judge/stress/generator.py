"""Runs the user's generator. One in Python runs under a driver that controls its draws."""

import marshal
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.find.text import clean
from judge.run.job import JobFile, Limits
from judge.session import Session
from judge.stress.reference import require_success

GENERATOR_LIMITS = Limits(cpu_s=30, memory_mb=4096, idle_s=30)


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


class Generator:
    def __init__(self, session: Session, path: Path, arguments: Sequence[str]) -> None:
        self.pool = session.pool
        self.program = session.builder.helper(path, driver="draws.py")
        placed = any("{seed}" in word for word in arguments)
        self.arguments = arguments if placed else ["{seed}", *arguments]

    def generate(self, plan: Plan, limits: Limits = GENERATOR_LIMITS) -> Input:
        return self.generate_together([plan], limits)[0]

    def generate_together(self, plans: Sequence[Plan], limits: Limits) -> list[Input]:
        """In one process. Only a Python generator takes several plans, and it may exit early."""
        commands = [[w.replace("{seed}", str(plan.seed)) for w in self.arguments] for plan in plans]
        if self.program.script:
            told = [(words, *plan) for words, plan in zip(commands, plans, strict=True)]
            paths, files = map(JobFile, ("plans", "draws")), {"plans": marshal.dumps(told, 2)}
            job = self.program.job(limits, *paths, files=files, result="draws")
        else:
            job = self.program.job(limits, *commands[0])
        run = self.pool.run(job)
        require_success(self.program, run, limits, f"with seed {plans[0].seed}")
        outputs = run.stdout.split(b"\0", len(plans) - 1)
        records = marshal.loads(run.result) if run.result else [()]
        return [
            Input(clean(output, f"the output of {self.program.path}"), plan.seed, tuple(draws))
            for plan, output, draws in zip(plans, outputs, records, strict=False)
        ]
