"""Runs two jobs with their pipes crossed, and keeps the end of what they say."""

import os
import tempfile
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from judge.runner.process.job import Job, Run, Stop
from judge.runner.process.launcher.channel import write_all
from judge.runner.process.pool import Pool

KEPT_CHUNKS = 200


class Chunk(NamedTuple):
    from_solution: bool
    data: bytes


class Dialogue(NamedTuple):
    solution: Run
    interactor: Run
    interactor_ended_first: bool
    solution_spoke: bool
    transcript: list[Chunk]


class Party:
    """A job's two named pipes. We hold its ends too, so the other party sees it hang up only
    after its end has been recorded: which of the two ended first is never a race."""

    def __init__(self, job: Job, prefix: str, ended: list["Party"]) -> None:
        stdin, stdout = f"{prefix}.in", f"{prefix}.out"
        self.job = job._replace(pipes=(stdin, stdout))
        self.ended = ended
        held_stdin, self.to_job = open_pipe(stdin)
        self.from_job, held_stdout = open_pipe(stdout)
        self.held = (held_stdin, held_stdout)
        self.said_bytes = 0

    def run(self, pool: Pool) -> Run:
        try:
            return pool.run(self.job)
        finally:
            self.ended.append(self)
            for pipe in self.held:
                os.close(pipe)

    def relay(self, listener: "Party", log: deque[Chunk], is_solution: bool) -> None:
        while data := os.read(self.from_job, 65536):
            log.append(Chunk(is_solution, data))
            self.said_bytes += len(data)
            if self.said_bytes > self.job.limits.output_bytes:
                self.ended.append(self)
                break
            with suppress(BrokenPipeError):
                write_all(listener.to_job, data)
        os.close(self.from_job)
        os.close(listener.to_job)


def open_pipe(path: str) -> tuple[int, int]:
    os.mkfifo(path)
    reader = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    os.set_blocking(reader, True)
    return reader, os.open(path, os.O_WRONLY)


def converse(pool: Pool, solution_job: Job, interactor_job: Job) -> Dialogue:
    log: deque[Chunk] = deque(maxlen=KEPT_CHUNKS)
    ended: list[Party] = []
    with tempfile.TemporaryDirectory(prefix="judge-") as folder, ThreadPoolExecutor(3) as beside:
        solution = Party(solution_job, f"{folder}/solution", ended)
        interactor = Party(interactor_job, f"{folder}/interactor", ended)
        beside.submit(solution.relay, interactor, log, True)
        beside.submit(interactor.relay, solution, log, False)
        interacting = beside.submit(interactor.run, pool)
        solution_run, interactor_run = solution.run(pool), interacting.result()
    if solution.said_bytes > solution_job.limits.output_bytes:
        solution_run = solution_run._replace(stopped=Stop.OUTPUT)
    first, spoke = ended[0] is interactor, solution.said_bytes > 0
    return Dialogue(solution_run, interactor_run, first, spoke, list(log))
