"""Runs two jobs with their pipes crossed, and keeps the end of what they say."""

import os
import tempfile
import threading
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from judge.run.job import Job, Run
from judge.run.launcher.channel import write_all
from judge.run.pool import Pool
from judge.run.workers import Workers

KEPT_CHUNKS = 200


class Dialogue(NamedTuple):
    solution: Run
    interactor: Run
    interactor_ended_first: bool
    transcript: list[tuple[bool, bytes]]  # whether the solution said it, and what


class Party:
    """A job's two named pipes. We hold its ends too, so the other party sees it hang up only
    after its end has been recorded: which of the two ended first is never a race."""

    def __init__(self, job: Job, prefix: str) -> None:
        stdin, stdout = f"{prefix}.in", f"{prefix}.out"
        self.job = job._replace(pipes=(stdin, stdout))
        held_stdin, self.ear = open_pipe(stdin)
        self.mouth, held_stdout = open_pipe(stdout)
        self.held = (held_stdin, held_stdout)
        self.said_bytes = 0

    def run(self, pool: Pool, ended: list["Party"]) -> Run:
        try:
            return pool.run(self.job)
        finally:
            ended.append(self)
            for pipe in self.held:
                os.close(pipe)

    def relay(self, listener: "Party", log: deque[tuple["Party", bytes]]) -> None:
        while chunk := os.read(self.mouth, 65536):
            log.append((self, chunk))
            self.said_bytes += len(chunk)
            if self.said_bytes > self.job.limits.output_bytes:
                break
            with suppress(BrokenPipeError):
                write_all(listener.ear, chunk)
        os.close(self.mouth)
        os.close(listener.ear)


def open_pipe(path: str) -> tuple[int, int]:
    os.mkfifo(path)
    reader = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    os.set_blocking(reader, True)
    return reader, os.open(path, os.O_WRONLY)


def converse(pool: Pool, solution_job: Job, interactor_job: Job) -> Dialogue:
    log: deque[tuple[Party, bytes]] = deque(maxlen=KEPT_CHUNKS)
    ended: list[Party] = []
    with tempfile.TemporaryDirectory(prefix="judge-") as folder:
        solution = Party(solution_job, f"{folder}/solution")
        interactor = Party(interactor_job, f"{folder}/interactor")
        relays = [
            threading.Thread(target=speaker.relay, args=(listener, log), daemon=True)
            for speaker, listener in ((solution, interactor), (interactor, solution))
        ]
        for relay in relays:
            relay.start()
        beside = Workers(1)
        try:
            interacting = beside.submit(0, interactor.run, pool, ended)
            solution_run = solution.run(pool, ended)
            interactor_run = interacting.result()
        finally:
            beside.close()
        for relay in relays:
            relay.join()
    if solution.said_bytes > solution_job.limits.output_bytes:
        solution_run = solution_run._replace(stopped="output")
    transcript = [(speaker is solution, chunk) for speaker, chunk in log]
    return Dialogue(solution_run, interactor_run, ended[0] is interactor, transcript)
