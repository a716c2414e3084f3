"""Runs one input with the terminal attached: no limits, and all output as it comes."""

import math
import os
import pty
import select
import signal
import subprocess
import sys
import time
import tty
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any

from judge.judging.styles import Contestant, attempt
from judge.languages.base import StopAt
from judge.model import MB, Case
from judge.process.job import Job, JobFile, Limits, Run
from judge.process.launcher.guard import descendants, kill
from judge.process.launcher.serve import adopt_orphans
from judge.process.scratch import Scratch, read

NO_LIMITS = Limits(math.inf, math.inf)
KEPT_BYTES = 256 * MB


def show_run(contestant: Contestant, case: Case, stop_at: StopAt) -> tuple[Run, bytes]:
    """The run, and in function style the value that was returned. It is shown, and never graded."""
    program, scratch = contestant.program, Scratch()
    # Unlike pdb, gdb and lldb take over all the standard streams.
    is_debugger = stop_at is not StopAt.BREAKPOINTS and not program.script
    rename = os.fsencode(program.folder / program.file_name), os.fsencode(program.path)
    stdin = "" if contestant.interactor else f"{scratch.io}/stdin"

    def at_terminal(job: Job) -> Run:
        scratch.reset({"stdin": job.stdin, **job.files})
        words = job.argv[len(program.argv) :]
        call = tuple(
            f"{scratch.io}/{word}" if isinstance(word, JobFile) else word for word in words
        )
        with open(find_keyboard(), "rb") as keyboard, open(f"{scratch.io}/stdin", "rb") as given:
            run = run_attached(
                program.debug_command(stop_at, call, stdin, keyboard.fileno()),
                None if is_debugger else rename,
                stdin=given if stdin and not is_debugger else keyboard,
                pass_fds=[keyboard.fileno()],
                cwd=scratch.cwd,
                env={**program.pool.env, **job.env, "TMPDIR": scratch.cwd},
            )
        if run.exit_code in (130, -signal.SIGINT):
            raise KeyboardInterrupt
        result = read(f"{scratch.io}/{job.result}", KEPT_BYTES)[0] if job.result else None
        return run._replace(result=result)

    with scratch.directory:
        program.check_syntax()
        # The user takes the interactor's part.
        made = attempt(contestant._replace(interactor=None), case, NO_LIMITS, at_terminal)
    return made.run, made.result.strip() if program.is_called and not made.grade else b""


def find_keyboard() -> int:
    """Standard input may have held the case, and then a debugger needs the terminal itself."""
    if not sys.stdin.isatty():
        with suppress(OSError):
            return os.open("/dev/tty", os.O_RDWR)
    return os.dup(sys.stdin.fileno())


def run_attached(argv: tuple[str, ...], rename: tuple[bytes, bytes] | None, **options: Any) -> Run:
    """Output passes through pseudo-terminals, so that the program flushes every line.

    Without a rename for the source's copy, the program has our own streams instead.
    """
    ours, theirs = zip(*(pty.openpty() for _ in range(2)), strict=True)
    streams = dict(zip(ours, (sys.stdout.buffer, sys.stderr.buffer), strict=True))
    try:
        for end in theirs:
            tty.setraw(end)
        stdout, stderr = theirs if rename else (None, None)
        with interrupts_passed_on(1 if rename else math.inf), strays_killed() as kill_strays:
            started = time.monotonic()
            process = subprocess.Popen(argv, stdout=stdout, stderr=stderr, **options)
            while (ready := select.select(ours, [], [], 0.02)[0]) or process.poll() is None:
                if process.poll() is not None:
                    kill_strays()  # or one that keeps printing would keep us here
                for end in ready[:1]:  # output first, so that a crash is shown after it
                    data = os.read(end, 2**16)
                    streams[end].write(data.replace(*rename) if rename else data)
                    streams[end].flush()
        return Run(process.returncode, wall_s=time.monotonic() - started)
    finally:
        for end in (*ours, *theirs):
            os.close(end)


@contextmanager
def interrupts_passed_on(most: float) -> Iterator[None]:
    """That many Ctrl-Cs are for the program or its debugger alone. The next one ends the judge."""
    pressed = count(1)

    def on_interrupt(*_: object) -> None:
        if next(pressed) == most + 1:
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def strays_killed() -> Iterator[Callable[[], None]]:
    """Yields a function that ends every process started since, and calls it at the end."""
    adopt_orphans()
    launchers = set(descendants(set()))

    def kill_strays() -> None:
        while strays := descendants(set()).keys() - launchers:
            for pid in strays:
                kill(pid)
            for pid in strays:
                with suppress(ChildProcessError):  # it becomes ours once its parent has gone
                    os.waitpid(pid, 0)

    try:
        yield kill_strays
    finally:
        kill_strays()
