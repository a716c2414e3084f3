"""Keeps launchers warm, and lends one to each job."""

import os
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress

from judge.run.environment import job_variables, raise_limits
from judge.run.handle import Launcher
from judge.run.job import Job, Run
from judge.run.launcher.channel import Cancelled

Kind = tuple[str, ...]


class Pool:
    def __init__(self, max_idle: int, extra_env: Mapping[str, str]) -> None:
        raise_limits()
        self.env = {**job_variables(), **extra_env}
        self.max_idle = max_idle
        self.idle: list[tuple[Kind, Launcher]] = []
        self.lock = threading.Lock()
        self.cancelled = False
        # Nothing is ever written here. Launchers see it close, even when the judge is killed.
        self.lifeline, self.lifeline_holder = os.pipe()

    def run(self, job: Job) -> Run:
        kind = kind_of(job)
        launcher = self.take(kind)
        try:
            run = launcher.run(job)
        except BaseException:
            if self.cancelled:  # the launcher is best placed to end its job: give it a moment
                with suppress(subprocess.TimeoutExpired):
                    launcher.process.wait(timeout=2)
            launcher.close(mid_job=True)
            raise
        if run.stopped == "launcher":
            launcher.close(mid_job=True)
        else:
            self.give_back(kind, launcher)
        return run

    def take(self, kind: Kind) -> Launcher:
        with self.lock:
            if self.cancelled:
                raise Cancelled
            for index in reversed(range(len(self.idle))):
                if self.idle[index][0] == kind:
                    return self.idle.pop(index)[1]
        interpreter = [kind[0]] if kind[0] else [sys.executable, "-I", "-S"]
        return Launcher(interpreter, self.env, self.lifeline)

    def give_back(self, kind: Kind, launcher: Launcher) -> None:
        with self.lock:
            self.idle.append((kind, launcher))
            if len(self.idle) > self.max_idle:
                self.idle.pop(0)[1].close()

    def cancel(self) -> None:
        """End the jobs that are running and refuse new ones. Safe from any thread."""
        with self.lock:
            if not self.cancelled:
                self.cancelled = True
                self.close_idle()
                os.close(self.lifeline_holder)

    def close_idle(self) -> None:
        for _, launcher in self.idle:
            launcher.process.kill()  # all at once, so that they die side by side
        while self.idle:
            self.idle.pop()[1].close()

    def close(self) -> None:
        """Call once no job is running."""
        self.cancel()
        self.close_idle()
        os.close(self.lifeline)


def kind_of(job: Job) -> Kind:
    """The interpreter, and what a launcher cannot shed once it has loaded it."""
    if not (script := job.script):
        return ("",)
    # A helper takes turns with the solution; sharing a launcher would recompile both each time.
    helper = "" if script.alone else script.filename
    return script.interpreter, script.driver, helper, *script.preload
