"""Keeps launchers warm, and lends one to each job."""

import os
import resource
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress

from judge.run.handle import Launcher, soft_limit
from judge.run.job import Job, Run
from judge.run.launcher.channel import Cancelled

Kind = tuple[str, ...]

STACK_BYTES = 2**30
MACOS_STACK_BYTES = 60 * 2**20
# Variables that change how programs run, and that no site sets.
SCRUBBED = ("PYTHON", "PYPY", "NODE_", "JAVA_TOOL", "_JAVA", "JDK_JAVA", "CLASSPATH", "MALLOC_")
SCRUBBED_TOO = ("LC_", "LANG", "FORCE_COLOR", "CLICOLOR", "__PYVENV")
LOCALE = "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8"


class Pool:
    def __init__(self, max_idle: int, extra_env: Mapping[str, str]) -> None:
        raise_limits()
        self.env = {
            k: v for k, v in os.environ.items() if not k.startswith(SCRUBBED + SCRUBBED_TOO)
        }
        self.env.update(LC_CTYPE=LOCALE, PYTHONUTF8="1", **extra_env)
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


def raise_limits() -> None:
    """For launchers to inherit: the kernel lays out a stack at exec, so after a fork is too late.

    The stack is not unlimited, because glibc would then give threads a smaller one than usual.
    """
    stack = STACK_BYTES if sys.platform == "linux" else MACOS_STACK_BYTES
    for kind, wanted in ((resource.RLIMIT_STACK, stack), (resource.RLIMIT_NOFILE, 4096)):
        if kind == resource.RLIMIT_STACK or 0 <= resource.getrlimit(kind)[0] < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, soft_limit(kind, wanted))
